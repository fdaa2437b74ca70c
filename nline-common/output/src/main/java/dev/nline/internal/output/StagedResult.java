package dev.nline.internal.output;

import dev.nline.internal.disk.Folders;
import dev.nline.internal.files.RunException;
import dev.nline.internal.files.Storage;
import dev.nline.text.Printable;
import java.io.IOException;
import java.util.List;
import org.apache.commons.lang3.function.FailableRunnable;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;

/** The steps that each {@link RunOutput} takes to turn what a job has staged into a result. */
public final class StagedResult {
  private final OutputFolder folder;
  private final Staging staging;
  private final FileSystem fs;

  public StagedResult(OutputFolder folder) {
    this.folder = folder;
    staging = folder.staging();
    fs = staging.fileSystem();
  }

  /** A run in which no split has finished must not replace an earlier result. */
  public void requireSomeSplit(List<LostTask> lost, boolean someHasFinished) throws RunException {
    if (!lost.isEmpty() && !someHasFinished) {
      RunException first = lost.get(0).error();
      throw new RunException(
          "every split failed, so nothing was written\n" + first.getMessage(), first);
    }
  }

  /**
   * Moves all that lies under the job's output path into the result. A result that lacks some tasks
   * gets no {@code _SUCCESS}.
   */
  public void takeJobOutput(boolean isWhole) throws IOException {
    Path from = staging.jobOutput();
    if (!isWhole) {
      fs.delete(new Path(from, FileOutputCommitter.SUCCEEDED_FILE_NAME), false);
      fs.delete(new Path(from, FileOutputCommitter.PENDING_DIR_NAME), true);
    }
    if (fs.exists(from) && Storage.namesIfAny(fs, staging.result()).isEmpty()) {
      fs.delete(staging.result(), true);
      Storage.move(fs, from, staging.result());
    }
    for (String file : Folders.filesUnder(fs, from).keySet()) {
      Folders.moveFile(fs, Storage.child(from, file), Storage.child(staging.result(), file));
    }
  }

  public RunException filesWereRemoved() {
    return folder.refused(
        "files of the result were removed or changed while the job ran, so it was not written\nRun the job again");
  }

  /** If the publishing fails, the result is kept, and the error says where. */
  void publishOrSpare(FailableRunnable<RunException> publishing) throws IOException {
    try {
      publishing.run();
    } catch (RunException e) {
      throw new RunException(e.getMessage() + spare(staging.result()), e);
    }
  }

  /** Moves what may be a whole result out of the next run's way. Returns a line that says where. */
  String spare(Path written) throws IOException {
    return Folders.filesUnder(fs, written).keySet().stream().allMatch(ResultNames::isBookkeeping)
        ? "\nThe job wrote no file to the folder that it was given"
        : "\nWhat the job wrote to the folder that it was given was kept in "
            + Printable.escape(Storage.shown(staging.setAside(written)));
  }
}
