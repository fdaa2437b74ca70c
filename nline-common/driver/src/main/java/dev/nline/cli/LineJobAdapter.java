package dev.nline.cli;

import dev.nline.internal.command.JobDefinition;
import dev.nline.internal.job.WrongUsageException;
import dev.nline.run.JobStep;
import dev.nline.run.Outcome;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.mapreduce.Job;

/** Lets the driver call the protected methods of a {@link LineJob}. */
record LineJobAdapter(LineJob command) implements JobDefinition {
  @Override
  public void define(Job job) throws IOException {
    take(command::define, job);
  }

  @Override
  public List<JobStep> nextJobs() {
    try {
      return command.nextJobs().stream().<JobStep>map(step -> job -> take(step, job)).toList();
    } catch (UsageException e) {
      throw new WrongUsageException(e);
    }
  }

  @Override
  public String describe(Outcome outcome) {
    return command.describe(outcome);
  }

  private static void take(JobStep step, Job job) throws IOException {
    try {
      step.define(job);
    } catch (UsageException e) {
      throw new WrongUsageException(e);
    }
  }
}
