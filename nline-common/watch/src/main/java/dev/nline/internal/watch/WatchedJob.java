package dev.nline.internal.watch;

import static java.util.Objects.requireNonNull;

import dev.nline.internal.files.RunException;
import dev.nline.internal.settings.Settings;
import dev.nline.internal.split.Plan;
import dev.nline.internal.submit.Ending;
import dev.nline.internal.submit.HadoopClient;
import dev.nline.internal.task.ClassCheck;
import dev.nline.internal.task.Explanation;
import dev.nline.internal.task.Notes;
import dev.nline.internal.task.TaskCounts;
import dev.nline.internal.task.TaskNote;
import dev.nline.internal.task.WatchSettings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.TaskID;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.TaskType;

/** One job, from just before its submission to its {@link JobRecord}. */
public final class WatchedJob {
  private final Configuration conf;
  private final Optional<Configuration> definition;
  private final Plan plan;
  private final Notes notes;
  private final long startNanos = System.nanoTime();

  /** The number of each map task's split. */
  private List<Integer> splitOfTask = List.of();

  /**
   * Takes a folder that the job's tasks can write to, once they have {@link WatchSettings} around
   * them.
   */
  public WatchedJob(
      Configuration conf, Optional<Configuration> definition, Plan plan, Path notesFolder)
      throws IOException {
    this.conf = conf;
    this.definition = definition;
    this.plan = plan;
    conf.set(WatchSettings.NOTES_DIR, Settings.literal(notesFolder));
    notes = new Notes(conf);
    if (Settings.usesStockLocalRunner(conf)) {
      LoggedFailures.listen();
    }
  }

  /** Takes the splits that are submitted, in the order of their tasks. */
  public void setTasks(List<?> splits) {
    splitOfTask = plan.numbersOf(splits);
  }

  /** Returns the tasks that have failed for good, so far. */
  public List<TaskNote> failures() throws IOException {
    return inInputOrder(notes.failures());
  }

  /**
   * Returns the record, and hands it to whoever watches the program that ran the job.
   *
   * @param committedSplits the splits that are finished, if the job's committer keeps track of that
   */
  public JobRecord ended(Job job, Ending ending, Optional<Set<Integer>> committedSplits)
      throws IOException, InterruptedException {
    SortedMap<String, TaskCounts> counts = notes.counts();
    List<TaskNote> failures = failures();
    Counters counters =
        ending.counters() == null ? new Counters() : new Counters(ending.counters());
    if (ending.counters() == null) {
      counts.values().forEach(task -> task.addTo(counters));
    }
    // Hadoop's local runner runs every map in any case, and then fails the job.
    boolean keptGoing =
        Settings.usesStockLocalRunner(conf)
            && committedSplits.isPresent()
            && conf.getInt(MRJobConfig.MAP_FAILURES_MAX_PERCENT, 0) == 100
            && !failures.isEmpty();
    boolean succeeded = ending.succeeded() || keptGoing;
    // Where Hadoop may lose tasks, only one that has left proof is done.
    Predicate<TaskID> isDone =
        task ->
            committedSplits
                .map(splits -> splits.contains(splitOfTask.get(task.getId())))
                .orElse(counts.containsKey(task.toString()));
    Optional<TaskNote.Failure> failure;
    if (!succeeded) {
      failure = Optional.of(withEarlierJob(whyFailed(job.getJobID(), ending.account(), failures)));
    } else {
      failure = committedSplits.isPresent() ? Optional.empty() : lossAtCommit(counters, counts);
    }
    JobRecord record =
        new JobRecord(
            new Configuration(conf),
            definition,
            plan,
            inInputOrder(notes.done()),
            inInputOrder(notes.combined()),
            succeeded
                ? explain(lostTasks(job.getJobID(), isDone), failures, job, ending)
                : failures,
            counters,
            ending.counters() != null,
            recordsBySplit(counts),
            notes.loads(),
            TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos),
            failure);
    JobWatcher watcher = JobWatcher.of(conf).orElse(null);
    if (watcher != null) {
      watcher.add(record);
    }
    return record;
  }

  private Map<Integer, Long> recordsBySplit(Map<String, TaskCounts> counts) {
    Map<Integer, Long> records = new HashMap<>();
    counts.forEach(
        (task, own) -> {
          if (task.contains("_m_")) {
            records.put(
                splitOfTask.get(Integer.parseInt(StringUtils.substringAfterLast(task, "_"))),
                own.get(TaskCounter.MAP_INPUT_RECORDS));
          }
        });
    return records;
  }

  /** Refuses a job in which Hadoop could lose a task with no one to notice. */
  public void requireLossesToShow() throws RunException {
    for (TaskType type : List.of(TaskType.MAP, TaskType.REDUCE)) {
      if (mayLose(type) && !WatchSettings.watches(conf, type)) {
        throw new RunException(
            "a lost task of the old API would go unnoticed\nSet -D " + lossSetting(type) + "=0");
      }
    }
  }

  private static String lossSetting(TaskType type) {
    return type == TaskType.MAP
        ? MRJobConfig.MAP_FAILURES_MAX_PERCENT
        : MRJobConfig.REDUCE_FAILURES_MAXPERCENT;
  }

  private int tasks(TaskType type) {
    return type == TaskType.MAP ? splitOfTask.size() : conf.getInt(MRJobConfig.NUM_REDUCES, 1);
  }

  private boolean mayLose(TaskType type) {
    return conf.getInt(lossSetting(type), 0) > 0 && tasks(type) > 0;
  }

  private List<TaskID> lostTasks(JobID job, Predicate<TaskID> isDone) {
    return Stream.of(TaskType.MAP, TaskType.REDUCE)
        .filter(type -> mayLose(type) && WatchSettings.watches(conf, type))
        .flatMap(
            type -> IntStream.range(0, tasks(type)).mapToObj(task -> new TaskID(job, type, task)))
        .filter(isDone.negate())
        .toList();
  }

  /** Returns each lost task's own note or, if it could leave none, Hadoop's word on it. */
  private List<TaskNote> explain(List<TaskID> lost, List<TaskNote> failures, Job job, Ending ending)
      throws InterruptedException {
    Map<String, TaskNote> noted =
        failures.stream().collect(Collectors.toMap(TaskNote::task, note -> note));
    Map<String, String> accounts = Map.of();
    // A cluster that has lost a job's counters has lost its errors too.
    if (ending.counters() != null
        && !lost.stream().map(TaskID::toString).allMatch(noted::containsKey)) {
      try {
        accounts = HadoopClient.lastErrors(job, task -> !noted.containsKey(task));
      } catch (IOException masterIsGone) {
        // These tasks are still named, with no cause.
      }
    }
    List<TaskNote> explained = new ArrayList<>();
    for (TaskID task : lost) {
      boolean isMap = task.getTaskType() == TaskType.MAP;
      TaskNote own = noted.get(task.toString());
      explained.add(
          own != null
              ? own
              : TaskNote.ofLost(
                  plan,
                  isMap,
                  isMap ? splitOfTask.get(task.getId()) : task.getId(),
                  accounts.getOrDefault(task.toString(), "")));
    }
    return explained;
  }

  /**
   * A task leaves its counts before it commits, and may fail in between. Hadoop's counters then
   * lack its records.
   */
  private Optional<TaskNote.Failure> lossAtCommit(
      Counters counters, Map<String, TaskCounts> counts) {
    long read =
        counts.values().stream().mapToLong(task -> task.get(TaskCounter.MAP_INPUT_RECORDS)).sum();
    return mayLose(TaskType.MAP)
            && counters.findCounter(TaskCounter.MAP_INPUT_RECORDS).getValue() < read
        ? Optional.of(
            new TaskNote.Failure(
                "a split was lost after its mapper had ended\nTo see why, set -D "
                    + lossSetting(TaskType.MAP)
                    + "=0",
                "",
                false,
                1))
        : Optional.empty();
  }

  private TaskNote.Failure whyFailed(JobID id, String account, List<TaskNote> failures) {
    // A job that may lose some tasks has notes of failures that did not end it.
    boolean anyEndsIt = !mayLose(TaskType.MAP) || Settings.usesStockLocalRunner(conf);
    return failures.stream()
        .filter(note -> anyEndsIt || account.contains(note.task().substring("task".length())))
        .map(note -> requireNonNull(note.failure()))
        .findFirst()
        .orElseGet(() -> byHadoopsWord(id, account));
  }

  /** The cause may lie in what an earlier job of the program has written. */
  private TaskNote.Failure withEarlierJob(TaskNote.Failure failure) throws IOException {
    return WrongHandover.of(conf, JobWatcher.of(conf).map(JobWatcher::endedJobs).orElse(List.of()))
        .map(
            advice ->
                new TaskNote.Failure(
                    failure.message() + "\n" + advice,
                    failure.stackTrace(),
                    failure.isBadInput(),
                    failure.tries()))
        .orElse(failure);
  }

  private TaskNote.Failure byHadoopsWord(JobID id, String account) {
    Optional<Throwable> logged =
        Settings.usesStockLocalRunner(conf) ? LoggedFailures.of(id) : Optional.empty();
    return new TaskNote.Failure(
        logged.map(Explanation::of).orElseGet(() -> Explanation.ofHadoopsAccount(account))
            + ClassCheck.adviceFor(conf),
        logged.map(ExceptionUtils::getStackTrace).orElse(account),
        false,
        1);
  }

  private List<TaskNote> inInputOrder(Collection<TaskNote> unordered) {
    return unordered.stream()
        .map(note -> note.isMap() ? note.withNumber(splitOfTask.get(note.number())) : note)
        .sorted(
            Comparator.comparing((TaskNote note) -> !note.isMap()).thenComparing(TaskNote::number))
        .toList();
  }
}
