package dev.nline.internal.resume;

import dev.nline.input.InputSettings;
import dev.nline.internal.commit.KeepingCommitter;
import dev.nline.internal.files.RunException;
import dev.nline.internal.output.OutputFolder;
import dev.nline.internal.output.PlainOutput;
import dev.nline.internal.output.ResultNames;
import dev.nline.internal.output.RunOutput;
import dev.nline.internal.resume.ResumeOptions.Start;
import dev.nline.internal.split.Plan;
import dev.nline.text.Printable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.JobContext;

/**
 * The start of a run that keeps work, or that meets the work of an earlier one. It tidies up,
 * looks, decides, and only then acts. It decides twice: before any input is read, so that most
 * refusals come at once, and again with the planned splits.
 */
public final class Resumption implements RunOutput.Claim {
  /**
   * Whether a job keeps its finished splits also without {@code --resume} or {@code --keep-going}.
   */
  public static final String KEEP_FINISHED_SPLITS = "nline.keep.finished.splits";

  private final OutputFolder output;
  private final ResumeOptions options;
  private final boolean mustKeep;
  private final List<Path> sentFiles;
  private final Consumer<String> warnings;
  private final StagedSplits staged;
  private final EarlierRunsReader reader;
  private final Fingerprint settings;
  private final EarlierRuns found;

  /** Says false if a {@link PlainOutput} will do, as it does for most runs. */
  public static boolean isNeeded(
      OutputFolder output, ResumeOptions options, boolean keepsGoing, Configuration conf)
      throws IOException {
    return options.start() != Start.PLAIN
        || keepsGoing
        || conf.getBoolean(KEEP_FINISHED_SPLITS, false)
        || output.staging().holdsKeptWork()
        || output.staging().fileSystem().exists(new Path(output.path(), ResultNames.RECORD));
  }

  /**
   * Refuses all that can be refused before any input is read.
   *
   * @param given the settings that the user and the job have made, before the driver added its own
   * @param warnings takes what the user is told at the end of a run that has failed
   */
  public Resumption(
      OutputFolder output,
      ResumeOptions options,
      boolean keepsGoing,
      Map<String, String> given,
      Configuration conf,
      Consumer<String> warnings)
      throws IOException {
    this.output = output;
    this.options = options;
    this.warnings = warnings;
    mustKeep = keepsGoing || options.start() == Start.RESUME;
    sentFiles = SentFile.pathsIn(given);
    settings = Fingerprint.of(given, output.name(), conf);
    staged = new StagedSplits(output);
    reader = new EarlierRunsReader(output, staged, settings, given);

    staged.tidyUp();
    found = reader.look();
    List<KeptWork> sources = decide(found, NextRun.unplanned(settings)).sources();
    output.requireRightToReplace(found.output());
    // With more lines or other cores, auto would choose another N. Only auto packs files, though.
    if (!sources.isEmpty()
        && settings.linesPerSplit().isEmpty()
        && !conf.getBoolean(InputSettings.PACK_FILES, false)) {
      conf.setLong(
          InputSettings.LINES_PER_SPLIT,
          sources.get(0).fingerprint().linesPerSplit().orElseThrow());
    }
  }

  /** Stages the splits that need not run again, and deletes the earlier work that is of no use. */
  @Override
  public RunOutput start(Plan plan, JobContext job) throws IOException, InterruptedException {
    Configuration conf = job.getConfiguration();
    if (!startsKeeping(plan, job)) {
      staged.clear();
      return new PlainOutput(output, found.output(), plan, conf);
    }
    SplitKeys keys = new SplitKeys(plan, output.name(), conf);
    Fingerprint planned = settings.with(plan, keys.all(), output.name());
    List<KeptWork> toFind = options.start() == Start.RESUME ? found.allWork() : List.of();
    NextRun run =
        new NextRun(planned, true, keys.ofOtherKind(planned, toFind), NextRun.traitsOf(job));
    EarlierRuns earlier = reader.inTermsOf(run, found, plan, conf);
    Decision.Go decision = decide(earlier, run);

    ResumingOutput.Outset outset =
        new ResumingOutput.Outset(
            earlier, decision, planned.withReused(decision.reused()), sentFiles);
    return new ResumingOutput(
        output, plan, conf, outset, () -> howToGoOn(run, plan, conf), warnings);
  }

  /** Gives the job the committer that keeps its splits, if the job wants that and can have it. */
  private boolean startsKeeping(Plan plan, JobContext job)
      throws IOException, InterruptedException {
    boolean keeps =
        (mustKeep || job.getConfiguration().getBoolean(KEEP_FINISHED_SPLITS, false))
            && job.getNumReduceTasks() == 0
            && plan.others().isEmpty()
            && KeepingCommitter.install(job.getConfiguration());
    if (mustKeep && !keeps) {
      throw new RunException(
          "--resume and --keep-going need ExactNLineInputFormat, and output to files with no committer of the job's own");
    }
    return keeps;
  }

  private Decision.Go decide(EarlierRuns earlier, NextRun run) throws RunException {
    Decision answer = Decision.of(earlier, run, options);
    if (answer instanceof Decision.Stop stop) {
      throw output.refused(Advice.explain(stop, earlier, run, options));
    }
    return (Decision.Go) answer;
  }

  /** Says how to run the splits that are still missing. The advice is tried first. */
  private String howToGoOn(NextRun run, Plan plan, Configuration conf) throws IOException {
    staged.tidyUp();
    EarlierRuns left = reader.inTermsOf(run, reader.look(), plan, conf);
    ResumeOptions resume = new ResumeOptions(Start.RESUME, options.overwrite());
    return Decision.of(left, run, resume) instanceof Decision.Stop stop
        ? "But "
            + Printable.escape(output.name())
            + ": "
            + Advice.explain(stop, left, run, resume).replace("\n", ". ")
        : "To run only the unfinished splits, give the same command with --resume"
            + (options.start() == Start.RESTART ? " in place of --restart" : "");
  }
}
