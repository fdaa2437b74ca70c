package dev.nline.internal.plan.yarn;

import dev.nline.input.InputException;
import dev.nline.internal.files.Scratch;
import dev.nline.internal.files.Serialized;
import dev.nline.internal.files.Storage;
import dev.nline.internal.plan.PlanTask;
import dev.nline.internal.scan.LineTooLongException;
import dev.nline.internal.submit.Ending;
import dev.nline.internal.submit.HadoopClient;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.LineRecordReader;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.LazyOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;

/**
 * The map-only job behind {@link ClusterWorkers}. Tasks and results travel as serialized objects,
 * through scratch space that only the job's owner can write.
 */
final class PlanningJob {
  private static final String RESULTS = "results";

  private PlanningJob() {}

  /** Returns each task's result, or the fault that it found in the input, by the task's index. */
  static Map<Integer, Serializable> run(
      Configuration conf, Scratch scratch, List<PlanningSplit> maps) throws IOException {
    Path splits = scratch.resolve(conf, Storage.uniqueName("planning-"));
    Path output = splits.suffix("-results");
    FileSystem fs = Storage.of(splits, conf);
    Serialized.store(new ArrayList<>(maps), fs.create(splits));
    await(define(conf, splits, output));

    Map<Integer, Serializable> results = new HashMap<>();
    for (String name : Storage.names(fs, output)) {
      if (name.startsWith(RESULTS)) {
        results.putAll(
            Serialized.<HashMap<Integer, Serializable>>load(fs.open(new Path(output, name))));
      }
    }
    return results;
  }

  private static Job define(Configuration userConf, Path splits, Path output) throws IOException {
    Job job = PlanningSettings.newJob(userConf);
    FileInputFormat.setInputPaths(job, splits);
    job.setInputFormatClass(TaskFormat.class);
    job.setMapperClass(TaskMapper.class);
    job.setNumReduceTasks(0);
    LazyOutputFormat.setOutputFormatClass(job, TextOutputFormat.class);
    FileOutputFormat.setOutputPath(job, output);
    return job;
  }

  private static void await(Job job) throws IOException {
    try {
      Ending ending = HadoopClient.run(job, HadoopClient.Listener.NONE);
      if (!ending.succeeded()) {
        throw new IOException("counting lines on the cluster failed: " + ending.account());
      }
    } catch (InterruptedException e) {
      throw new InterruptedIOException("interrupted");
    }
  }

  /** Hands out the stored splits. They have no records: the mapper works from the split itself. */
  static final class TaskFormat extends InputFormat<LongWritable, Text> {
    @Override
    public List<InputSplit> getSplits(JobContext job) throws IOException {
      Path path = FileInputFormat.getInputPaths(job)[0];
      ArrayList<PlanningSplit> maps =
          Serialized.load(Storage.of(path, job.getConfiguration()).open(path));
      HadoopClient.obtainTokens(
          job, maps.stream().flatMap(map -> map.tasks().values().stream()).map(PlanTask::file));
      return List.copyOf(maps);
    }

    @Override
    public RecordReader<LongWritable, Text> createRecordReader(
        InputSplit split, TaskAttemptContext task) {
      return new LineRecordReader() {
        @Override
        public void initialize(InputSplit none, TaskAttemptContext unused) {}
      };
    }
  }

  static final class TaskMapper extends Mapper<LongWritable, Text, Void, Void> {
    @Override
    public void run(Context context) throws IOException, InterruptedException {
      HashMap<Integer, Serializable> results = new HashMap<>();
      for (var task : ((PlanningSplit) context.getInputSplit()).tasks().entrySet()) {
        try {
          results.put(task.getKey(), task.getValue().run(context.getConfiguration(), context));
        } catch (InputException | LineTooLongException fault) {
          // Trying again would not help. The client stops at this result, and needs none after it.
          results.put(task.getKey(), fault);
          break;
        }
      }
      Path file = FileOutputFormat.getPathForWorkFile(context, RESULTS, "");
      Serialized.store(results, Storage.of(file, context.getConfiguration()).create(file));
    }
  }
}
