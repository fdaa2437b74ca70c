package dev.nline.internal.output;

import dev.nline.input.LineCounter;
import dev.nline.internal.commit.Receipt;
import dev.nline.internal.commit.ReceiptCommitter;
import dev.nline.internal.files.Folders;
import dev.nline.internal.files.RunException;
import dev.nline.internal.files.Storage;
import dev.nline.internal.settings.Settings;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;

/** The files that tasks have committed in a work folder, in this run and in earlier ones. */
public final class Draft {
  private final String outputName;
  private final WorkFolder work;
  private final FileSystem fs;
  private final Path fingerprintFile;
  private boolean hasReceipts;
  private boolean keepsSplits;
  private boolean isComplete;

  public Draft(String outputName, WorkFolder work) {
    this.outputName = outputName;
    this.work = work;
    fs = work.fileSystem();
    fingerprintFile = work.file("fingerprint");
  }

  /** Makes a job write here. */
  public void receive(JobContext job) {
    job.getConfiguration().set(FileOutputFormat.OUTDIR, Settings.literal(work.jobOutput()));
  }

  /** Gives a job the committer that keeps work, unless it has one of its own. */
  public boolean useReceipts(JobContext job) throws IOException, InterruptedException {
    hasReceipts = ReceiptCommitter.install(job);
    return hasReceipts;
  }

  /** Says whether an earlier run has left finished splits. */
  public boolean hasKeptWork() throws IOException {
    return !keptReceipts().isEmpty();
  }

  /** Starts with nothing, and keeps nothing after a failure. */
  public void startAfresh() throws IOException {
    work.setKept(false);
    for (Path path : List.of(fingerprintFile, work.receipts(), work.result())) {
      fs.delete(path, true);
    }
    fs.mkdirs(work.result());
  }

  /**
   * Starts a run whose finished splits are kept after a failure, and returns the splits that are
   * finished already. A run that does not resume does all again, but loses none before it has.
   */
  public SortedMap<String, Receipt> startKeeping(
      Fingerprint now, boolean resumes, boolean allowsRejected) throws IOException {
    SortedMap<String, Receipt> kept = keptReceipts();
    boolean fits = !kept.isEmpty() && fits(now, resumes);
    if (!fits) {
      startAfresh();
      Storage.writeWhole(fs, fingerprintFile, now.toBytes());
    }
    keepsSplits = true;
    work.setKept(true);
    SortedMap<String, Receipt> finished = resumes && fits ? kept : new TreeMap<>();
    Map<String, Long> found = Folders.filesUnder(fs, work.result());
    finished
        .values()
        .removeIf(
            receipt ->
                !receipt.isMetBy(found)
                    || (!allowsRejected && receipt.count(LineCounter.REJECTED_LINES) > 0));
    return finished;
  }

  /** Takes the end of a run that failed, and returns how many finished splits are kept. */
  public int abandon() throws IOException {
    int kept = keptReceipts().size();
    if (!isComplete) {
      work.setKept(kept > 0);
    }
    return keepsSplits && fs.exists(work.result()) ? kept : 0;
  }

  /**
   * Checks that the result is all that the job's tasks committed, and nothing else.
   *
   * @param tasks how many tasks had to write a part of it
   */
  public void complete(int tasks, JobContext job) throws IOException {
    SortedMap<String, Receipt> receipts = hasReceipts ? receipts() : new TreeMap<>();
    Map<String, Long> found = Folders.filesUnder(fs, work.result());
    if ((hasReceipts ? receipts.size() < tasks : lacksFiles(tasks, job))
        || !receipts.values().stream().allMatch(receipt -> receipt.isMetBy(found))) {
      throw RunException.about(
          outputName,
          "files of the result were removed or changed while the job ran, so it was not written\nRun the job again");
    }
    receipts.values().forEach(receipt -> found.keySet().removeAll(receipt.files().keySet()));
    for (String stray : found.keySet()) {
      fs.delete(Storage.child(work.result(), stray), false);
    }
    // What is left in Hadoop's folder is _SUCCESS, and what the job's own code put there.
    if (!hasReceipts && fs.exists(work.jobOutput())) {
      fs.delete(work.result(), true);
      Storage.move(fs, work.jobOutput(), work.result());
    }
    for (String file : Folders.filesUnder(fs, work.jobOutput()).keySet()) {
      Folders.moveFile(
          fs, Storage.child(work.jobOutput(), file), Storage.child(work.result(), file));
    }
    ResultFiles.record(fs, work.result());
    isComplete = true;
  }

  /** Hadoop's own formats write a file for each task, also an empty one. */
  private boolean lacksFiles(int tasks, JobContext job) throws IOException {
    Class<?> format =
        job.getConfiguration()
            .getClass(MRJobConfig.OUTPUT_FORMAT_CLASS_ATTR, TextOutputFormat.class);
    boolean writesFiles =
        FileOutputFormat.class.isAssignableFrom(format)
            && format.getName().startsWith("org.apache.hadoop.")
            && job.getConfiguration().get("mapred.output.format.class") == null;
    return writesFiles
        && Folders.filesUnder(fs, work.jobOutput()).keySet().stream()
                .filter(file -> !Storage.isHidden(file))
                .count()
            < tasks;
  }

  private boolean fits(Fingerprint now, boolean resumes) throws IOException {
    Fingerprint earlier = Fingerprint.read(Storage.readWhole(fs, fingerprintFile));
    Optional<String> change =
        earlier.hasKnownFormat()
            ? now.changeSince(earlier)
            : Optional.of("its format is that of a later version of nline");
    if (change.isPresent() && resumes) {
      throw RunException.about(
          outputName,
          "the kept work cannot be used: "
              + change.get()
              + "\nRun as before, or start afresh without --resume");
    }
    return change.isEmpty();
  }

  /** Only work that has a fingerprint can be used again. */
  private SortedMap<String, Receipt> keptReceipts() throws IOException {
    return fs.exists(fingerprintFile) ? receipts() : new TreeMap<>();
  }

  private SortedMap<String, Receipt> receipts() throws IOException {
    return Receipt.readAll(fs, work.receipts());
  }
}
