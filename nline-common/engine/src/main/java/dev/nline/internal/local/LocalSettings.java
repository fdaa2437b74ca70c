package dev.nline.internal.local;

import dev.nline.internal.disk.LocalFiles;
import dev.nline.internal.settings.Defaults;
import dev.nline.internal.settings.Settings;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.stream.StreamSupport;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.LocalJobRunner;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.protocol.ClientProtocolProvider;

/** Settings that make a local job use this machine well. A user's own come first. */
public final class LocalSettings {
  private static final String ENGINE = "nline-local";
  private static final long MIB = 1 << 20;

  private LocalSettings() {}

  /**
   * Chooses the scheduler, the threads and their memory.
   *
   * @param scratch a private folder on this machine
   * @param plainScratch such a folder whose path has no unusual character, for Hadoop's own files
   * @param isParallel whether the job's tasks may run at the same time
   */
  public static void apply(
      Configuration conf, Path scratch, Path plainScratch, boolean isParallel) {
    Defaults.set(
        conf,
        MRConfig.FRAMEWORK_NAME,
        needsStockRunner(conf) ? MRConfig.LOCAL_FRAMEWORK_NAME : ENGINE);
    LocalFiles.configure(conf);
    long heap = Runtime.getRuntime().maxMemory();
    long cores =
        !isParallel
            ? 1
            : Math.min(Runtime.getRuntime().availableProcessors(), Math.max(1, heap / (64 * MIB)));
    Defaults.set(conf, LocalJobRunner.LOCAL_MAX_MAPS, cores);
    Defaults.set(conf, LocalJobRunner.LOCAL_MAX_REDUCES, cores);
    Defaults.set(conf, MRJobConfig.MAP_MAX_ATTEMPTS, 1);
    Defaults.set(conf, MRJobConfig.REDUCE_MAX_ATTEMPTS, 1);

    // Each task would otherwise take the whole heap for its own.
    Defaults.set(
        conf,
        MRJobConfig.IO_SORT_MB,
        Math.max(2, Math.min(64, Settings.heapPerMap(conf) / 8 / MIB)));
    long reducers =
        Math.min(
            conf.getInt(LocalJobRunner.LOCAL_MAX_REDUCES, 1),
            conf.getInt(MRJobConfig.NUM_REDUCES, 1));
    Defaults.set(conf, MRJobConfig.REDUCE_MEMORY_TOTAL_BYTES, heap / 3 / Math.max(1, reducers));

    conf.unset(MRJobConfig.JAR); // tasks share this JVM's classes, and Hadoop would copy the jar
    Defaults.set(conf, "io.file.buffer.size", 16 << 10);
    Defaults.set(conf, MRJobConfig.TASK_PROGRESS_REPORT_INTERVAL, 500);
    Defaults.set(conf, MRConfig.LOCAL_DIR, new Path(plainScratch, "tasks").toUri().getPath());
    Defaults.set(
        conf,
        "mapreduce.jobtracker.staging.root.dir",
        Settings.literal(Settings.usesStockLocalRunner(conf) ? plainScratch : scratch));
  }

  /**
   * Leaves a job to Hadoop's own runner, with its files in a private folder. On Windows that runner
   * needs native code, so the job gets the kit's.
   */
  public static void forHadoopsOwnRunner(Configuration conf, Path folder) {
    Defaults.set(conf, MRConfig.LOCAL_DIR, new Path(folder, "tasks").toUri().getPath());
    Defaults.set(
        conf,
        "mapreduce.jobtracker.staging.root.dir",
        new Path(folder, "staging").toUri().getPath());
    if (org.apache.hadoop.util.Shell.WINDOWS) {
      apply(conf, folder, folder, false);
    }
  }

  public static boolean usesEngine(Configuration conf) {
    return ENGINE.equals(conf.getTrimmed(MRConfig.FRAMEWORK_NAME));
  }

  /** Says whether the job asks for a shuffle that only Hadoop's own runner has. */
  private static boolean needsStockRunner(Configuration conf) {
    return conf.getBoolean(MRJobConfig.MR_ENCRYPTED_INTERMEDIATE_DATA, false)
        || Defaults.isChosen(conf, MRJobConfig.MAP_OUTPUT_COLLECTOR_CLASS_ATTR)
        || Defaults.isChosen(conf, MRConfig.SHUFFLE_CONSUMER_PLUGIN)
        || !hasEngine();
  }

  /** A jar that was shaded carelessly may have lost the file that names the engine to Hadoop. */
  private static boolean hasEngine() {
    try {
      return StreamSupport.stream(
              ServiceLoader.load(ClientProtocolProvider.class).spliterator(), false)
          .anyMatch(LocalProvider.class::isInstance);
    } catch (ServiceConfigurationError e) {
      return false;
    }
  }
}
