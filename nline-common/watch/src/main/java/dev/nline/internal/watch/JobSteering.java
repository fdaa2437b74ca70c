package dev.nline.internal.watch;

import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/**
 * What the user has asked the kit to do to a program's jobs, as with {@code --overwrite}. Unlike
 * watching, this does change a job, and it may refuse one. The settings that it is given are the
 * job's own.
 */
public interface JobSteering {
  JobSteering NONE = new JobSteering() {};

  /** Hadoop is about to choose the job's framework. This may be called several times. */
  default void connecting(Configuration conf) {}

  /** Hadoop is about to check the job's output folder, and then to submit the job. */
  default Submission submitting(Configuration conf) throws IOException {
    return Submission.NONE;
  }

  /**
   * Hadoop has cut the input. Takes the number of each map task's split, in the order of the input.
   */
  default void planned(Configuration conf, List<Integer> splitOfTask) {}

  /** The kit has refused the job that was being submitted. Its program may hide this reason. */
  default void refused(IOException reason) {}
}
