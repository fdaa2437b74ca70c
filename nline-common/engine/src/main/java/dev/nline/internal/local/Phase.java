package dev.nline.internal.local;

import dev.nline.internal.submit.UserThreads;
import java.io.IOException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs numbered tasks in order, several at once. After a failure it starts no more, and reports the
 * failure with the lowest number, so that the input's first bad line is the one that is named.
 * Ending a task needs no memory, since it may have failed for lack of it.
 */
final class Phase {
  interface Work {
    /** Runs a task, and tells {@code watcher} how to read its progress. */
    void run(int number, Consumer<DoubleSupplier> watcher) throws IOException;
  }

  private static final int NONE = Integer.MAX_VALUE;

  /** One thread, and the task that it is running. */
  private static final class Slot {
    volatile @Nullable DoubleSupplier progress;
    int task = NONE;
  }

  private final Slot[] slots;
  private final boolean letsTasksFinish;
  private @Nullable Throwable firstFailure;
  private int firstFailed = NONE;
  private int tasks = -1;
  private int started;
  private int finished;
  private boolean cancelled;

  /** Unless {@code letsTasksFinish}, a failure also stops the later tasks that are running. */
  Phase(int threads, boolean letsTasksFinish) {
    slots = Stream.generate(Slot::new).limit(Math.max(1, threads)).toArray(Slot[]::new);
    this.letsTasksFinish = letsTasksFinish;
  }

  void run(int count, Work work) throws IOException, InterruptedException {
    synchronized (this) {
      tasks = count;
    }
    ExecutorService pool = UserThreads.pool(slots.length, "nline task");
    try {
      Stream.of(slots).limit(count).forEach(slot -> pool.execute(() -> takeTasks(slot, work)));
      awaitEnd();
    } finally {
      UserThreads.stop(pool);
    }
  }

  synchronized void cancel() {
    cancelled = true;
    notifyAll();
  }

  synchronized float progress() {
    double done =
        finished
            + Stream.of(slots)
                .flatMap(slot -> Stream.ofNullable(slot.progress))
                .mapToDouble(DoubleSupplier::getAsDouble)
                .sum();
    return tasks < 0 ? 0 : tasks == 0 ? 1 : (float) (done / tasks);
  }

  private synchronized void awaitEnd() throws IOException, InterruptedException {
    while (!cancelled && !isOver()) {
      wait();
    }
    if (cancelled) {
      throw new CancellationException();
    }
    if (firstFailure != null) {
      throw new IOException("a task failed", firstFailure);
    }
  }

  private boolean isOver() {
    if (firstFailure == null) {
      return finished == tasks;
    }
    for (Slot slot : slots) {
      if (slot.task < (letsTasksFinish ? NONE : firstFailed)) {
        return false;
      }
    }
    return true;
  }

  private void takeTasks(Slot slot, Work work) {
    for (int number; (number = take(slot)) != NONE; ) {
      try {
        work.run(number, progress -> slot.progress = progress);
        end(slot, null);
      } catch (Throwable e) {
        end(slot, e);
      }
    }
  }

  private synchronized int take(Slot slot) {
    Thread.interrupted(); // an earlier task's own code may have left this set
    slot.task = cancelled || firstFailure != null || started == tasks ? NONE : started++;
    return slot.task;
  }

  private synchronized void end(Slot slot, @Nullable Throwable failure) {
    if (failure == null) {
      finished++;
    } else if (slot.task < firstFailed) {
      firstFailed = slot.task;
      firstFailure = failure;
    }
    slot.task = NONE;
    slot.progress = null;
    if (isOver()) {
      notifyAll();
    }
  }
}
