package dev.nline.internal.submit;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.exceptions.YarnException;

/**
 * Asks the resource manager how a job ended. MapReduce's own client cannot be trusted once the
 * application master is gone: with no history server, it calls a failed job a success.
 */
final class YarnReport {
  private YarnReport() {}

  /** Returns nothing while the job is still running. */
  static Optional<Ending> endOf(Job job) throws IOException {
    JobID id = job.getJobID();
    try (YarnClient yarn = YarnClient.createYarnClient()) {
      yarn.init(job.getConfiguration());
      yarn.start();
      ApplicationReport report =
          yarn.getApplicationReport(
              ApplicationId.newInstance(Long.parseLong(id.getJtIdentifier()), id.getId()));
      FinalApplicationStatus status = report.getFinalApplicationStatus();
      String account = requireNonNullElse(report.getDiagnostics(), "").strip();
      return switch (report.getYarnApplicationState()) {
        case FINISHED, FAILED, KILLED ->
            Optional.of(
                new Ending(
                    status == FinalApplicationStatus.SUCCEEDED,
                    account.isEmpty() ? "the job was " + status : account,
                    null));
        default -> Optional.empty();
      };
    } catch (YarnException e) {
      throw new IOException(e);
    }
  }
}
