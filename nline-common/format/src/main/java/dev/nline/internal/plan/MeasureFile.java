package dev.nline.internal.plan;

import dev.nline.internal.files.InputFile;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.util.Progressable;

/** Asks HDFS for the true length of a file, which may still be open for writing. */
record MeasureFile(InputFile file) implements PlanTask<InputFile> {
  static boolean isNeeded(InputFile file) {
    return file.location().startsWith("hdfs:") || file.location().startsWith("viewfs:");
  }

  @Override
  public InputFile run(Configuration conf, Progressable progress) throws IOException {
    return file.withUnlistedBytes(conf);
  }

  @Override
  public long bytes() {
    return 0;
  }
}
