package dev.nline.internal.output;

import dev.nline.input.BadLines;
import dev.nline.input.LineCounter;
import dev.nline.internal.commit.Receipt;
import dev.nline.internal.commit.ReceiptCommitter;
import dev.nline.internal.files.Folders;
import dev.nline.internal.files.RunException;
import dev.nline.internal.files.Storage;
import dev.nline.internal.settings.Settings;
import dev.nline.internal.split.Plan;
import dev.nline.text.Printable;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;

/** The files that tasks have committed in a work folder, in this run and in earlier ones. */
public final class Draft implements Closeable {
  public static final String KEEP_FINISHED_SPLITS = "nline.keep.finished.splits";

  private final Consumer<String> remarks;
  private int splits;
  private final String outputName;
  private final Staging work;
  private final FileSystem fs;
  private final Path fingerprintFile;
  private boolean hasReceipts;
  private boolean keepsSplits;
  private boolean isComplete;

  public Draft(String outputName, Staging work, Consumer<String> remarks) {
    this.remarks = remarks;
    this.outputName = outputName;
    this.work = work;
    fs = work.fileSystem();
    fingerprintFile = work.file("fingerprint");
  }

  /** Returns the splits that need not run again. */
  public SortedMap<String, Receipt> start(
      JobContext job, Plan plan, Map<String, String> settings, boolean resumes)
      throws IOException, InterruptedException {
    Configuration conf = job.getConfiguration();
    splits = plan.tasks();
    boolean wantsToKeep =
        resumes || conf.getBoolean(KEEP_FINISHED_SPLITS, false) || !keptReceipts().isEmpty();
    hasReceipts =
        wantsToKeep
            && job.getNumReduceTasks() == 0
            && plan.otherSplits() == 0
            && ReceiptCommitter.install(job);
    if (hasReceipts) {
      return startKeeping(
          Fingerprint.of(plan, settings, conf), resumes, Settings.badLines(conf) == BadLines.SKIP);
    }
    if (resumes) {
      throw new RunException(
          "--resume needs ExactNLineInputFormat, and output to files with no committer of the job's own");
    }
    startAfresh();
    return new TreeMap<>();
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

  /** Takes the end of a run, and says how many finished splits are kept if it failed. */
  @Override
  public void close() throws IOException {
    if (isComplete) {
      return;
    }
    int kept = keptReceipts().size();
    work.setKept(kept > 0);
    if (keepsSplits && kept > 0) {
      remarks.accept(
          "%s of %s finished and kept. To run only the others, give the same command with --resume"
              .formatted(
                  Printable.number(kept),
                  Printable.count(splits, "split") + (kept == 1 ? " is" : " are")));
    }
  }

  /** Checks that the result is all that the job's tasks committed, and nothing else. */
  public void complete(JobContext job) throws IOException {
    int reducers = job.getNumReduceTasks();
    boolean mayLoseTasks =
        job.getConfiguration()
                .getInt(
                    reducers == 0
                        ? MRJobConfig.MAP_FAILURES_MAX_PERCENT
                        : MRJobConfig.REDUCE_FAILURES_MAXPERCENT,
                    0)
            > 0;
    int tasks = mayLoseTasks ? 0 : reducers == 0 ? splits : reducers;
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
