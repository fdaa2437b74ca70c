package dev.nline.internal.run;

import dev.nline.internal.commit.KeepingCommitter;
import dev.nline.internal.commit.Manifest;
import dev.nline.internal.files.RunException;
import dev.nline.internal.settings.Settings;
import dev.nline.internal.split.Plan;
import dev.nline.internal.submit.Ending;
import dev.nline.internal.submit.HadoopClient;
import dev.nline.internal.task.Notes;
import dev.nline.internal.task.TaskNote;
import dev.nline.internal.task.Watchers;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.TaskID;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.TaskType;
import org.jspecify.annotations.Nullable;

/** One Hadoop job, from its submission to its counters. */
public final class Execution {
  /** Hears how a job is going. */
  public interface Listener {
    /** The job has reached a cluster. */
    void submitted(Job job) throws IOException;

    /** The job has done this much, from 0 to 1, and these tasks have failed for good. */
    void progressed(double fraction, List<TaskNote> failures) throws IOException;

    /** The job has ended, well or not, and its tasks left these notes. */
    void ended(List<TaskNote> done, List<TaskNote> failures, boolean succeeded) throws IOException;
  }

  private static final long READ_FAILURES_EVERY_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

  private final PlannedJob job;
  private final Configuration conf;
  private final Notes notes;
  private Map<String, List<Long>> counts = Map.of();

  private @Nullable Counters reported;

  public Execution(PlannedJob job, Path notesFolder) throws IOException {
    this.job = job;
    conf = job.getConfiguration();
    Watchers.install(conf, notesFolder);
    notes = new Notes(conf);
  }

  /**
   * Runs the job, and returns the tasks that it was allowed to lose. If the job fails, the
   * exception says why.
   */
  public List<TaskNote> run(Plan plan, Listener listener) throws IOException, InterruptedException {
    for (TaskType type : List.of(TaskType.MAP, TaskType.REDUCE)) {
      if (mayLose(type) && !Watchers.watches(conf, type)) {
        throw new RunException(
            "a lost task of the old API would go unnoticed\nSet -D " + lossSetting(type) + "=0");
      }
    }
    job.handOver();
    Interruption.check();
    Ending ending = HadoopClient.run(job, new Monitor(listener));
    reported = ending.counters();
    counts = notes.counts();
    List<TaskNote> failures = notes.failures();
    // Hadoop's local runner runs every map in any case, and then fails the job.
    boolean succeeded =
        ending.succeeded()
            || (Settings.usesStockLocalRunner(conf)
                && job.getNumReduceTasks() == 0
                && conf.getInt(MRJobConfig.MAP_FAILURES_MAX_PERCENT, 0) == 100
                && !failures.isEmpty());
    listener.ended(notes.done(), failures, succeeded);
    if (!succeeded) {
      throw notes.whyFailed(ending.account()).asException("");
    }
    if (KeepingCommitter.isInstalled(conf)) {
      return failures; // its manifests say which splits are done
    }
    requireNoLossAtCommit();
    List<TaskNote> lost = lost(TaskType.MAP, plan.tasks(), plan, failures);
    lost.addAll(lost(TaskType.REDUCE, job.getNumReduceTasks(), plan, failures));
    return lost;
  }

  private static String lossSetting(TaskType type) {
    return type == TaskType.MAP
        ? MRJobConfig.MAP_FAILURES_MAX_PERCENT
        : MRJobConfig.REDUCE_FAILURES_MAXPERCENT;
  }

  private boolean mayLose(TaskType type) {
    return conf.getInt(lossSetting(type), 0) > 0
        && (type == TaskType.MAP || job.getNumReduceTasks() > 0);
  }

  /** Where Hadoop may lose tasks, only one that has left its counts is done. */
  private List<TaskNote> lost(TaskType type, int tasks, Plan plan, List<TaskNote> failures) {
    Map<String, TaskNote> failed = new HashMap<>();
    failures.forEach(note -> failed.put(note.task(), note));
    List<TaskNote> lost = new ArrayList<>();
    for (int task = 0; mayLose(type) && task < tasks; task++) {
      String id = new TaskID(job.getJobID(), type, task).toString();
      if (!counts.containsKey(id)) {
        lost.add(failed.getOrDefault(id, TaskNote.ofLost(plan, type == TaskType.MAP, task)));
      }
    }
    return lost;
  }

  /**
   * A task leaves its counts before it commits, and may fail in between. Hadoop's counters then
   * lack its records.
   */
  private void requireNoLossAtCommit() throws RunException {
    int read = Manifest.COUNTERS.indexOf(TaskCounter.MAP_INPUT_RECORDS);
    if (mayLose(TaskType.MAP)
        && reported != null
        && reported.findCounter(TaskCounter.MAP_INPUT_RECORDS).getValue()
            < counts.values().stream().mapToLong(values -> values.get(read)).sum()) {
      throw new RunException(
          "a split was lost after its mapper had ended\nTo see why, set -D "
              + lossSetting(TaskType.MAP)
              + "=0");
    }
  }

  /** Says whether the cluster still had the job's counters. If not, only a few are known. */
  public boolean hasAllCounters() {
    return reported != null;
  }

  /**
   * Returns the job's counters, plus these values of {@link Manifest#COUNTERS} from earlier runs.
   */
  public Counters counters(Stream<List<Long>> earlier) {
    Counters counters = reported == null ? new Counters() : new Counters(reported);
    for (List<Long> values :
        Stream.concat(earlier, reported == null ? counts.values().stream() : Stream.empty())
            .toList()) {
      for (int i = 0; i < values.size(); i++) {
        counters.findCounter(Manifest.COUNTERS.get(i)).increment(values.get(i));
      }
    }
    return counters;
  }

  public List<Long> rowsByReducer() {
    return counts.entrySet().stream()
        .filter(task -> task.getKey().contains("_r_"))
        .map(
            task ->
                task.getValue().get(Manifest.COUNTERS.indexOf(TaskCounter.REDUCE_OUTPUT_RECORDS)))
        .toList();
  }

  private final class Monitor implements HadoopClient.Listener {
    private final Listener listener;
    private List<TaskNote> failures = List.of();
    private long lastRead = System.nanoTime();

    Monitor(Listener listener) {
      this.listener = listener;
    }

    @Override
    public void submitted(Job running) throws IOException {
      if (!Settings.runsLocally(conf)) {
        listener.submitted(running);
      }
    }

    /** YARN would try bad input again, and cannot be told not to. */
    @Override
    public boolean shouldAbort() {
      return !Settings.runsLocally(conf)
          && conf.getInt(MRJobConfig.MAP_FAILURES_MAX_PERCENT, 0) == 0
          && failures.stream().anyMatch(TaskNote::isOfBadInput);
    }

    @Override
    public void progressed(double fraction) throws IOException {
      Interruption.check();
      if (System.nanoTime() - lastRead >= READ_FAILURES_EVERY_NANOS) {
        failures = notes.failures();
        lastRead = System.nanoTime();
      }
      listener.progressed(fraction, failures);
    }
  }
}
