package dev.nline.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nline.internal.files.Storage;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** Runs jobs that have only the format of the kit, in Hadoop's own local runner. */
public final class PlainJobs {
  /** These must be the same wherever a job runs. */
  public static final List<TaskCounter> RECORD_COUNTERS =
      List.of(
          TaskCounter.MAP_INPUT_RECORDS,
          TaskCounter.MAP_OUTPUT_RECORDS,
          TaskCounter.MAP_OUTPUT_BYTES,
          TaskCounter.COMBINE_INPUT_RECORDS,
          TaskCounter.COMBINE_OUTPUT_RECORDS,
          TaskCounter.REDUCE_INPUT_GROUPS,
          TaskCounter.REDUCE_INPUT_RECORDS,
          TaskCounter.REDUCE_OUTPUT_RECORDS);

  private PlainJobs() {}

  public static Job newJob(java.nio.file.Path folder) throws IOException {
    Configuration conf = new Configuration();
    QuickFiles.configure(conf);
    conf.set("hadoop.tmp.dir", folder.resolve("tmp").toString());
    conf.set("mapreduce.jobtracker.staging.root.dir", folder.resolve("staging").toString());
    conf.setInt(MRJobConfig.IO_SORT_MB, 1);
    conf.setInt(Job.COMPLETION_POLL_INTERVAL_KEY, 5);
    Job job = Job.getInstance(conf);
    FileOutputFormat.setOutputPath(job, new Path(Storage.uniqueName(folder + "/out-")));
    return job;
  }

  /** Returns the text of each file that the job wrote. */
  public static SortedMap<String, String> run(Job job) throws Exception {
    assertThat(job.waitForCompletion(false)).as("the job's success").isTrue();
    return filesIn(FileOutputFormat.getOutputPath(job));
  }

  public static SortedMap<String, String> filesIn(Path output) throws IOException {
    File folder = Storage.asFile(output);
    SortedMap<String, String> files = new TreeMap<>();
    for (File file : FileUtils.listFiles(folder, null, true)) {
      if (!file.getName().startsWith(".")) {
        files.put(
            folder.toPath().relativize(file.toPath()).toString(),
            FileUtils.readFileToString(file, UTF_8));
      }
    }
    return files;
  }
}
