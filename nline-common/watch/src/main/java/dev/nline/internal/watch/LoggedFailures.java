package dev.nline.internal.watch;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.mapred.LocalJobRunner;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.log4j.Level;
import org.apache.log4j.Logger;
import org.apache.log4j.spi.LoggingEvent;
import org.apache.log4j.varia.NullAppender;

/** Hadoop's local runner tells only its log why a job has failed: a warning with the job's id. */
final class LoggedFailures extends NullAppender {
  private static final LoggedFailures LISTENER = new LoggedFailures();
  private static final Map<String, CompletableFuture<Throwable>> BY_JOB = new ConcurrentHashMap<>();

  private LoggedFailures() {}

  static void listen() {
    Logger log = Logger.getLogger(LocalJobRunner.class);
    if (!log.isEnabledFor(Level.WARN)) {
      log.setLevel(Level.WARN);
      log.setAdditivity(false);
    }
    log.addAppender(LISTENER);
  }

  /** The warning comes just after the job has ended. */
  static Optional<Throwable> of(JobID id) {
    Throwable cause = entry(id.toString()).completeOnTimeout(null, 2, TimeUnit.SECONDS).join();
    BY_JOB.remove(id.toString());
    return Optional.ofNullable(cause);
  }

  @Override
  public synchronized void doAppend(LoggingEvent event) {
    if (event.getThrowableInformation() != null && event.getRenderedMessage().startsWith("job_")) {
      entry(event.getRenderedMessage()).complete(event.getThrowableInformation().getThrowable());
    }
  }

  private static CompletableFuture<Throwable> entry(String job) {
    return BY_JOB.computeIfAbsent(job, key -> new CompletableFuture<>());
  }
}
