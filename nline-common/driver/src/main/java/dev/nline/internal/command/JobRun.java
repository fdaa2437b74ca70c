package dev.nline.internal.command;

import static java.util.Objects.requireNonNull;

import dev.nline.input.LineCounter;
import dev.nline.internal.commit.Manifest;
import dev.nline.internal.files.InputFile;
import dev.nline.internal.files.RunException;
import dev.nline.internal.files.Storage;
import dev.nline.internal.output.KeptWork;
import dev.nline.internal.output.OutputFolder;
import dev.nline.internal.output.Staging;
import dev.nline.internal.report.ReportFile;
import dev.nline.internal.run.Cleanup;
import dev.nline.internal.run.InputCopies;
import dev.nline.internal.run.Interruption;
import dev.nline.internal.run.OutputFilter;
import dev.nline.internal.run.PlannedJob;
import dev.nline.internal.run.RunResult;
import dev.nline.internal.run.TargetCluster;
import dev.nline.internal.run.Workplace;
import dev.nline.internal.settings.Defaults;
import dev.nline.internal.settings.Settings;
import dev.nline.internal.split.Plan;
import dev.nline.internal.submit.Ending;
import dev.nline.internal.submit.HadoopClient;
import dev.nline.internal.task.TaskNote;
import dev.nline.internal.task.Watchers;
import dev.nline.internal.watch.JobRecord;
import dev.nline.internal.watch.WatchedJob;
import dev.nline.run.JobStep;
import java.io.IOException;
import java.io.PrintStream;
import java.time.Duration;
import java.util.ArrayList;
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

  /** Says whether every split is done. */
  boolean run(Configuration given) throws IOException, InterruptedException {
    // 1. Define the job, and refuse a wrong OUTPUT before any slow step.
    PlannedJob job = JobBuilder.define(definition, options, given);
    Map<String, String> settings = Defaults.chosenForThisRun(job.getConfiguration());
    Workplace workplace = new Workplace(job, cluster, cleanup, console::inform);
    if (options.plan) {
      leaveOutputOutOfInput(job.getConfiguration());
      reporting.checkReportFile(job.listFiles(), null);
      InputCopies.saveStreams(job, console.in(), cleanup);
      reporting.showPlan(workplace.plan(), job.getConfiguration());
      return true;
    }
    OutputFolder output = openOutput(job, workplace);
    KeptWork kept =
        new KeptWork(
            output,
            options.request(),
            settings,
            job.getConfiguration(),
            options.printsRows() ? remark -> {} : console::remark);
    cleanup.add(kept);
    InputCopies.saveStreams(job, console.in(), cleanup);

    // Of a chain, the earlier jobs run now, and the last one takes the steps below.
    for (JobStep next : definition.nextJobs()) {
      Path between = workplace.scratch().resolve(job.getConfiguration(), "between");
      job.getConfiguration().set(FileOutputFormat.OUTDIR, Settings.literal(between));
      List<TaskNote> lost =
          runTasks(job, workplace.plan(), workplace, output.staging(), null).lost();
      if (!lost.isEmpty()) {
        throw requireNonNull(lost.get(0).failure())
            .asException("a job of the chain has lost a task, so the next does not start\n");
      }
      job = JobBuilder.defineNext(definition, next, options, given, between);
      workplace = new Workplace(job, cluster, cleanup, console::inform);
    }

    // 2. Plan the splits, and leave out those that an earlier run has finished.
    output.staging().takeOutputOf(job.getConfiguration());
    Plan plan = workplace.plan();
    kept.start(plan, job, options.keepGoing);

    // 3. Run the tasks.
    JobRecord last;
    try {
      last = runTasks(job, plan, workplace, output.staging(), kept);
    } catch (Ending.UnknownException e) {
      throw kept.unproved(e);
    }
    kept.reused().forEach(split -> Manifest.addTo(last.counters(), split.counts()));

    // 4. Publish the result.
    Interruption.check();
    if (jobs.size() > 1) { // the first job has read the user's input
      output.staging().copyRejectedLines(jobs.get(0).conf());
    }
    List<TaskNote> failures = kept.complete(plan, last.lost(), job.getConfiguration());
    requireSomeGoodLine(jobs.get(0), output.staging());
    kept.publish();

    // 5. Report.
    Optional<String> howToGoOn =
        (failures.isEmpty() || options.printsRows()) ? Optional.empty() : kept.howToGoOn();
    reporting.showResult(
        new RunResult(
            jobs, output.path(), kept.countReused(), kept.countDropped(), failures, howToGoOn));
    return failures.isEmpty();
  }

  /** Runs one job to its end. If it fails, the exception says why. */
  private JobRecord runTasks(
      PlannedJob job, Plan plan, Workplace workplace, Staging staging, @Nullable KeptWork kept)
      throws IOException, InterruptedException {
    Configuration conf = job.getConfiguration();
    Watchers.install(conf);
    WatchedJob watched =
        new WatchedJob(conf, plan, new Path(staging.notes(), "job-" + jobs.size()));
    watched.requireLossesToShow();
    watched.setTasks(job.handOver());
    Interruption.check();
    Progress progress = new Progress(console, options, plan, conf, watched, staging, kept);
    Ending ending = HadoopClient.run(job, progress);
    JobRecord record = watched.ended(job.getJobID(), ending);
    progress.end();
    reporting.showTrace(record, definition.nextJobs().isEmpty() ? "" : record.heading(jobs.size()));
    jobs.add(record);
    cluster.jobEnded(record.failure().isEmpty()).forEach(console::remark);
    if (record.failure().isPresent()) {
      throw record.failure().get().asException("");
    }
    workplace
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
  private OutputFolder openOutput(PlannedJob job, Workplace workplace)
      throws IOException, InterruptedException {
    Configuration conf = job.getConfiguration();
    leaveOutputOutOfInput(conf);
    List<InputFile> inputs = job.listFiles();
    Path path =
        options.printsRows()
            ? workplace.scratch().resolve(conf, "output")
            : Storage.parse(options.output(), conf);
    reporting.checkReportFile(inputs, path);
    OutputFolder output = new OutputFolder(options.output(), path, ReportFile::isReport, conf);

    output.open(inputs, cleanup::add);
    workplace.requireEnded(output.staging().earlierJob(), options.output());
    if (options.printsRows()) {
      PrintStream before = System.out;
      cleanup.add(() -> System.setOut(before));
      System.setOut(System.err); // what a mapper prints is no row
    }
    return output;
  }
}
