package dev.nline.internal.report;

import dev.nline.internal.watch.JobRecord;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a run did that has published a result.
 *
 * @param jobs one job, or those of a chain
 * @param outputName OUTPUT as it was typed; null if the rows went to standard output
 * @param description the job's own words on what it wrote
 * @param facts what was taken over from an earlier run, by label
 * @param warnings what the user should know about that, by label
 * @param howToGoOn how to run only the splits that failed, if that can be done
 */
public record RunResult(
    String jobName,
    Duration elapsed,
    List<JobRecord> jobs,
    @Nullable String outputName,
    String description,
    ResultPreview preview,
    Map<String, String> facts,
    Map<String, String> warnings,
    Optional<String> howToGoOn) {
  JobRecord first() {
    return jobs.get(0);
  }

  JobRecord last() {
    return jobs.get(jobs.size() - 1);
  }
}
