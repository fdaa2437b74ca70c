package dev.nline.internal.files;

import java.io.Closeable;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jspecify.annotations.Nullable;

/**
 * What a driver lends to the format while it plans, before there is a Hadoop job. It belongs to the
 * thread, since {@code MultipleInputs} hands the format only a copy of the job's settings.
 *
 * @param typedNames how the user typed the input paths, for messages
 * @param scratch a folder that the driver deletes after the job; null while it only lists
 */
public record PlanningScope(Map<Path, String> typedNames, @Nullable Path scratch) {
  private static final ThreadLocal<@Nullable PlanningScope> CURRENT = new ThreadLocal<>();

  /** Makes this the thread's scope, until the result is closed. */
  public Closeable enter() {
    CURRENT.set(this);
    return CURRENT::remove;
  }

  /**
   * Returns a folder that is deleted when the job ends. Another engine, such as Spark, has none.
   */
  public static Optional<Path> jobFolder(Configuration conf) {
    return Optional.ofNullable(CURRENT.get())
        .map(PlanningScope::scratch)
        .or(() -> Optional.ofNullable(conf.get(MRJobConfig.MAPREDUCE_JOB_DIR)).map(Path::new));
  }

  /** Names a path as it was typed. Else a local one has no scheme, if that is the default. */
  public static String nameOf(Path path, Configuration conf) {
    return Optional.ofNullable(CURRENT.get())
        .map(scope -> scope.typedNames.get(path))
        .orElseGet(
            () ->
                "file".equals(FileSystem.getDefaultUri(conf).getScheme())
                    ? Storage.shown(path)
                    : path.toString());
  }
}
