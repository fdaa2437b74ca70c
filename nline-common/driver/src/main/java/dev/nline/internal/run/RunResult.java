package dev.nline.internal.run;

import dev.nline.internal.task.TaskNote;
import dev.nline.internal.watch.JobRecord;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/**
 * What a run did that published a result.
 *
 * @param jobs one job, or those of a chain
 * @param output the folder that holds the result
 * @param reusedSplits how many splits an earlier run had finished for it
 * @param droppedSplits how many others that run had finished
 * @param failures the tasks that failed in a run that kept going
 * @param howToGoOn how to run only those, if that can be done
 */
public record RunResult(
    List<JobRecord> jobs,
    Path output,
    int reusedSplits,
    int droppedSplits,
    List<TaskNote> failures,
    Optional<String> howToGoOn) {
  public JobRecord first() {
    return jobs.get(0);
  }

  public JobRecord last() {
    return jobs.get(jobs.size() - 1);
  }
}
