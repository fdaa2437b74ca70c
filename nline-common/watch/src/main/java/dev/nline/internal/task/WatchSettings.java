package dev.nline.internal.task;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nline.input.InputSettings;
import dev.nline.internal.split.Plan;
import dev.nline.internal.split.SplitRange;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.partition.HashPartitioner;

/**
 * The settings of a watched job: which classes wrap the job's own, and what its tasks must note.
 */
public final class WatchSettings {
  /** The folder in which tasks leave their {@link TaskNote}s. */
  public static final String NOTES_DIR = "nline.notes.dir";

  /** Whether each task notes when it ran. */
  public static final String TIMINGS = "nline.notes.timings";

  /** The numbers of the map tasks that note how many records they have read. */
  public static final String COUNTED_TASKS = "nline.notes.counted.tasks";

  /** Whether the first tasks note their first records and pairs. */
  public static final String TRACE = "nline.notes.trace";

  /** Whether each map task notes all its records, in full. That is only for tests. */
  public static final String RECORDS = "nline.notes.records";

  /**
   * Put before one of Hadoop's settings, it names the class that the watcher runs, as Hadoop's own
   * wrappers do.
   */
  private static final String REAL = "nline.wrapped.";

  /** The seconds before a map task's second try. They double for each later one. */
  public static final String RETRY_DELAY = "nline.retry.delay.seconds";

  private static final long SMALL_INPUT_BYTES = 16 << 10;

  private static final String OLD_MAP_RUNNER = "mapred.map.runner.class";

  /** What Hadoop takes where a job names no class. */
  private static final Pattern DEFAULTS =
      Pattern.compile(
          "org\\.apache\\.hadoop\\.mapred(uce)?\\.(Mapper|Reducer|MapRunner|lib\\.partition\\.HashPartitioner)");

  private WatchSettings() {}

  /**
   * Call it last, once the job has all its classes. Of the old API, only a mapper's failure is
   * watched.
   */
  public static void install(Configuration conf, Plan plan) {
    if (conf.getBoolean(TIMINGS, false) && isSmall(plan)) {
      conf.setBoolean(TRACE, true); // for the report's picture of the shuffle
    }
    if (conf.get("mapred.mapper.class") != null
        || !conf.getBoolean("mapred.mapper.new-api", true)) {
      if (conf.get(OLD_MAP_RUNNER) == null
          && conf.getLong(MRJobConfig.MAP_SKIP_MAX_RECORDS, 0) == 0) {
        wrap(
            conf, OLD_MAP_RUNNER, org.apache.hadoop.mapred.MapRunner.class, WatchedMapRunner.class);
      }
      return;
    }
    wrap(conf, MRJobConfig.MAP_CLASS_ATTR, Mapper.class, WatchedMapper.class);
    if (conf.getInt(MRJobConfig.NUM_REDUCES, 1) > 0 && conf.get("mapred.reducer.class") == null) {
      wrap(conf, MRJobConfig.REDUCE_CLASS_ATTR, Reducer.class, WatchedReducer.class);
      if (conf.get(MRJobConfig.COMBINE_CLASS_ATTR) != null) {
        wrap(conf, MRJobConfig.COMBINE_CLASS_ATTR, Reducer.class, WatchedReducer.Combiner.class);
      }
      if (conf.getBoolean(TRACE, false)) {
        wrap(
            conf,
            MRJobConfig.PARTITIONER_CLASS_ATTR,
            HashPartitioner.class,
            WatchedPartitioner.class);
      }
    }
  }

  private static boolean isSmall(Plan plan) {
    return plan.tasks() <= Flow.TASKS
        && plan.ranges().stream().mapToLong(SplitRange::bytes).sum() <= SMALL_INPUT_BYTES;
  }

  /** Gives a job that has been submitted its own settings back. Its program may use them again. */
  public static void uninstall(Configuration conf) {
    for (Map.Entry<String, String> wrapped : conf.getPropsWithPrefix(REAL).entrySet()) {
      if (DEFAULTS.matcher(wrapped.getValue()).matches()) {
        conf.unset(wrapped.getKey());
      } else {
        conf.set(wrapped.getKey(), wrapped.getValue());
      }
      conf.unset(REAL + wrapped.getKey());
    }
    conf.unset(NOTES_DIR);
    conf.unset(COUNTED_TASKS);
  }

  /** Says whether the job's mappers, or its reducers, leave notes. */
  public static boolean watches(Configuration conf, TaskType tasks) {
    return conf.get(
            REAL
                + (tasks == TaskType.MAP
                    ? MRJobConfig.MAP_CLASS_ATTR
                    : MRJobConfig.REDUCE_CLASS_ATTR))
        != null;
  }

  static boolean skipsIfEmpty(Object split, Configuration conf) {
    return TaskHook.of(conf).stream().anyMatch(hook -> hook.skipsIfEmpty(split));
  }

  static boolean isCounted(TaskAttemptContext map) {
    return map.getConfiguration()
        .getTrimmedStringCollection(COUNTED_TASKS)
        .contains(Integer.toString(map.getTaskAttemptID().getTaskID().getId()));
  }

  /** Gets a delimiter through job.xml, which cannot hold most control characters. */
  public static void packDelimiter(Configuration conf) {
    String delimiter = conf.get(InputSettings.DELIMITER);
    if (delimiter != null && watches(conf, TaskType.MAP)) {
      conf.set(REAL + InputSettings.DELIMITER, URLEncoder.encode(delimiter, UTF_8));
      conf.unset(InputSettings.DELIMITER);
    }
  }

  static void unpackDelimiter(Configuration conf) {
    String packed = conf.get(REAL + InputSettings.DELIMITER);
    if (packed != null) {
      conf.set(InputSettings.DELIMITER, URLDecoder.decode(packed, UTF_8));
    }
  }

  /** Gives a task's settings the job's own class back, and returns that. */
  static Class<?> unwrap(Configuration conf, String setting) {
    conf.set(setting, conf.get(REAL + setting));
    return conf.getClass(setting, null);
  }

  static String realClassName(Configuration conf, String setting) {
    return conf.get(REAL + setting, conf.get(setting, ""));
  }

  private static void wrap(
      Configuration conf, String setting, Class<?> fallback, Class<?> watcher) {
    conf.set(REAL + setting, conf.get(setting, fallback.getName()));
    conf.set(setting, watcher.getName());
  }
}
