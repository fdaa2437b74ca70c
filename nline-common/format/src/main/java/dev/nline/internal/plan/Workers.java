package dev.nline.internal.plan;

import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;

/** Somewhere to run planning tasks side by side. */
public interface Workers {
  /** Starts the tasks. */
  <R extends Serializable> Results<R> start(List<? extends PlanTask<R>> tasks) throws IOException;

  /** The tasks' results, in the tasks' order. Closing it stops those that are still running. */
  interface Results<R> extends Closeable {
    /** Returns the next task's result, or throws what that task threw. */
    R next() throws IOException;

    @Override
    default void close() throws IOException {}
  }
}
