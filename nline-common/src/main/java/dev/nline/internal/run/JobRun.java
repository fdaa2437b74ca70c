package dev.nline.internal.run;

import static java.util.Objects.requireNonNullElse;

import dev.nline.cli.UsageException;
import dev.nline.input.BadLines;
import dev.nline.input.InputSettings;
import dev.nline.internal.commit.Receipt;
import dev.nline.internal.files.InputFile;
import dev.nline.internal.files.InputNames;
import dev.nline.internal.files.LocalFiles;
import dev.nline.internal.files.RunException;
import dev.nline.internal.files.Scratch;
import dev.nline.internal.files.Storage;
import dev.nline.internal.local.LocalTuning;
import dev.nline.internal.output.Draft;
import dev.nline.internal.output.Fingerprint;
import dev.nline.internal.output.OutputFolder;
import dev.nline.internal.output.WorkFolder;
import dev.nline.internal.settings.Defaults;
import dev.nline.internal.settings.Settings;
import dev.nline.internal.split.Plan;
import dev.nline.internal.split.PlannedSplit;
import dev.nline.internal.submit.Submission;
import dev.nline.internal.task.ClassCheck;
import dev.nline.internal.task.JobClasses;
import dev.nline.internal.task.Notes;
import dev.nline.internal.task.TaskNote;
import dev.nline.internal.task.Watchers;
import dev.nline.run.Outcome;
import dev.nline.text.Printable;
import java.io.File;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.LocalJobRunner;
import org.apache.hadoop.mapreduce.Cluster;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobSubmissionFiles;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.jspecify.annotations.Nullable;

/** One run of a job, from listing its input to publishing its result. */
public final class JobRun {
  /**
   * Whether a job with no reducers keeps its finished splits after a failure, also without {@code
   * --resume}.
   */
  public static final String KEEP_FINISHED_SPLITS = "nline.keep.finished.splits";

  /** Hears how a run is going. */
  public interface Listener extends Submission.Listener {
    /** The plan is made, and the job is about to start. */
    void planned(Plan plan);

    /** The job has ended, well or not, and its tasks left these notes. */
    void ended(List<TaskNote> notes) throws IOException;

    /** Takes a line for the user, to be shown after the result or the error. */
    void remark(String line);
  }

  private final DriverJob job;
  private final Configuration conf;
  private final TargetCluster cluster;
  private final Cleanup cleanup;
  private final Listener listener;
  private final Map<String, String> jobSettings;
  private @Nullable Scratch scratch;
  private List<InputFile> inputs;
  private List<Class<?>> undeclared = List.of();

  /** Lists the inputs. Closing {@code cleanup} undoes all but the result. */
  public JobRun(DriverJob job, TargetCluster cluster, Cleanup cleanup, Listener listener)
      throws IOException {
    this.job = job;
    this.cluster = cluster;
    this.cleanup = cleanup;
    this.listener = listener;
    conf = job.getConfiguration();
    jobSettings = Defaults.chosenForThisRun(conf);
    if (Settings.runsLocally(conf)) {
      LocalFiles.configure(conf);
    }
    ClassCheck.require(job);
    job.qualifyTaggedInputs();
    inputs = job.listInputs();
  }

  /** Returns the files that will be read. Ask before the job is planned. */
  public List<InputFile> inputs() {
    return inputs;
  }

  /** Plans the job, and runs nothing. The splits can be read until the cleanup. */
  public Plan preview() throws IOException, InterruptedException {
    return describe(plan());
  }

  /** Runs the job, and publishes its result. */
  public RunResult run(String outputName, OutputFolder output, boolean resumes)
      throws IOException, InterruptedException {
    WorkFolder work = output.begin(inputs);
    cleanup.add(work);
    Draft draft = new Draft(outputName, work);
    SortedMap<String, Receipt> kept = new TreeMap<>();
    Plan plan = null;
    try {
      scratch();
      requireNoRunningJob(outputName, work);
      work.clearUncommitted();
      draft.receive(job);
      List<InputSplit> splits = new ArrayList<>(plan());
      plan = describe(splits);
      Optional<String> ignored = job.settingAboutLines();
      if (plan.otherSplits() > 0 && ignored.isPresent()) {
        throw new UsageException(
            ignored.get() + " needs ExactNLineInputFormat, and this job has another input format");
      }
      kept.putAll(start(draft, plan, resumes));
      splits.removeIf(
          split ->
              PlannedSplit.within(split)
                  .filter(ours -> kept.containsKey("m-" + ours.label()))
                  .isPresent());
      listener.planned(plan);
      long startNanos = System.nanoTime();
      execute(splits, work, plan);
      hintAtIdleCores(plan, Duration.ofNanos(System.nanoTime() - startNanos));
      RunResult result = collect(draft, plan, kept, output.path());
      Interruption.check();
      output.publish(work);
      return result;
    } catch (IOException | InterruptedException | RuntimeException | Error e) {
      int tasks = plan == null ? 0 : plan.tasks();
      cleanup.add(() -> abandon(draft, tasks)); // there, it is safe from an interrupt
      throw e;
    }
  }

  /**
   * Opens the cluster, if that has not been done, and returns a private folder that its tasks can
   * reach.
   */
  public Scratch scratch() throws IOException, InterruptedException {
    if (scratch == null) {
      cluster.openCluster(conf, cleanup);
      job.actAsCurrentUser();
      Interruption.check();
      Scratch made = makeScratch(Scratch.under(scratchParent(), conf));
      scratch = made;
      if (Settings.runsLocally(conf)) {
        Path local = Storage.isLocal(made.root()) ? made.root() : localScratch(Scratch.localTemp());
        Path plain = Scratch.plainOrSystem(local);
        if (!Defaults.isChosen(conf, LocalJobRunner.LOCAL_MAX_MAPS)) {
          undeclared = JobClasses.mayShareState(conf);
        }
        LocalTuning.apply(
            conf, local, plain.equals(local) ? local : localScratch(plain), undeclared.isEmpty());
      }
    }
    return scratch;
  }

  private List<InputSplit> plan() throws IOException, InterruptedException {
    Scratch space = scratch();
    boolean readsStandardInput =
        inputs.stream().anyMatch(file -> file.name().equals(InputNames.STANDARD_INPUT));
    inputs = List.of(); // the format lists them again, and there may be very many
    if (cluster.copiesInput() || (readsStandardInput && !Settings.runsLocally(conf))) {
      InputCopies.bring(
          job,
          file -> cluster.copiesInput() || file.name().equals(InputNames.STANDARD_INPUT),
          space);
    }
    // Planning comes before the submission here, so this folder stands in for the job's own.
    conf.set(MRJobConfig.MAPREDUCE_JOB_DIR, Settings.literal(space.root()));
    conf.unset(InputSettings.SCRATCH_DIR);
    return job.plan();
  }

  private Plan describe(List<InputSplit> splits) throws IOException {
    return splits.isEmpty()
        ? Plan.ofEmpty(job.listInputs(), Settings.linesPerSplit(conf))
        : Plan.of(splits);
  }

  /** Returns the splits that need not run again. */
  private SortedMap<String, Receipt> start(Draft draft, Plan plan, boolean resumes)
      throws IOException, InterruptedException {
    boolean wantsToKeep =
        resumes || conf.getBoolean(KEEP_FINISHED_SPLITS, false) || draft.hasKeptWork();
    boolean canKeep =
        wantsToKeep
            && job.getNumReduceTasks() == 0
            && plan.otherSplits() == 0
            && draft.useReceipts(job);
    if (resumes && !canKeep) {
      throw new RunException(
          "--resume needs ExactNLineInputFormat, and output to files with no committer of the job's own");
    }
    if (canKeep) {
      boolean skipsBadLines = Settings.badLines(conf) == BadLines.SKIP;
      return draft.startKeeping(Fingerprint.of(plan, jobSettings, conf), resumes, skipsBadLines);
    }
    draft.startAfresh();
    return new TreeMap<>();
  }

  private void execute(List<InputSplit> splits, WorkFolder work, Plan plan)
      throws IOException, InterruptedException {
    if (plan.autoReason() != null) { // a job's own code may ask Hadoop for N
      conf.setLong(
          InputSettings.LINES_PER_SPLIT, Math.min(plan.linesPerSplit(), Integer.MAX_VALUE));
    }
    job.handOver(splits);
    Watchers.install(conf, work.notes());
    Notes notes = new Notes(conf);
    Interruption.check();
    boolean succeeded =
        Submission.run(
            job,
            new Submission.Listener() {
              @Override
              public void submitted(Job running) throws IOException {
                if (!Settings.runsLocally(conf)) {
                  work.noteJob(running.getJobID());
                  listener.submitted(running);
                }
              }

              @Override
              public boolean isHopeless() throws IOException {
                return !Settings.runsLocally(conf)
                    && !mayLoseTasks(MRJobConfig.MAP_FAILURES_MAX_PERCENT)
                    && notes.failures().stream().anyMatch(TaskNote::isOfBadInput);
              }

              @Override
              public void progressed(double fraction) {
                Interruption.check();
                listener.progressed(fraction);
              }
            });
    listener.ended(notes.done());
    cluster.jobEnded(succeeded).forEach(listener::remark);
    if (!succeeded) {
      TaskNote.Failure failure = notes.whyFailed(Submission.whyFailed(job));
      throw new RunException(failure.message(), new IOException(failure.stackTrace()));
    }
  }

  private RunResult collect(Draft draft, Plan plan, SortedMap<String, Receipt> kept, Path output)
      throws IOException {
    int reducers = job.getNumReduceTasks();
    boolean mayLoseTasks =
        mayLoseTasks(
            reducers == 0
                ? MRJobConfig.MAP_FAILURES_MAX_PERCENT
                : MRJobConfig.REDUCE_FAILURES_MAXPERCENT);
    draft.complete(mayLoseTasks ? 0 : reducers == 0 ? plan.tasks() : reducers, job);
    SortedMap<String, List<Long>> counts = new Notes(conf).counts();
    // A cluster with no history server has no counters once the job has ended.
    Counters reported = job.getCounters();
    Counters counters = requireNonNullElse(reported, new Counters());
    Stream.concat(
            kept.values().stream().map(Receipt::counts),
            reported == null ? counts.values().stream() : Stream.empty())
        .forEach(
            values ->
                IntStream.range(0, values.size())
                    .forEach(
                        i -> counters.findCounter(Notes.COUNTERS.get(i)).increment(values.get(i))));
    List<Long> rows =
        counts.entrySet().stream()
            .filter(task -> task.getKey().contains("_r_"))
            .map(
                task ->
                    task.getValue().get(Notes.COUNTERS.indexOf(TaskCounter.REDUCE_OUTPUT_RECORDS)))
            .toList();
    return new RunResult(new Outcome(counters, output), plan, rows, kept.size());
  }

  private void hintAtIdleCores(Plan plan, Duration took) {
    boolean couldShare =
        plan.tasks() > 1 || job.getNumReduceTasks() > 1 || plan.textBytes() > 8 << 20;
    if (!undeclared.isEmpty()
        && couldShare
        && took.toSeconds() >= 1
        && Runtime.getRuntime().availableProcessors() > 1) {
      listener.remark(
          "hint: tasks ran one at a time. If they change no static field, add --jobs %d, or put @NoSharedState on %s"
              .formatted(
                  Runtime.getRuntime().availableProcessors(),
                  Printable.escape(
                      undeclared.stream()
                          .map(Class::getSimpleName)
                          .collect(Collectors.joining(", ")))));
    }
  }

  private boolean mayLoseTasks(String percentSetting) {
    return conf.getInt(percentSetting, 0) > 0;
  }

  private void abandon(Draft draft, int tasks) throws IOException {
    int kept = draft.abandon();
    if (kept > 0) {
      listener.remark(
          "%s of %s finished and kept. To run only the others, give the same command with --resume"
              .formatted(
                  Printable.number(kept),
                  Printable.count(tasks, "split") + (kept == 1 ? " is" : " are")));
    }
  }

  private void requireNoRunningJob(String outputName, WorkFolder work) throws IOException {
    Optional<String> earlier = work.earlierJob();
    if (earlier.isPresent()
        && !Settings.runsLocally(conf)
        && Submission.isRunning(earlier.get(), conf)) {
      throw RunException.about(
          outputName,
          "another run is writing it at the same time\nWait for it, or end it with: mapred job -kill "
              + Printable.escape(earlier.get()));
    }
  }

  private Path localScratch(Path parent) throws IOException {
    return makeScratch(new Scratch(new Path(parent, Storage.uniqueName(Scratch.PREFIX)))).root();
  }

  private Scratch makeScratch(Scratch space) throws IOException {
    cleanup.add(() -> space.delete(conf));
    space.resolve(conf, ".");
    return space;
  }

  private Path scratchParent() throws IOException, InterruptedException {
    if (Settings.runsLocally(conf)) {
      String key = "hadoop.tmp.dir";
      return Defaults.isChosen(conf, key)
          ? Storage.local(new File(conf.get(key)))
          : Scratch.localTemp();
    }
    Cluster client = new Cluster(conf);
    try {
      return JobSubmissionFiles.getStagingDir(client, conf);
    } finally {
      client.close();
    }
  }
}
