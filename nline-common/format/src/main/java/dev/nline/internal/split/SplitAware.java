package dev.nline.internal.split;

import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;

/** A committer that wants to know which split its task reads. Hadoop does not tell it. */
public interface SplitAware {
  void setSplit(PlannedSplit split);

  static void notifyCommitter(TaskAttemptContext task, PlannedSplit split) {
    if (task instanceof TaskInputOutputContext<?, ?, ?, ?> running
        && running.getOutputCommitter() instanceof SplitAware committer) {
      committer.setSplit(split);
    }
  }
}
