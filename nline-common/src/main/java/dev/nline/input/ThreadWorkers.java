package dev.nline.input;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;

/** Runs planning tasks in this process, a thread a core. */
final class ThreadWorkers implements Workers {
  private final Configuration conf;

  ThreadWorkers(Configuration conf) {
    this.conf = conf;
  }

  @Override
  public <R extends Serializable> Results<R> start(List<? extends PlanTask<R>> tasks) {
    ExecutorService pool = Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
    Deque<Future<R>> pending = new ArrayDeque<>();
    for (PlanTask<R> task : tasks) {
      pending.add(pool.submit(() -> task.run(conf, () -> {})));
    }
    return new Results<>() {
      @Override
      public R next() throws IOException {
        try {
          return pending.remove().get();
        } catch (InterruptedException e) {
          throw new InterruptedIOException("interrupted");
        } catch (ExecutionException e) {
          throw e.getCause() instanceof IOException io ? io : new IOException(e.getCause());
        }
      }

      @Override
      public void close() throws IOException {
        pool.shutdownNow();
        try {
          // A task may be writing to scratch space that is about to be deleted.
          pool.awaitTermination(10, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
          throw new InterruptedIOException("interrupted");
        }
      }
    };
  }
}
