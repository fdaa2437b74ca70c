package dev.nline.internal.submit;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.security.PrivilegedAction;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/** Threads that act as the user who made them. From JDK 24 on, a plain thread does not. */
public final class UserThreads {
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  private UserThreads() {}

  /** Ends a long piece of work whose thread has been told to stop. */
  public static void requireNoInterrupt() throws InterruptedIOException {
    if (Thread.currentThread().isInterrupted()) {
      throw new InterruptedIOException("interrupted");
    }
  }

  public static ExecutorService pool(int threads, String name) throws IOException {
    UserGroupInformation user = UserGroupInformation.getCurrentUser();
    return Executors.newFixedThreadPool(
        threads,
        work -> {
          PrivilegedAction<@Nullable Void> asUser =
              () -> {
                work.run();
                return null;
              };
          return new Thread(() -> user.doAs(asUser), name);
        });
  }

  /** Waits for a result, or throws what its thread has thrown. */
  public static <T> T await(Future<T> result) throws IOException {
    try {
      return result.get();
    } catch (InterruptedException e) {
      throw (IOException) new InterruptedIOException("interrupted").initCause(e);
    } catch (ExecutionException e) {
      return ExceptionUtils.rethrow(requireNonNull(e.getCause()));
    }
  }

  /**
   * Interrupts the threads and waits for them, even if this thread is interrupted: they may be
   * writing to a folder that is about to be deleted.
   */
  public static void stop(ExecutorService pool) {
    boolean interrupted = false;
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (!pool.isTerminated() && System.nanoTime() - deadline < 0) {
      pool.shutdownNow(); // again and again, since Hadoop swallows some interrupts
      try {
        pool.awaitTermination(50, TimeUnit.MILLISECONDS);
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
