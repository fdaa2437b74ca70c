package dev.nline.internal.job;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.hadoop.util.Daemon;

/** Reads and writes of the standard streams, which do not answer to an interrupt themselves. */
public final class Blocking {
  /** How long a write may still take once the JVM has been told to stop. */
  private static final long GRACE_MILLIS = 500;

  private static final ExecutorService THREADS = Executors.newCachedThreadPool(Daemon::new);

  private Blocking() {}

  /** Makes the call in another thread, and gives up on it soon after Ctrl-C or SIGTERM. */
  public static <T> T call(Callable<T> call) throws IOException {
    Future<T> result = THREADS.submit(call);
    boolean interrupted = false;
    try {
      while (true) {
        try {
          return result.get(GRACE_MILLIS, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
          interrupted = true;
        } catch (TimeoutException e) {
          if (interrupted || Interruption.hasHappened()) {
            throw new InterruptedIOException("interrupted");
          }
        } catch (ExecutionException e) {
          throw e.getCause() instanceof IOException io ? io : new IOException(e.getCause());
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
