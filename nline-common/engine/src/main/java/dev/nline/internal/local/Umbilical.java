package dev.nline.internal.local;

import java.io.IOException;
import java.util.concurrent.CancellationException;
import org.apache.hadoop.mapred.AMFeedback;
import org.apache.hadoop.mapred.TaskAttemptID;
import org.apache.hadoop.mapred.TaskStatus;
import org.apache.hadoop.mapred.TaskUmbilicalProtocol;
import org.jspecify.annotations.Nullable;

/** The part of {@link TaskUmbilicalProtocol} that a task in this JVM calls. */
final class Umbilical {
  /** The task has passed one of Hadoop's limits, and must not be tried again. */
  static final class FatalException extends IOException {
    private static final long serialVersionUID = 1L;

    FatalException(String message) {
      super(message);
    }
  }

  private static final long INTERRUPT_EVERY_MILLIS = 50;

  private final Thread taskThread = Thread.currentThread();
  private volatile boolean isOpen = true;
  private volatile @Nullable String fatalError;
  volatile @Nullable TaskStatus status;

  public AMFeedback statusUpdate(TaskAttemptID id, @Nullable TaskStatus latest) {
    status = latest == null ? status : latest;
    AMFeedback feedback = new AMFeedback();
    feedback.setTaskFound(isOpen);
    return feedback;
  }

  public void commitPending(TaskAttemptID id, TaskStatus latest) {}

  public boolean canCommit(TaskAttemptID id) {
    if (fatalError != null) {
      throw new CancellationException();
    }
    return true;
  }

  public void done(TaskAttemptID id) {}

  /** Called by the task's reporting thread, which would end the JVM if this returned. */
  public synchronized void fatalError(TaskAttemptID id, String message, boolean failsJob)
      throws InterruptedException {
    fatalError = message.lines().findFirst().orElse(message);
    while (isOpen) {
      taskThread.interrupt();
      wait(INTERRUPT_EVERY_MILLIS);
    }
    Thread.currentThread().setUncaughtExceptionHandler((thread, thrown) -> {});
    throw new CancellationException();
  }

  /** Ends the reporting thread. A fatal error takes the place of whatever the task threw. */
  synchronized void close() throws FatalException {
    isOpen = false;
    String error = fatalError;
    if (error != null) {
      Thread.interrupted();
      throw new FatalException(error);
    }
  }
}
