package dev.nline.mapreduce;

import dev.nline.internal.commit.InputOrderCommitter;
import dev.nline.internal.commit.KeepingCommitter;
import java.io.IOException;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.jspecify.annotations.Nullable;

/**
 * Text output for a job with no reducers, whose part files are numbered in input order. Hadoop
 * numbers them by task, and it gives the first task the largest split.
 *
 * @param <K> the output key
 * @param <V> the output value
 */
@NoSharedState
public final class InputOrderOutputFormat<K, V> extends TextOutputFormat<K, V> {
  private @Nullable OutputCommitter committer;

  /** Makes the format. Hadoop calls this. */
  public InputOrderOutputFormat() {}

  @Override
  public synchronized OutputCommitter getOutputCommitter(TaskAttemptContext task)
      throws IOException {
    if (committer == null) {
      OutputCommitter configured = super.getOutputCommitter(task);
      committer =
          configured instanceof KeepingCommitter
              ? configured
              : new InputOrderCommitter(getOutputPath(task), task);
    }
    return committer;
  }
}
