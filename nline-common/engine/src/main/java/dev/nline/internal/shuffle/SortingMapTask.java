package dev.nline.internal.shuffle;

import dev.nline.internal.files.Storage;
import dev.nline.internal.meter.MeteredInput;
import dev.nline.internal.meter.MeteredOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.JobID;
import org.apache.hadoop.mapred.MROutputFiles;
import org.apache.hadoop.mapred.MapOutputCollector;
import org.apache.hadoop.mapred.MapTask;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.TaskAttemptID;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.split.JobSplit;

/** Hadoop's map task, whose output goes to {@link Spill}s. */
public final class SortingMapTask extends MapTask {
  final SpillFiles files;
  final List<Spill> spills = new ArrayList<>();

  public SortingMapTask(
      String jobFile, TaskAttemptID id, JobSplit.TaskSplitIndex split, SpillFiles files) {
    super(jobFile, id, id.getTaskID().getId(), split, 1);
    this.files = files;
  }

  /** Returns its output, once it has run. */
  public List<Spill> spills() {
    return List.copyOf(spills);
  }

  @Override
  public void initialize(JobConf job, JobID id, Reporter reporter, boolean usesNewApi)
      throws IOException, ClassNotFoundException, InterruptedException {
    super.initialize(job, id, reporter, usesNewApi);
    if (usesNewApi) {
      outputFormat = MeteredOutput.around((OutputFormat<?, ?>) outputFormat, taskContext);
      MeteredInput.install(taskContext);
    }
  }

  @Override
  public void setConf(Configuration conf) {
    conf.setClass(
        MRJobConfig.MAP_OUTPUT_COLLECTOR_CLASS_ATTR,
        SortingCollector.class,
        MapOutputCollector.class);
    super.setConf(conf);
    // Hadoop looks up the size of this file when the task ends, and logs an error if there is none.
    mapOutputFile =
        new MROutputFiles() {
          @Override
          public Path getOutputFile() {
            return Storage.local(files.folder());
          }
        };
  }
}
