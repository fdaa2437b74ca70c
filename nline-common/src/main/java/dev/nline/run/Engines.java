package dev.nline.run;

import dev.nline.input.Storage;
import dev.nline.input.Submission;
import java.io.IOException;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import org.apache.hadoop.mapreduce.Job;

/** Runs a job on whichever engine its configuration names. */
public final class Engines {
  private Engines() {}

  /** Runs the job to its end, and returns the reason if it fails, at submission or later. */
  public static Optional<Throwable> run(Job job, DoubleConsumer progress)
      throws InterruptedException {
    if (Storage.runsLocally(job.getConfiguration())) {
      return LocalEngine.run(job, progress);
    }
    try {
      return Submission.run(job, progress)
          ? Optional.empty()
          : Optional.of(new IOException(Submission.whyFailed(job)));
    } catch (IOException e) {
      return Optional.of(e);
    }
  }
}
