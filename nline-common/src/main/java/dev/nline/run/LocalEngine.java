package dev.nline.run;

import dev.nline.input.Submission;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.DoubleConsumer;
import org.apache.hadoop.mapred.LocalJobRunner;
import org.apache.hadoop.mapreduce.Job;
import org.apache.log4j.AppenderSkeleton;
import org.apache.log4j.Level;
import org.apache.log4j.Logger;
import org.apache.log4j.spi.LoggingEvent;

/**
 * Runs a job in Hadoop's local runner, and makes up for two gaps in it: it tells only its log why a
 * job failed, and it reports a job as over while its threads may still be writing files.
 */
final class LocalEngine {
  private static final long STRAGGLER_MILLIS = 5000;

  private LocalEngine() {}

  /** Runs the job, and returns the reason if it fails. */
  static Optional<Throwable> run(Job job, DoubleConsumer progress) throws InterruptedException {
    Logger log = Logger.getLogger(LocalJobRunner.class);
    if (!log.isEnabledFor(Level.WARN)) {
      log.setLevel(Level.WARN);
    }
    FailureListener failures = new FailureListener();
    log.addAppender(failures);
    // The runner's threads inherit the group of the thread that submits.
    ThreadGroup threads = new ThreadGroup("nline");
    FutureTask<Boolean> submission = new FutureTask<>(() -> Submission.run(job, progress));
    Thread submitter = new Thread(threads, submission, "nline job");
    submitter.start();
    boolean succeeded;
    try {
      succeeded = submission.get();
    } catch (ExecutionException e) {
      return Optional.of(Objects.requireNonNullElse(e.getCause(), e));
    } finally {
      submitter.interrupt();
      awaitEnd(threads);
      log.removeAppender(failures);
    }
    Throwable unknown = new IOException("the job failed");
    return succeeded
        ? Optional.empty()
        : Optional.of(failures.byJob.getOrDefault(job.getJobID().toString(), unknown));
  }

  private static void awaitEnd(ThreadGroup group) throws InterruptedException {
    long deadline = System.currentTimeMillis() + STRAGGLER_MILLIS;
    while (System.currentTimeMillis() < deadline) {
      Thread[] threads = new Thread[group.activeCount() + 8];
      Optional<Thread> busy =
          Arrays.stream(threads, 0, group.enumerate(threads)).filter(t -> !t.isDaemon()).findAny();
      if (busy.isEmpty()) {
        return;
      }
      busy.get().join(100);
    }
  }

  /** The runner logs a job's id as a warning, with the exception that ended it. */
  private static final class FailureListener extends AppenderSkeleton {
    private final Map<String, Throwable> byJob = new ConcurrentHashMap<>();

    @Override
    protected void append(LoggingEvent event) {
      if (event.getThrowableInformation() != null) {
        byJob.put(event.getRenderedMessage(), event.getThrowableInformation().getThrowable());
      }
    }

    @Override
    public boolean requiresLayout() {
      return false;
    }

    @Override
    public void close() {}
  }
}
