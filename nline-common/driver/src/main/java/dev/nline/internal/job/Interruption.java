package dev.nline.internal.job;

import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.util.ShutdownHookManager;

/** Turns Ctrl-C and SIGTERM into an interrupt, and lets the run clean up before the JVM stops. */
public final class Interruption implements AutoCloseable {
  /** Ahead of Hadoop's own hooks, which close the file systems. */
  private static final int PRIORITY = 1000;

  private static final long CLEANUP_SECONDS = 120;

  private final CountDownLatch finished = new CountDownLatch(1);

  /** Watches over the current thread until this is closed. */
  public Interruption() {
    Thread runner = Thread.currentThread();
    ShutdownHookManager.get()
        .addShutdownHook(() -> stop(runner), PRIORITY, CLEANUP_SECONDS, TimeUnit.SECONDS);
  }

  /** Says whether the JVM has been told to stop. */
  public static boolean hasHappened() {
    return ShutdownHookManager.get().isShutdownInProgress();
  }

  /** Stops a run whose interrupt Hadoop has swallowed, as it does in places. */
  public static void check() {
    if (hasHappened()) {
      throw new CancellationException("interrupted");
    }
  }

  @Override
  public void close() {
    finished.countDown();
  }

  private void stop(Thread runner) {
    // Some of Hadoop's threads throw when they are stopped while the JVM is stopping.
    Thread.setDefaultUncaughtExceptionHandler((thread, thrown) -> {});
    runner.interrupt();
    try {
      finished.await();
    } catch (InterruptedException outOfTime) {
      Thread.currentThread().interrupt();
    }
  }
}
