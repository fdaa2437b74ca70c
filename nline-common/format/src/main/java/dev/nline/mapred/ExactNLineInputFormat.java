package dev.nline.mapred;

import dev.nline.internal.format.JobPlanning;
import dev.nline.internal.format.OldApiReader;
import dev.nline.internal.format.OldApiSplit;
import dev.nline.internal.format.OwnReaders;
import dev.nline.internal.format.PlainSplitReader;
import dev.nline.internal.read.ExactLineRecordReader;
import dev.nline.internal.split.PlannedSplit;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.lib.NLineInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.task.JobContextImpl;

/**
 * {@link dev.nline.input.ExactNLineInputFormat} for {@link JobConf} jobs and Hadoop Streaming. It
 * takes the same settings, but packs no files, and lists rejected lines in the task's log.
 */
public class ExactNLineInputFormat extends NLineInputFormat {
  private volatile boolean hasMadeReader;

  /** Makes the format. Hadoop calls this. */
  public ExactNLineInputFormat() {}

  /** Does nothing: N is read at planning, where it may also be {@code auto}. */
  @Override
  public void configure(JobConf job) {}

  @Override
  public InputSplit[] getSplits(JobConf job, int ignoredHint) throws IOException {
    List<PlannedSplit> splits =
        JobPlanning.plan(new JobContextImpl(job, null), List.of(listStatus(job)), false);
    if (getClass() != ExactNLineInputFormat.class
        && !splits.isEmpty()
        && !usesOurReader(splits.get(0), job)) {
      OwnReaders.adapt(splits, getClass());
    }
    return splits.stream().map(OldApiSplit::new).toArray(InputSplit[]::new);
  }

  @Override
  public RecordReader<LongWritable, Text> getRecordReader(
      InputSplit split, JobConf job, Reporter reporter) throws IOException {
    hasMadeReader = true;
    if (split instanceof OldApiSplit ours) {
      return new OldApiReader(new ExactLineRecordReader(null), ours.planned(), job, reporter);
    }
    org.apache.hadoop.mapred.FileSplit given = (org.apache.hadoop.mapred.FileSplit) split;
    FileSplit range = new FileSplit(given.getPath(), given.getStart(), given.getLength(), null);
    return PlainSplitReader.isNeeded(range, job)
        ? new OldApiReader(new PlainSplitReader(), range, job, reporter)
        : super.getRecordReader(split, job, reporter);
  }

  @Override
  protected FileStatus[] listStatus(JobConf job) throws IOException {
    return JobPlanning.list(new JobContextImpl(job, null)).toArray(FileStatus[]::new);
  }

  /** Has a subclass make a reader, to see whether it wraps ours. */
  private boolean usesOurReader(PlannedSplit split, JobConf job) {
    hasMadeReader = false;
    try {
      getRecordReader(new OldApiSplit(split), new JobConf(job), Reporter.NULL).close();
    } catch (IOException | RuntimeException needsARealTask) {
      // It has called us by now, or it has not.
    }
    return hasMadeReader;
  }
}
