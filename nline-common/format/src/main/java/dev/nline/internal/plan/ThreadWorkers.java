package dev.nline.internal.plan;

import dev.nline.internal.submit.UserThreads;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.hadoop.conf.Configuration;

/** Runs planning tasks in this process: a thread per core, as far as the heap allows. */
final class ThreadWorkers implements Workers {
  /** Enough for a decoder with a large dictionary. */
  private static final long HEAP_PER_THREAD = 100 << 20;

  private final Configuration conf;

  ThreadWorkers(Configuration conf) {
    this.conf = conf;
  }

  /** Returns the memory that each thread's decoder may take while the others run too. */
  static long memoryPerDecoder() {
    return Runtime.getRuntime().maxMemory() / 4 / threads();
  }

  private static int threads() {
    Runtime runtime = Runtime.getRuntime();
    return (int)
        Math.max(1, Math.min(runtime.availableProcessors(), runtime.maxMemory() / HEAP_PER_THREAD));
  }

  /** One step of planning that always runs in this process. */
  interface Step<T, R> {
    R apply(T item) throws IOException;
  }

  /**
   * Takes a step for the items that need it, side by side. For the others the result is {@code
   * otherwise}'s.
   */
  static <T, R> List<R> map(
      List<T> items, Predicate<T> needsStep, Step<T, R> step, Function<T, R> otherwise)
      throws IOException {
    List<R> results = new ArrayList<>();
    try (Results<R> done = run(items.stream().filter(needsStep).toList(), step)) {
      for (T item : items) {
        results.add(needsStep.test(item) ? done.next() : otherwise.apply(item));
      }
    }
    return results;
  }

  @Override
  public <R extends Serializable> Results<R> start(List<? extends PlanTask<R>> tasks)
      throws IOException {
    return run(tasks, task -> task.run(conf, () -> {}));
  }

  private static <T, R> Results<R> run(List<T> items, Step<T, R> step) throws IOException {
    ExecutorService pool = UserThreads.pool(threads(), "nline planner");
    Deque<Future<R>> pending = new ArrayDeque<>();
    items.forEach(item -> pending.add(pool.submit(() -> step.apply(item))));
    return new Results<>() {
      @Override
      public R next() throws IOException {
        return UserThreads.await(pending.remove());
      }

      @Override
      public void close() {
        UserThreads.stop(pool);
      }
    };
  }
}
