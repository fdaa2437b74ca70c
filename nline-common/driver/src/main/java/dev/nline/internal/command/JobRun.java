package dev.nline.internal.command;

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
import dev.nline.internal.run.Execution;
import dev.nline.internal.run.InputCopies;
import dev.nline.internal.run.Interruption;
import dev.nline.internal.run.OutputFilter;
import dev.nline.internal.run.PlannedJob;
import dev.nline.internal.run.RunResult;
import dev.nline.internal.run.TargetCluster;
import dev.nline.internal.run.Workplace;
import dev.nline.internal.settings.Defaults;
import dev.nline.internal.split.Plan;
import dev.nline.internal.submit.Ending;
import dev.nline.internal.task.TaskNote;
import dev.nline.run.JobStep;
import dev.nline.run.Outcome;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** One run of a job. {@link #run} shows its five steps. */
final class JobRun {
  private final JobDefinition definition;
  private final Options options;
  private final TargetCluster cluster;
  private final Console console;
  private final Cleanup cleanup;
  private final Reporting reporting;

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

  /** Returns what the run did, unless it only printed the plan. */
  Optional<RunResult> run(Configuration given) throws IOException, InterruptedException {
    // 1. Define the job, and refuse a wrong OUTPUT before any slow step.
    PlannedJob job = JobBuilder.define(definition, options, given);
    Map<String, String> settings = Defaults.chosenForThisRun(job.getConfiguration());
    Workplace workplace = new Workplace(job, cluster, cleanup, console::inform);
    if (options.plan) {
      leaveOutputOutOfInput(job.getConfiguration());
      reporting.checkReportFile(job.listFiles(), null);
      InputCopies.saveStreams(job, console.in(), cleanup);
      reporting.showPlan(workplace.plan(), job.getConfiguration());
      return Optional.empty();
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
    Chain chain = new Chain(console, options, output.staging());
    for (JobStep next : definition.nextJobs()) {
      job =
          JobBuilder.defineNext(
              definition, next, options, given, chain.runToTemporaryFolder(job, workplace));
      workplace = new Workplace(job, cluster, cleanup, console::inform);
    }

    // 2. Plan the splits, and leave out those that an earlier run has finished.
    output.staging().takeOutputOf(job.getConfiguration());
    Plan plan = workplace.plan();
    kept.start(plan, job, options.keepGoing);

    // 3. Run the tasks.
    Progress progress = new Progress(console, options, plan, workplace, output.staging(), kept);
    Execution execution = new Execution(job, output.staging().notes());
    List<TaskNote> lost;
    try {
      lost = execution.run(plan, progress);
    } catch (Ending.UnknownException e) {
      throw kept.unproved(e);
    }
    Outcome outcome =
        new Outcome(
            execution.counters(kept.reused().stream().map(Manifest::counts)), output.path());
    chain.addTo(outcome.counters());

    // 4. Publish the result.
    Interruption.check();
    chain.addRejectedLines();
    List<TaskNote> failures = kept.complete(plan, lost, job.getConfiguration());
    requireSomeGoodLine(outcome, chain.firstPlanOr(plan), output.staging());
    kept.publish();

    // 5. Report.
    RunResult result =
        new RunResult(
            outcome,
            execution.hasAllCounters(),
            chain.firstPlanOr(plan),
            execution.rowsByReducer(),
            kept.countReused(),
            kept.countDropped(),
            failures,
            failures.isEmpty() || options.printsRows() ? Optional.empty() : kept.howToGoOn());
    reporting.showResult(job, result, chain.firstNotesOr(progress.notes()));
    return Optional.of(result);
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
  private static void requireSomeGoodLine(Outcome outcome, Plan plan, Staging staging)
      throws IOException {
    if (plan.lines() > 0
        && plan.otherSplits() == 0
        && outcome.count(LineCounter.REJECTED_LINES) >= plan.lines()) {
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
