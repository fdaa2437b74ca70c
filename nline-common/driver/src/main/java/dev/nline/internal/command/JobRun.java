package dev.nline.internal.command;

import static java.util.Objects.requireNonNull;

import dev.nline.input.LineCounter;
import dev.nline.internal.check.Inspector;
import dev.nline.internal.files.InputFile;
import dev.nline.internal.files.RunException;
import dev.nline.internal.files.Storage;
import dev.nline.internal.job.Cleanup;
import dev.nline.internal.job.InputCopies;
import dev.nline.internal.job.Interruption;
import dev.nline.internal.job.JobEnvironment;
import dev.nline.internal.job.PlannedJob;
import dev.nline.internal.job.TargetCluster;
import dev.nline.internal.look.ProgramCode;
import dev.nline.internal.output.KeptSplits;
import dev.nline.internal.output.LostTask;
import dev.nline.internal.output.OutputFilter;
import dev.nline.internal.output.OutputFolder;
import dev.nline.internal.output.PlainOutput;
import dev.nline.internal.output.Published;
import dev.nline.internal.output.RunOutput;
import dev.nline.internal.output.Staging;
import dev.nline.internal.process.OutputHeader;
import dev.nline.internal.resume.ResumeOptions;
import dev.nline.internal.resume.Resumption;
import dev.nline.internal.settings.Defaults;
import dev.nline.internal.settings.Settings;
import dev.nline.internal.split.Plan;
import dev.nline.internal.submit.Ending;
import dev.nline.internal.submit.HadoopClient;
import dev.nline.internal.task.OwnClasses;
import dev.nline.internal.task.TaskNote;
import dev.nline.internal.task.WatchSettings;
import dev.nline.internal.watch.JobRecord;
import dev.nline.internal.watch.SideFileLinks;
import dev.nline.internal.watch.WatchedJob;
import dev.nline.run.JobStep;
import java.io.IOException;
import java.io.PrintStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.jspecify.annotations.Nullable;

/** One run of a job. {@link #run} shows its five steps. */
final class JobRun {
  private final JobDefinition definition;
  private final Options options;
  private final TargetCluster cluster;
  private final Console console;
  private final Cleanup cleanup;
  private final Reporting reporting;
  private final List<JobRecord> jobs = new ArrayList<>();
  private @Nullable Inspector inspector;

  /** Closing {@code cleanup} undoes all that the run did, but for its result and its kept work. */
  JobRun(
      JobDefinition definition,
      Options options,
      TargetCluster cluster,
      Console console,
      Cleanup cleanup) {
    this.definition = definition;
    this.options = options;
    this.cluster = cluster;
    this.console = console;
    this.cleanup = cleanup;
    reporting = new Reporting(definition, options, console);
  }

  /** Says whether every split is done, and no check has failed. */
  boolean run(Configuration given) throws IOException, InterruptedException {
    // 1. Define the job, and refuse a wrong OUTPUT before any slow step.
    PlannedJob job = JobBuilder.define(definition, options, given);
    Map<String, String> settings = Defaults.chosenForThisRun(job.getConfiguration());
    JobEnvironment environment = new JobEnvironment(job, cluster, cleanup, console::inform);
    inspector =
        new Inspector(
            job.getConfiguration(),
            new ProgramCode(definition.type(), OwnClasses.around(definition.type())),
            JobEnvironment.localScratchParent(job.getConfiguration()),
            console);
    Inspection inspection = new Inspection(inspector);
    if (options.plan) {
      leaveOutputOutOfInput(job.getConfiguration());
      reporting.checkReportFile(job.listFiles(), null);
      InputCopies.saveStreams(job, console.in(), cleanup);
      reporting.showPlan(environment.plan(), job.getConfiguration());
      return true;
    }
    OutputFolder folder = openOutput(job, environment);
    RunOutput.Claim claim = claim(folder, settings, job.getConfiguration());
    InputCopies.saveStreams(job, console.in(), cleanup);

    // Of a chain, the earlier jobs run now, and the last one takes the steps below.
    for (JobStep next : definition.nextJobs()) {
      Path between = environment.scratch().resolve(job.getConfiguration(), "between");
      job.getConfiguration().set(FileOutputFormat.OUTDIR, Settings.literal(between));
      Plan plan = environment.plan();
      inspection.add(job, plan);
      List<TaskNote> lost =
          runTasks(job, plan, environment, folder.staging(), KeptSplits.NONE, inspection).lost();
      if (!lost.isEmpty()) {
        throw requireNonNull(lost.get(0).failure())
            .asException("a job of the chain has lost a task, so the next does not start\n");
      }
      job = JobBuilder.defineNext(definition, next, options, given, between);
      environment = new JobEnvironment(job, cluster, cleanup, console::inform);
    }

    // 2. Plan the splits, and leave out those that an earlier run has finished.
    folder.staging().takeOutputOf(job.getConfiguration());
    Plan plan = environment.plan();
    inspection.add(job, plan);
    RunOutput output = claim.start(plan, job);
    cleanup.add(output);

    // 3. Run the tasks.
    JobRecord last;
    try {
      last = runTasks(job, plan, environment, folder.staging(), output.keptSplits(), inspection);
    } catch (Ending.UnknownException e) {
      throw output.unproved(e);
    }
    output.keptSplits().addReusedCounts(last.counters());

    // 4. Publish the result.
    Interruption.check();
    if (jobs.size() > 1) { // the first job has read the user's input
      folder.staging().copyRejectedLines(jobs.get(0).conf());
    }
    output.complete(
        last.lost().stream().map(JobRun::asLost).toList(),
        (result, wrong) -> OutputHeader.settle(plan, result, last.conf(), wrong::add));
    requireSomeGoodLine(jobs.get(0), folder.staging());
    Published published = output.publish();

    // 5. Report, and look for the job's own mistakes.
    reporting.showResult(jobs, published);
    List<String> mistakes = inspection.run(jobs, published.folder());
    reporting.writeReport(inspector.said());
    return last.lost().isEmpty() && mistakes.isEmpty();
  }

  Optional<Inspector> inspector() {
    return Optional.ofNullable(inspector);
  }

  /** Takes the settings that the user and the job have made, before the driver added its own. */
  private RunOutput.Claim claim(
      OutputFolder folder, Map<String, String> settings, Configuration conf) throws IOException {
    ResumeOptions resume = options.resumeOptions();
    return Resumption.isNeeded(folder, resume, options.keepGoing, conf)
        ? new Resumption(
            folder,
            resume,
            options.keepGoing,
            settings,
            conf,
            options.printsRows() ? remark -> {} : console::remark)
        : PlainOutput.claim(folder, resume.overwrite());
  }

  private static LostTask asLost(TaskNote task) {
    TaskNote.Failure failure = requireNonNull(task.failure());
    return new LostTask(
        task.isMap(),
        task.number(),
        failure.asException(""),
        failure.tries(),
        task.timing().millis());
  }

  /** Runs one job to its end. If it fails, the exception says why. */
  private JobRecord runTasks(
      PlannedJob job,
      Plan plan,
      JobEnvironment environment,
      Staging staging,
      KeptSplits kept,
      Inspection inspection)
      throws IOException, InterruptedException {
    Configuration conf = job.getConfiguration();
    WatchSettings.install(conf, plan);
    WatchedJob watched =
        new WatchedJob(
            conf, Optional.empty(), plan, new Path(staging.notes(), "job-" + jobs.size()));
    watched.requireLossesToShow();
    watched.setTasks(job.handOver(kept.reused()));
    Interruption.check();
    Progress progress = new Progress(console, options, plan, conf, watched, staging, kept);
    Ending ending;
    try (SideFileLinks sideFiles = new SideFileLinks()) {
      sideFiles.open(conf);
      ending = HadoopClient.run(job, progress);
    }
    JobRecord record = watched.ended(job, ending, kept.finished());
    progress.end();
    reporting.showTrace(record, definition.nextJobs().isEmpty() ? "" : record.heading(jobs.size()));
    jobs.add(record);
    cluster.jobEnded(record.failure().isEmpty()).forEach(console::remark);
    if (record.failure().isPresent()) {
      inspection.warnOf(record, jobs.size() - 1); // a warning may name the cause
      throw record.failure().get().asException("");
    }
    environment
        .hintAtIdleCores(plan, Duration.ofMillis(record.millis()))
        .filter(hint -> !options.shown.quiet)
        .ifPresent(console::remark);
    return record;
  }

  private void leaveOutputOutOfInput(Configuration conf) throws IOException {
    if (options.hasOutput() && !options.printsRows()) {
      Path output = Storage.real(Storage.parse(options.output(), conf));
      FileSystem fs = Storage.of(output, conf);
      if (fs.exists(output) && fs.getFileStatus(output).isDirectory()) {
        OutputFilter.install(conf, output);
      }
    }
  }

  /** If no line was good, the job's idea of its input is wrong, and its result means nothing. */
  private static void requireSomeGoodLine(JobRecord job, Staging staging) throws IOException {
    long lines = job.plan().lines();
    if (lines > 0
        && job.plan().others().isEmpty()
        && job.count(LineCounter.REJECTED_LINES) >= lines) {
      throw new RunException(
          "every line was set aside as a bad line, so there is no result"
              + staging.firstRejectedLine().map(entry -> "\n" + entry).orElse(""));
    }
  }

  /** Takes OUTPUT for this run alone. */
  private OutputFolder openOutput(PlannedJob job, JobEnvironment environment)
      throws IOException, InterruptedException {
    Configuration conf = job.getConfiguration();
    leaveOutputOutOfInput(conf);
    List<InputFile> inputs = job.listFiles();
    Path path =
        options.printsRows()
            ? environment.scratch().resolve(conf, "output")
            : Storage.parse(options.output(), conf);
    reporting.checkReportFile(inputs, path);
    OutputFolder output = new OutputFolder(options.output(), path, ReportFile::isReport, conf);

    Map<Path, String> inputNames = new LinkedHashMap<>();
    inputs.forEach(input -> inputNames.putIfAbsent(input.path(), input.name()));
    output.requireFolderWithout(inputNames);
    output.open(cleanup::add);
    if (options.printsRows()) {
      PrintStream before = System.out;
      cleanup.add(() -> System.setOut(before));
      System.setOut(System.err); // what a mapper prints is no row
    }
    return output;
  }
}
