package dev.nline.internal.plan;

import dev.nline.internal.files.InputFile;
import java.io.IOException;
import java.io.Serializable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.util.Progressable;

/** A piece of planning that reads one stretch of one file, in the client or on the cluster. */
public interface PlanTask<R extends Serializable> extends Serializable {
  R run(Configuration conf, Progressable progress) throws IOException;

  /** Returns the file that it reads. */
  InputFile file();

  /** Returns about where it starts reading. */
  default long offset() {
    return 0;
  }

  /** Returns about how much it reads. */
  long bytes();

  /** Says whether it takes far longer than its bytes suggest. */
  default boolean isSlow() {
    return false;
  }
}
