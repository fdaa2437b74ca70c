package dev.nline.internal.command;

import dev.nline.internal.commit.Receipt;
import dev.nline.internal.files.InputFile;
import dev.nline.internal.files.Storage;
import dev.nline.internal.output.Draft;
import dev.nline.internal.output.OutputFolder;
import dev.nline.internal.report.ReportFile;
import dev.nline.internal.run.Cleanup;
import dev.nline.internal.run.Execution;
import dev.nline.internal.run.Interruption;
import dev.nline.internal.run.PlannedJob;
import dev.nline.internal.run.RunResult;
import dev.nline.internal.run.TargetCluster;
import dev.nline.internal.run.Workplace;
import dev.nline.internal.settings.Defaults;
import dev.nline.internal.split.Plan;
import dev.nline.run.Outcome;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import org.apache.hadoop.conf.Configuration;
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
  Optional<Outcome> run(Configuration given) throws IOException, InterruptedException {
    // 1. Define the job, and refuse a wrong OUTPUT before any slow step.
    PlannedJob job = JobBuilder.define(definition, options, given, console.in(), cleanup);
    Workplace workplace = new Workplace(job, cluster, cleanup);
    if (options.plan) {
      reporting.checkReportFile(job.listInputs(), null);
      reporting.showPlan(workplace.plan(), job.getConfiguration());
      return Optional.empty();
    }
    Map<String, String> settings = Defaults.chosenForThisRun(job.getConfiguration());
    OutputFolder output = openOutput(job, workplace);
    Draft draft = new Draft(options.output(), output.staging(), console::remark);
    cleanup.add(draft);

    // 2. Plan the splits.
    Plan plan = workplace.plan();
    SortedMap<String, Receipt> kept = draft.start(job, plan, settings, options.resume);

    // 3. Run the tasks.
    Progress progress = new Progress(console, options, plan, workplace, output.staging());
    Execution execution = new Execution(job, output.staging().notes());
    execution.run(split -> kept.containsKey("m-" + split.label()), progress);
    RunResult result =
        new RunResult(
            new Outcome(
                execution.counters(kept.values().stream().map(Receipt::counts)), output.path()),
            plan,
            execution.rowsByReducer(),
            kept.size());

    // 4. Publish the result.
    draft.complete(job);
    Interruption.check();
    output.publish();

    // 5. Report.
    reporting.showResult(job, result, progress.notes());
    return Optional.of(result.outcome());
  }

  /** Takes OUTPUT for this run alone, and makes the job write to its staging folder. */
  private OutputFolder openOutput(PlannedJob job, Workplace workplace)
      throws IOException, InterruptedException {
    Configuration conf = job.getConfiguration();
    List<InputFile> inputs = job.listInputs();
    Path path =
        options.printsRows()
            ? workplace.scratch().resolve(conf, "output")
            : Storage.parse(options.output(), conf);
    reporting.checkReportFile(inputs, path);
    OutputFolder output =
        new OutputFolder(options.output(), path, options.overwrite, ReportFile::isReport, conf);
    cleanup.add(output.open(inputs));
    workplace.requireEnded(output.staging().earlierJob(), options.output());
    output.staging().prepare(conf);
    if (options.printsRows()) {
      PrintStream before = System.out;
      cleanup.add(() -> System.setOut(before));
      System.setOut(System.err); // what a mapper prints is no row
    }
    return output;
  }
}
