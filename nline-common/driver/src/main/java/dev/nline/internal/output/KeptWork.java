package dev.nline.internal.output;

import dev.nline.input.BadLines;
import dev.nline.input.InputSettings;
import dev.nline.internal.commit.KeepingCommitter;
import dev.nline.internal.commit.Manifest;
import dev.nline.internal.files.Folders;
import dev.nline.internal.files.RunException;
import dev.nline.internal.files.Storage;
import dev.nline.internal.output.Request.Start;
import dev.nline.internal.process.CommandFiles;
import dev.nline.internal.process.SplitNumberUse;
import dev.nline.internal.settings.Settings;
import dev.nline.internal.split.Plan;
import dev.nline.internal.submit.Ending;
import dev.nline.internal.task.JobClasses;
import dev.nline.internal.task.TaskNote;
import dev.nline.mapreduce.TextSetting;
import dev.nline.text.Printable;
import java.io.Closeable;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.JobContext;
import org.jspecify.annotations.Nullable;

/**
 * Carries out a run's {@link Decision}: before its tasks start, and when its result is published.
 */
public final class KeptWork implements Closeable {
  /**
   * Whether a job keeps its finished splits also without {@code --resume} or {@code --keep-going}.
   */
  public static final String KEEP_FINISHED_SPLITS = "nline.keep.finished.splits";

  private final OutputFolder output;
  private final Staging staging;
  private final FileSystem fs;
  private final StagedSplits splits;
  private final EarlierRuns earlier;
  private final Request request;
  private final Map<String, String> settings;
  private final Consumer<String> warnings;
  private Stored stored;
  private Wanted wanted;
  private Decision.Go decision;

  /** What is stored with the splits of this run; null unless it has started, and keeps them. */
  private @Nullable WorkFile record;

  private boolean isPublished;

  /**
   * Refuses all that can be refused before any input is read.
   *
   * @param settings those that the user and the job have made, before the driver added its own
   */
  public KeptWork(
      OutputFolder output,
      Request request,
      Map<String, String> settings,
      Configuration conf,
      Consumer<String> warnings)
      throws IOException {
    this.output = output;
    this.request = request;
    this.settings = settings;
    this.warnings = warnings;
    staging = output.staging();
    fs = staging.fileSystem();
    splits = new StagedSplits(staging);
    earlier = new EarlierRuns(output, splits);
    wanted =
        Wanted.unplanned(Fingerprint.of(settings, Settings.linesPerSplit(conf), output.name()));
    stored = earlier.read(wanted.fingerprint(), settings);
    decision = decide(stored, wanted, request, output);
    if (stored.output().isPresent()) {
      output.requireRightToReplace(stored.output().get());
    }
    // With more lines or other cores, auto would choose another N. Only auto packs files, though.
    if (Settings.linesPerSplit(conf).isEmpty()
        && !conf.getBoolean(InputSettings.PACK_FILES, false)) {
      decision
          .from()
          .ifPresent(
              work ->
                  conf.setLong(
                      InputSettings.LINES_PER_SPLIT,
                      work.fingerprint().linesPerSplit().orElseThrow()));
    }
  }

  private static Decision.Go decide(
      Stored stored, Wanted wanted, Request request, OutputFolder output) throws RunException {
    Decision answer = Decision.of(stored, wanted, request);
    if (answer instanceof Decision.Refusal refusal) {
      throw output.refused(new Advice(stored, wanted).explain(refusal, request));
    }
    return (Decision.Go) answer;
  }

  /** Marks the splits that need not run again, and deletes the earlier work that is of no use. */
  public void start(Plan plan, JobContext job, boolean keepsGoing)
      throws IOException, InterruptedException {
    Configuration conf = job.getConfiguration();
    boolean mustKeep = request.start() == Start.RESUME || keepsGoing;
    boolean keeps =
        (mustKeep || conf.getBoolean(KEEP_FINISHED_SPLITS, false))
            && job.getNumReduceTasks() == 0
            && plan.others().isEmpty()
            && KeepingCommitter.install(conf);
    if (mustKeep && !keeps) {
      throw new RunException(
          "--resume and --keep-going need ExactNLineInputFormat, and output to files with no committer of the job's own");
    }
    if (keeps) {
      decideOnSplits(plan, job);
      staging.deleteLastJobsFiles();
      keepReusedSplits(plan, conf);
      decision.reused().keySet().forEach(split -> plan.splits().get(split).markFinished());
    } else {
      staging.deleteLastJobsFiles();
      splits.clear();
    }
  }

  private void decideOnSplits(Plan plan, JobContext job) throws IOException {
    Configuration conf = job.getConfiguration();
    Fingerprint now = wanted.fingerprint().with(plan, output.name(), conf);
    stored = earlier.withKeysFor(stored, now, plan, conf);
    boolean isCommand = JobClasses.runsCommand(conf);
    // A Java mapper has its task's id.
    boolean seesSplitNumber =
        !isCommand
            || SplitNumberUse.isPossible(
                new TextSetting(CommandFiles.COMMAND).get(job).orElseThrow(),
                Settings.runsLocally(conf));
    wanted =
        new Wanted(
            now,
            true,
            SplitKey.hashesText(plan),
            !isCommand,
            seesSplitNumber,
            conf.getBoolean(CommandFiles.OUTPUT_HEADER, false),
            Settings.badLines(conf) == BadLines.SKIP);
    decision = decide(stored, wanted, request, output);
  }

  private void keepReusedSplits(Plan plan, Configuration conf) throws IOException {
    boolean isFromOutput =
        decision.from().isPresent() && decision.from().equals(stored.published());
    boolean replacesOutput =
        stored.hasResult()
            && !isFromOutput
            && decision
                .from()
                .map(work -> work.replacesOutput() || request.overwrite())
                .orElse(true);
    WorkFile fingerprint = WorkFile.of(wanted.fingerprint(), replacesOutput);
    Path source = isFromOutput ? output.path() : staging.result();
    byte[] onlyHeader =
        wanted.cutsHeaders()
            ? OutputHeader.aboutToBeLost(decision, plan, source, conf)
            : new byte[0];
    if (decision.reused().isEmpty()) {
      splits.clear();
      splits.keepOnly(Map.of(), fingerprint);
    } else if (isFromOutput || decision.renumbers()) {
      splits.replaceBy(decision.manifests(), source, decision.renumbers(), fingerprint);
    } else {
      splits.keepOnly(decision.manifests(), fingerprint);
    }
    if (onlyHeader.length > 0) {
      int split = decision.reused().firstKey();
      splits.addFile(split, CommandFiles.headerName(plan.splits().get(split)), onlyHeader);
    }
    record = fingerprint;
  }

  /** Returns what the splits that this run leaves out had committed. */
  public Collection<Manifest> reused() {
    return decision.manifests().values();
  }

  public int countReused() {
    return decision.reused().size();
  }

  /** Returns how many splits an earlier run had finished that this one does not use. */
  public int countDropped() {
    return decision.dropped();
  }

  /** Returns how many splits are finished by now, if the job keeps them. */
  public OptionalInt countFinished() throws IOException {
    return record == null ? OptionalInt.empty() : OptionalInt.of(splits.count());
  }

  /** Makes the staged result ready to be published, and returns the tasks that it lacks. */
  public List<TaskNote> complete(Plan plan, List<TaskNote> lost, Configuration conf)
      throws IOException {
    StagedResult result = new StagedResult(output, splits, plan, conf);
    return record == null ? result.ofJobsOwnCommitter(lost) : result.ofFinishedSplits(lost, record);
  }

  /** If OUTPUT cannot take the result, that stays as kept work, or else is set aside. */
  public void publish() throws IOException {
    try {
      output.publish(stored.output());
      isPublished = true;
    } catch (IOException e) {
      Thread.interrupted();
      String why =
          e instanceof RunException
              ? String.valueOf(e.getMessage())
              : Printable.escape(output.name() + ": cannot be replaced: " + e.getMessage());
      throw new RunException(why + spare(staging.result()), e);
    }
  }

  /**
   * Returns the error for a job whose end is not known. What it wrote may be whole, and so is
   * spared.
   */
  public RunException unproved(Ending.UnknownException e) throws IOException {
    return new RunException(
        Printable.escape(output.name())
            + ": was not written: "
            + e.getMessage()
            + spare(staging.jobOutput()),
        e);
  }

  private String spare(Path folder) throws IOException {
    if (record != null) {
      return "";
    }
    return Folders.filesUnder(fs, folder).keySet().stream().allMatch(ResultFiles::isBookkeeping)
        ? "\nThe job wrote no file to the folder that it was given"
        : "\nWhat the job wrote to the folder that it was given was kept in "
            + Printable.escape(Storage.shown(staging.setAside(folder)));
  }

  /**
   * Says how to run the splits that are missing, if the job keeps work. The advice is tried first.
   */
  public Optional<String> howToGoOn() throws IOException {
    if (record == null) {
      return Optional.empty();
    }
    Stored now = earlier.read(wanted.fingerprint(), settings);
    Request resume = new Request(Start.RESUME, request.overwrite());
    return Optional.of(
        Decision.of(now, wanted, resume) instanceof Decision.Refusal refusal
            ? "But "
                + Printable.escape(output.name())
                + ": "
                + new Advice(now, wanted).explain(refusal, resume).replace("\n", ". ")
            : "To run only the unfinished splits, give the same command with --resume"
                + (request.start() == Start.RESTART ? " in place of --restart" : ""));
  }

  /** Lets the staging folder go, unless it holds something that a later run needs. */
  @Override
  public void close() throws IOException {
    if (record == null) {
      return;
    }
    int kept =
        isPublished
            ? 0
            : Work.of(wanted.fingerprint(), splits.manifests(), splits.files(), List.of(), false)
                .finished()
                .size();
    boolean isRestartOfResult =
        !isPublished
            && record.replacesOutput()
            && stored
                .published()
                .filter(work -> Reuse.isOfSameJob(wanted.fingerprint(), work.fingerprint()))
                .isPresent();
    if (!isPublished && countDropped() > 0 && !decision.from().equals(stored.published())) {
      warnings.accept(
          Printable.count(countDropped(), "finished split")
              + " of the earlier run could not be used");
    }
    if (kept > 0) {
      warnings.accept(
          "%s of %s finished and kept. %s"
              .formatted(
                  Printable.number(kept),
                  Printable.count(wanted.fingerprint().splits().size(), "split")
                      + (kept == 1 ? " is" : " are"),
                  howToGoOn().orElseThrow()));
    } else if (!isRestartOfResult) {
      fs.delete(staging.fingerprint(), false);
    }
  }
}
