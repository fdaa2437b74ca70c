package dev.nline.internal.task;

import static java.util.Objects.requireNonNullElse;

import dev.nline.input.BadLines;
import dev.nline.input.InputException;
import dev.nline.internal.files.RunException;
import dev.nline.internal.settings.Settings;
import dev.nline.internal.split.PlannedSplit;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.util.ShutdownHookManager;
import org.jspecify.annotations.Nullable;

/** One attempt of a task, from its start to its note. */
final class WatchedAttempt {
  private static final double LONGEST_PAUSE_SECONDS = 60;

  /** Each new application master numbers its attempts from the next multiple of this. */
  private static final int ATTEMPTS_PER_MASTER = 1000;

  interface Work {
    void run() throws IOException, InterruptedException;
  }

  final Flow flow;
  final List<String> records = new ArrayList<>();

  final PairSamples samples = new PairSamples();
  final LargestKeys largestKeys = new LargestKeys();
  private final TaskAttemptContext task;
  private final Configuration conf;
  private final boolean isMap;
  private final long startMillis = System.currentTimeMillis();
  private boolean isTraced;

  WatchedAttempt(TaskAttemptContext task, @Nullable InputSplit split) {
    this.task = task;
    conf = task.getConfiguration();
    isMap = task.getTaskAttemptID().getTaskType() == TaskType.MAP;
    int number =
        PlannedSplit.within(split)
            .map(PlannedSplit::index)
            .orElse(task.getTaskAttemptID().getTaskID().getId());
    flow = new Flow(conf.getBoolean(WatchSettings.TRACE, false) && number < Flow.TASKS);
  }

  boolean keepsRecords() {
    return isMap && conf.getBoolean(WatchSettings.RECORDS, false);
  }

  /** Runs a mapper or a reducer. If that fails, {@code place} says what it was working on. */
  void run(Work work, Function<Throwable, Explanation.Place> place)
      throws IOException, InterruptedException {
    if (task.getTaskAttemptID().getId() > 0
        && new Notes(conf)
            .read(Notes.Kind.FAILED, taskId())
            .filter(TaskNote::isOfBadInput)
            .isPresent()) {
      throw new InputException("an earlier attempt has met bad input, so this one does nothing");
    }
    isTraced = flow.isOn();
    explainFailures(work, place);
    if (isTraced
        || keepsRecords()
        || !samples.keys().isEmpty()
        || conf.getBoolean(WatchSettings.TIMINGS, false)) {
      new Notes(conf).write(Notes.Kind.DONE, note(null));
    }
    if (!isMap
        || WatchSettings.isCounted(task)
        || conf.getInt(MRJobConfig.MAP_FAILURES_MAX_PERCENT, 0) > 0
        || (!Settings.runsLocally(conf)
            && (task.getNumReduceTasks() == 0 || Settings.badLines(conf) == BadLines.SKIP))) {
      new Notes(conf).writeCounts(task);
    }
    if (!isMap && task.getNumReduceTasks() > 1) {
      new Notes(conf)
          .writeLoad(
              new ReducerLoad(
                  task.getTaskAttemptID().getTaskID().getId(),
                  task.getCounter(TaskCounter.REDUCE_INPUT_RECORDS).getValue(),
                  task.getCounter(TaskCounter.REDUCE_OUTPUT_RECORDS).getValue(),
                  Math.max(0, System.currentTimeMillis() - startMillis)));
    }
  }

  /**
   * Notes what one run of a combiner got and wrote. Its map task may have left its own note
   * already.
   */
  void noteCombiner() throws IOException {
    if (flow.isOn()) {
      new Notes(conf).addCombined(note(null));
    }
  }

  /** A mapper of the old API leaves no other note. */
  void noteSamples() throws IOException {
    if (!samples.keys().isEmpty()) {
      new Notes(conf).write(Notes.Kind.DONE, note(null));
    }
  }

  /**
   * Gives a busy server time. A speculative or preempted attempt has not failed, and does not wait.
   */
  static void pauseBeforeRetry(TaskAttemptContext task) throws IOException, InterruptedException {
    double first = task.getConfiguration().getDouble(WatchSettings.RETRY_DELAY, 1);
    double seconds = pauseSeconds(first, failedTries(task));
    for (long left = (long) (1000 * seconds); left > 0; left -= 1000) {
      task.progress();
      Thread.sleep(Math.min(left, 1000));
    }
  }

  static double pauseSeconds(double first, int failedTries) {
    return failedTries == 0
        ? 0
        : Math.min(Math.scalb(first, failedTries - 1), Math.max(first, LONGEST_PAUSE_SECONDS));
  }

  /** Counts this attempt too. One whose container was killed has left no note. */
  static int tries(TaskAttemptContext task) throws IOException {
    return Math.max(failedTries(task), attemptsBefore(task)) + 1;
  }

  private static int attemptsBefore(TaskAttemptContext task) {
    int number = task.getTaskAttemptID().getId();
    return Settings.runsLocally(task.getConfiguration()) ? number : number % ATTEMPTS_PER_MASTER;
  }

  private static int failedTries(TaskAttemptContext task) throws IOException {
    return task.getTaskAttemptID().getId() == 0
        ? 0
        : new Notes(task.getConfiguration())
            .read(Notes.Kind.RETRIED, task.getTaskAttemptID().getTaskID().toString())
            .map(TaskNote::failure)
            .map(TaskNote.Failure::tries)
            .orElse(0);
  }

  void explainFailures(Work work, Function<Throwable, Explanation.Place> place)
      throws IOException, InterruptedException {
    try {
      work.run();
    } catch (IOException | RuntimeException | Error e) {
      try {
        throw failed(e, place.apply(e));
      } catch (LinkageError classHasMetAFullHeap) {
        throw e;
      }
    }
  }

  /** An uber job allows each task one attempt, whatever its settings say. */
  private boolean isUberOnYarn() {
    return !Settings.runsLocally(conf) && conf.getBoolean("mapreduce.task.uberized", false);
  }

  private String taskId() {
    return task.getTaskAttemptID().getTaskID().toString();
  }

  private IOException failed(Throwable cause, Explanation.Place place) {
    String message = Explanation.of(cause, place, task);
    IOException failure = new RunException(message, cause);
    boolean isBadInput = ExceptionUtils.indexOfType(cause, InputException.class) >= 0;
    int attempts =
        conf.getInt(isMap ? MRJobConfig.MAP_MAX_ATTEMPTS : MRJobConfig.REDUCE_MAX_ATTEMPTS, 1);
    boolean isLast =
        isBadInput
            || attemptsBefore(task) + 1 >= attempts
            || isUberOnYarn()
            || Settings.usesStockLocalRunner(conf);
    // A task that was told to stop is not the cause of anything.
    boolean wasStopped =
        Thread.currentThread().isInterrupted()
            || ExceptionUtils.indexOfType(cause, InterruptedException.class) >= 0;
    try {
      if (!wasStopped && !ShutdownHookManager.get().isShutdownInProgress()) {
        TaskNote.Failure why =
            new TaskNote.Failure(
                message, ExceptionUtils.getStackTrace(cause), isBadInput, tries(task));
        new Notes(conf).write(isLast ? Notes.Kind.FAILED : Notes.Kind.RETRIED, note(why));
      }
    } catch (IOException e) {
      failure.addSuppressed(e);
    }
    return failure;
  }

  private TaskNote note(TaskNote.@Nullable Failure failure) {
    String node = System.getenv("NM_HOST");
    boolean hasOwnJvm = node != null && !isUberOnYarn();
    long start = hasOwnJvm ? ManagementFactory.getRuntimeMXBean().getStartTime() : startMillis;
    TaskNote.Timing timing =
        new TaskNote.Timing(requireNonNullElse(node, "local"), start, System.currentTimeMillis());
    int number = task.getTaskAttemptID().getTaskID().getId();
    return new TaskNote(
        taskId(),
        isMap,
        number,
        timing,
        isTraced,
        flow.steps(),
        records,
        samples,
        largestKeys.found(),
        failure);
  }
}
