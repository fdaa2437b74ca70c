package dev.nline.internal.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.nline.internal.disk.Folders;
import dev.nline.internal.files.InputFile;
import dev.nline.internal.files.Storage;
import dev.nline.internal.job.FullDisk;
import dev.nline.internal.job.JobEnvironment;
import dev.nline.internal.output.Published;
import dev.nline.internal.output.ResultNames;
import dev.nline.internal.read.RejectedLines;
import dev.nline.internal.report.PlanTable;
import dev.nline.internal.report.PlanWords;
import dev.nline.internal.report.Report;
import dev.nline.internal.report.ResultPreview;
import dev.nline.internal.report.RunResult;
import dev.nline.internal.report.Summary;
import dev.nline.internal.report.Trace;
import dev.nline.internal.split.Plan;
import dev.nline.internal.split.PlannedSplit;
import dev.nline.internal.task.Explanation;
import dev.nline.internal.watch.JobRecord;
import dev.nline.run.Outcome;
import dev.nline.text.Printable;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.time.Duration;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** The last step of a run: tells the user its plan or its result. */
final class Reporting {
  private final JobDefinition definition;
  private final String name;
  private final Options options;
  private final Console console;
  private final long startNanos = System.nanoTime();
  private @Nullable ReportFile report;
  private @Nullable Report page;

  Reporting(JobDefinition definition, Options options, Console console) {
    this.definition = definition;
    this.options = options;
    this.console = console;
    name = definition.name();
  }

  /** Refuses a wrong place for the report, before the job has run. */
  void checkReportFile(List<InputFile> inputs, @Nullable Path output) throws IOException {
    report =
        options.shown.report == null ? null : new ReportFile(options.shown.report, inputs, output);
    console.showStatus("counting lines...");
  }

  void showPlan(Plan plan, Configuration conf) throws IOException {
    console.showStatus("");
    Options.require(
        !options.records || plan.others().isEmpty(),
        "--records needs ExactNLineInputFormat. For another format, use --trace");
    console.print(out -> PlanTable.print(plan, options.records, conf, out));
    console.inform(
        (plan.others().isEmpty() ? PlanWords.input(plan) + ": " : "") + PlanWords.splits(plan));
    PlanWords.csv(plan, conf).ifPresent(console::inform);
    PlanWords.hint(plan).ifPresent(console::inform);
    if (options.hasOutput() && new File(options.output()).isFile()) {
      console.say(
          name
              + ": "
              + Printable.escape(options.output())
              + " was taken for OUTPUT, and not planned");
    }
    if (report != null) {
      report.write(Report.ofPlan(name, plan, conf));
    }
  }

  void showTrace(JobRecord job, String heading) throws IOException {
    if (options.shown.trace && options.printsRows()) { // standard output is taken
      Trace.asText(job, heading).lines().forEach(console::say);
    } else if (options.shown.trace) {
      console.print(Trace.asText(job, heading));
    }
  }

  void showResult(List<JobRecord> jobs, Published result) throws IOException {
    JobRecord last = jobs.get(jobs.size() - 1);
    Outcome outcome = new Outcome(JobRecord.countersOf(jobs), result.folder());
    if (options.printsRows()) {
      printRows(result.folder(), last.conf());
    }
    // The result is published by now, so nothing below may make the run a failure.
    try {
      RunResult run =
          new RunResult(
              name,
              Duration.ofNanos(System.nanoTime() - startNanos),
              jobs,
              options.printsRows() ? null : options.output(),
              last.hasAllCounters() ? definition.describe(outcome) : JobDefinition.rowsOf(outcome),
              ResultPreview.of(last, result.folder(), ResultNames::isPart),
              result.facts(),
              result.warnings(),
              result.howToGoOn().filter(way -> !options.printsRows()));
      Summary summary = Summary.ofRun(run);
      for (String line : options.shown.quiet ? summary.warnings() : summary.lines()) {
        console.say(line.startsWith("  fail ") ? options.settings.reword(line) : line);
      }
      adviseOnFullDisk(last);
      if (!last.hasAllCounters() && !options.shown.quiet) {
        console.remark("The cluster has no history of this job, so its own counters are not known");
      }
      if (report != null) {
        page = Report.ofRun(run, summary);
      }
    } catch (IOException | RuntimeException e) {
      remarkOn(e);
    }
  }

  /** Takes the warnings and findings. */
  void writeReport(List<String> messages) {
    try {
      if (report != null && page != null) {
        report.write(page.withMessages(messages));
      }
    } catch (IOException | RuntimeException e) {
      remarkOn(e);
    }
  }

  private void remarkOn(Exception afterPublishing) {
    console.remark(
        "warning: the result is complete, but: "
            + Explanation.of(afterPublishing).replace("\n", "; "));
  }

  private void adviseOnFullDisk(JobRecord job) {
    Path scratch = JobEnvironment.localScratchParent(job.conf());
    job.lost().stream()
        .flatMap(
            task ->
                FullDisk.advice(
                    requireNonNull(task.failure()).asException(""), options.output(), scratch)
                    .stream())
        .findFirst()
        .ifPresent(advice -> advice.lines().forEach(console::remark));
  }

  private void printRows(Path folder, Configuration conf) throws IOException {
    FileSystem fs = Storage.of(folder, conf);
    List<String> files =
        Folders.filesUnder(fs, folder).keySet().stream().sorted(PlannedSplit.NAME_ORDER).toList();
    console.print(
        out -> {
          for (String file : files) {
            if (!ResultNames.isHidden(file)) {
              try (InputStream in = fs.open(Storage.child(folder, file))) {
                in.transferTo(out);
              }
            }
          }
        });
    for (String file : files) {
      if (file.startsWith(RejectedLines.FOLDER + "/split")) {
        try (BufferedReader in =
            new BufferedReader(
                new InputStreamReader(fs.open(Storage.child(folder, file)), UTF_8))) {
          in.lines().forEach(console::say);
        }
      }
    }
  }
}
