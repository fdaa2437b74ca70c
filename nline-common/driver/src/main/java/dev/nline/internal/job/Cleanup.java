package dev.nline.internal.job;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;

/** Steps to take at a run's end, last one first, even if some fail or the user interrupts. */
public final class Cleanup implements Closeable {
  private final Deque<Closeable> steps = new ArrayDeque<>();

  /** Makes an empty list. */
  public Cleanup() {}

  /** Adds a step. It must do no harm if it is taken twice. */
  public void add(Closeable step) {
    steps.push(step);
  }

  @Override
  public void close() throws IOException {
    IOException failure = null;
    while (!steps.isEmpty()) {
      try {
        Thread.interrupted();
        takeWithRetry(steps.pop());
      } catch (IOException | RuntimeException e) {
        failure = failure == null ? new IOException("cleaning up failed", e) : failure;
      }
    }
    if (failure != null) {
      throw failure;
    }
  }

  /** Hadoop's remote calls give up when their thread is interrupted. */
  private static void takeWithRetry(Closeable step) throws IOException {
    try {
      step.close();
    } catch (IOException maybeInterrupted) {
      Thread.interrupted();
      step.close();
    }
  }
}
