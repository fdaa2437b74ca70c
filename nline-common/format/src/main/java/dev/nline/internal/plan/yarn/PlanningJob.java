package dev.nline.internal.plan.yarn;

import dev.nline.input.InputException;
import dev.nline.internal.files.Scratch;
import dev.nline.internal.files.Serialized;
import dev.nline.internal.files.Storage;
import dev.nline.internal.plan.PlanTask;
import dev.nline.internal.scan.LineTooLongException;
import dev.nline.internal.submit.Ending;
import dev.nline.internal.submit.HadoopClient;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;

/**
 * The map-only job behind {@link ClusterWorkers}. Tasks and results travel as serialized objects,
 * through scratch space that only the job's owner can write.
 */
final class PlanningJob {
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
    for (FileStatus part : fs.listStatus(output, path -> !Storage.isHidden(path.getName()))) {
      try (SequenceFile.Reader reader =
          new SequenceFile.Reader(conf, SequenceFile.Reader.file(part.getPath()))) {
        BytesWritable value = new BytesWritable();
        while (reader.next(NullWritable.get(), value)) {
          HashMap<Integer, Serializable> some =
              Serialized.load(new ByteArrayInputStream(value.copyBytes()));
          results.putAll(some);
        }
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
    job.setOutputKeyClass(NullWritable.class);
    job.setOutputValueClass(BytesWritable.class);
    job.setOutputFormatClass(SequenceFileOutputFormat.class);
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
  static final class TaskFormat extends InputFormat<NullWritable, NullWritable> {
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
    public RecordReader<NullWritable, NullWritable> createRecordReader(
        InputSplit split, TaskAttemptContext task) {
      return new NoRecords();
    }
  }

  static final class TaskMapper
      extends Mapper<NullWritable, NullWritable, NullWritable, BytesWritable> {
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
      ByteArrayOutputStream serialized = new ByteArrayOutputStream();
      Serialized.store(results, serialized);
      context.write(NullWritable.get(), new BytesWritable(serialized.toByteArray()));
    }
  }

  private static final class NoRecords extends RecordReader<NullWritable, NullWritable> {
    @Override
    public void initialize(InputSplit split, TaskAttemptContext task) {}

    @Override
    public boolean nextKeyValue() {
      return false;
    }

    @Override
    public NullWritable getCurrentKey() {
      return NullWritable.get();
    }

    @Override
    public NullWritable getCurrentValue() {
      return NullWritable.get();
    }

    @Override
    public float getProgress() {
      return 0;
    }

    @Override
    public void close() {}
  }
}
