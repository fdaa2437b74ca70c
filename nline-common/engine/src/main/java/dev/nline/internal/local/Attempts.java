package dev.nline.internal.local;

import static java.util.Objects.requireNonNull;

import dev.nline.input.InputException;
import dev.nline.internal.classes.ReloadableClasses;
import java.io.File;
import java.io.IOException;
import java.net.URLClassLoader;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.mapred.Counters;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Task;
import org.apache.hadoop.mapred.TaskAttemptContextImpl;
import org.apache.hadoop.mapred.TaskAttemptID;
import org.apache.hadoop.mapred.TaskID;
import org.apache.hadoop.mapred.TaskUmbilicalProtocol;
import org.apache.hadoop.mapreduce.JobCounter;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.util.ShutdownHookManager;

/** Runs a task until an attempt succeeds, or no other may be made. */
final class Attempts {
  private static final String SHARES_JVM = "mapreduce.task.uberized";

  private final JobConf job;
  private final OutputCommitter committer;
  private final Counters totals;

  /** The counters of each attempt that succeeds are added to {@code totals}. */
  Attempts(JobConf job, OutputCommitter committer, Counters totals) {
    this.job = job;
    this.committer = committer;
    this.totals = totals;
  }

  /** Returns the attempt that succeeded. */
  <T extends Task> T run(
      TaskID id, int most, Consumer<DoubleSupplier> watcher, Function<TaskAttemptID, T> maker)
      throws IOException {
    for (int attempt = 0; ; attempt++) {
      T task = maker.apply(new TaskAttemptID(id, attempt));
      watcher.accept(task.getProgress()::get);
      try (URLClassLoader own =
          ReloadableClasses.of(job).map(classes -> classes.reload(List.of())).orElse(null)) {
        runOnce(task, own == null ? job.getClassLoader() : own);
        return task;
      } catch (Exception | Error e) {
        discard(task.getTaskID(), e);
        if (attempt + 1 >= most || !isRetryable(e)) {
          throw new IOException("Task failed " + id, e);
        }
        synchronized (totals) {
          totals
              .findCounter(
                  task.isMapTask() ? JobCounter.NUM_FAILED_MAPS : JobCounter.NUM_FAILED_REDUCES)
              .increment(1);
        }
      }
    }
  }

  private void runOnce(Task task, ClassLoader classes)
      throws IOException, InterruptedException, ClassNotFoundException {
    JobConf conf = new JobConf(job);
    // Or a task that is disowned would end the whole JVM, not only its reporting thread.
    conf.setBoolean(SHARES_JVM, true);
    conf.setClassLoader(classes);
    Thread.currentThread().setContextClassLoader(classes);
    // Hadoop names a task's local files by the attempt's number alone.
    String[] folders =
        Stream.of(conf.getTrimmedStrings(MRConfig.LOCAL_DIR))
            .map(folder -> folder + "/" + task.getTaskID())
            .toArray(String[]::new);
    conf.setStrings(MRConfig.LOCAL_DIR, folders);
    task.localizeConfiguration(conf);
    task.setConf(conf);
    conf.unset(SHARES_JVM);
    Umbilical umbilical = new Umbilical();
    try {
      task.run(
          conf,
          Protocols.answeredBy(
              umbilical,
              TaskUmbilicalProtocol.class,
              () -> {
                throw new UnsupportedOperationException("only a task on a cluster calls this");
              }));
    } finally {
      Stream.of(folders).map(File::new).filter(File::exists).forEach(FileUtils::deleteQuietly);
      umbilical.close();
    }
    synchronized (totals) {
      totals.incrAllCounters(requireNonNull(umbilical.status).getCounters());
    }
  }

  private void discard(TaskAttemptID attempt, Throwable failure) {
    try {
      committer.abortTask(new TaskAttemptContextImpl(job, attempt));
    } catch (IOException e) {
      failure.addSuppressed(e);
    }
  }

  /** Says whether another attempt could end differently. */
  private static boolean isRetryable(Throwable failure) {
    return !Thread.currentThread().isInterrupted()
        && !ShutdownHookManager.get().isShutdownInProgress()
        && ExceptionUtils.getThrowableList(failure).stream()
            .noneMatch(
                cause ->
                    cause instanceof InputException
                        || cause instanceof Umbilical.FatalException
                        || cause instanceof InterruptedException);
  }
}
