package dev.nline.input;

import java.io.IOException;
import java.util.function.DoubleConsumer;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.TaskCompletionEvent;

/** Runs a job to its end. Unlike {@link Job#waitForCompletion}, it answers to an interrupt. */
public final class Submission {
  private static final int LOCAL_POLL_MILLIS = 5;
  private static final int CLUSTER_POLL_MILLIS = 250;
  private static final double MAP_SHARE = 0.9;

  private Submission() {}

  /** Submits the job and says whether it succeeded. If this thread gives up, the job is killed. */
  public static boolean run(Job job, DoubleConsumer progress)
      throws IOException, InterruptedException {
    try {
      job.submit();
    } catch (ClassNotFoundException e) {
      throw new IOException(e);
    }
    boolean local = Storage.runsLocally(job.getConfiguration());
    double mapShare = job.getNumReduceTasks() == 0 ? 1 : MAP_SHARE;
    try {
      JobStatus status;
      while (!(status = job.getStatus()).isJobComplete()) {
        progress.accept(
            mapShare * status.getMapProgress() + (1 - mapShare) * status.getReduceProgress());
        Thread.sleep(local ? LOCAL_POLL_MILLIS : CLUSTER_POLL_MILLIS);
      }
      return status.getState() == JobStatus.State.SUCCEEDED;
    } catch (IOException | InterruptedException | RuntimeException e) {
      Thread.interrupted(); // or the call that kills the job would be cut short too
      try {
        job.killJob();
      } catch (IOException | RuntimeException failedToKill) {
        e.addSuppressed(failedToKill);
      }
      throw e;
    }
  }

  /**
   * Returns what YARN knows of a failure: a failed task's error if there is one, with its trace.
   */
  public static String whyFailed(Job job) throws IOException, InterruptedException {
    String why = job.getStatus().getFailureInfo();
    int seen = 0;
    for (TaskCompletionEvent[] events;
        (events = job.getTaskCompletionEvents(seen, 1000)).length > 0;
        seen += events.length) {
      for (TaskCompletionEvent event : events) {
        if (event.getStatus() == TaskCompletionEvent.Status.FAILED
            || event.getStatus() == TaskCompletionEvent.Status.TIPFAILED) {
          String errors = String.join("\n", job.getTaskDiagnostics(event.getTaskAttemptId()));
          why = errors.isBlank() ? why : errors;
        }
      }
    }
    return why == null || why.isBlank() ? "the job was " + job.getJobState() : why.strip();
  }
}
