package dev.nline.internal.submit;

import java.io.IOException;
import org.apache.hadoop.mapreduce.Counters;
import org.jspecify.annotations.Nullable;

/**
 * How a job ended, by the word of someone who knows.
 *
 * @param succeeded whether it has committed its output
 * @param account what Hadoop knows of a failure
 * @param counters null if the cluster has lost them, as it does with no history server
 */
public record Ending(boolean succeeded, String account, @Nullable Counters counters) {
  /** Nobody can say how the job ended, so its output may be whole. */
  public static final class UnknownException extends IOException {
    private static final long serialVersionUID = 1L;

    UnknownException(IOException cause) {
      super("the cluster does not say how the job ended", cause);
    }
  }
}
