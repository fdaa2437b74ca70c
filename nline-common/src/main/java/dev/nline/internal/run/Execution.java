package dev.nline.internal.run;

import static java.util.Objects.requireNonNullElse;

import dev.nline.internal.commit.Manifest;
import dev.nline.internal.files.RunException;
import dev.nline.internal.settings.Settings;
import dev.nline.internal.submit.HadoopClient;
import dev.nline.internal.task.Notes;
import dev.nline.internal.task.TaskNote;
import dev.nline.internal.task.Watchers;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskCounter;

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
  public List<TaskNote> run(Listener listener) throws IOException, InterruptedException {
    job.handOver();
    Interruption.check();
    boolean succeeded = HadoopClient.run(job, new Monitor(listener));
    counts = notes.counts();
    List<TaskNote> failures = notes.failures();
    // Hadoop's local runner runs every map in any case, and then fails the job.
    succeeded |=
        Settings.usesStockLocalRunner(conf)
            && job.getNumReduceTasks() == 0
            && conf.getInt(MRJobConfig.MAP_FAILURES_MAX_PERCENT, 0) == 100
            && !failures.isEmpty();
    listener.ended(notes.done(), failures, succeeded);
    if (!succeeded) {
      TaskNote.Failure failure = notes.whyFailed(HadoopClient.whyFailed(job));
      throw new RunException(failure.message(), new IOException(failure.stackTrace()));
    }
    return failures;
  }

  /**
   * Returns the job's counters, plus these values of {@link Manifest#COUNTERS} from earlier runs.
   */
  public Counters counters(Stream<List<Long>> earlier) throws IOException {
    // A cluster with no history server has no counters once the job has ended.
    Counters reported = job.getCounters();
    Counters counters = requireNonNullElse(reported, new Counters());
    Stream.concat(earlier, reported == null ? counts.values().stream() : Stream.empty())
        .forEach(
            values ->
                IntStream.range(0, values.size())
                    .forEach(
                        i ->
                            counters
                                .findCounter(Manifest.COUNTERS.get(i))
                                .increment(values.get(i))));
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
