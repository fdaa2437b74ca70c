package dev.nline.internal.output;

import dev.nline.internal.files.RunException;
import dev.nline.internal.split.Plan;
import dev.nline.internal.submit.Ending;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.mapreduce.JobContext;

/**
 * Where the output of one run goes, from the start of its tasks until it is published. {@link
 * PlainOutput} is all that most jobs need. A job that keeps its finished splits has another form,
 * in the module {@code nline-resume}.
 */
public interface RunOutput extends Closeable {
  /** The right of a run to write OUTPUT. Whatever can be refused early has been refused by then. */
  interface Claim {
    /** Readies the staging folder for the planned job. */
    RunOutput start(Plan plan, JobContext job) throws IOException, InterruptedException;
  }

  /** Returns what is known of the job's splits one by one. */
  KeptSplits keptSplits();

  /**
   * Turns what the job has staged into a result, or throws if some of that is missing.
   *
   * @param lost the tasks that Hadoop was allowed to lose
   */
  void complete(List<LostTask> lost, FinishingStep lastStep) throws IOException;

  /** Makes the result the OUTPUT. If that fails, the error says where the result is. */
  Published publish() throws IOException;

  /** Spares what a job wrote whose end is not known, and returns the error that says so. */
  RunException unproved(Ending.UnknownException cause) throws IOException;

  @Override
  default void close() throws IOException {}
}
