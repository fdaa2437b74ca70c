package dev.nline.internal.task;

import dev.nline.internal.split.PlannedSplit;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/**
 * An output committer that wants to know more of its map task than Hadoop tells it. The watcher
 * around the job's mapper makes these calls.
 */
public interface TaskListener {
  /**
   * Returns false if the task has nothing to do. Its mapper is then never made.
   *
   * @param tries how many attempts the task has had, this one included
   */
  boolean taskStarts(TaskAttemptContext task, PlannedSplit split, int tries);

  /** The mapper has succeeded. It may or may not have been given the byte offset of a line. */
  void mapperEnded(boolean wasGivenOffsets);
}
