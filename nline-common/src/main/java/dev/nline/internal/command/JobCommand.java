package dev.nline.internal.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nline.input.ExactNLineInputFormat;
import dev.nline.input.InputSettings;
import dev.nline.internal.files.Folders;
import dev.nline.internal.files.InputNames;
import dev.nline.internal.files.RunException;
import dev.nline.internal.files.Scratch;
import dev.nline.internal.files.Storage;
import dev.nline.internal.output.OutputFolder;
import dev.nline.internal.read.RejectedLines;
import dev.nline.internal.report.PlanTable;
import dev.nline.internal.report.Report;
import dev.nline.internal.report.ReportFile;
import dev.nline.internal.report.ResultPreview;
import dev.nline.internal.report.Summary;
import dev.nline.internal.run.Cleanup;
import dev.nline.internal.run.DriverJob;
import dev.nline.internal.run.InputCopies;
import dev.nline.internal.run.JobRun;
import dev.nline.internal.run.RunResult;
import dev.nline.internal.run.TargetCluster;
import dev.nline.internal.settings.Defaults;
import dev.nline.internal.split.Plan;
import dev.nline.internal.split.PlannedSplit;
import dev.nline.internal.task.Explanation;
import dev.nline.internal.task.JobClasses;
import dev.nline.internal.task.TaskNote;
import dev.nline.run.Outcome;
import dev.nline.text.Printable;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.jspecify.annotations.Nullable;

/** Does what a job's options ask for, and tells the user how it went. */
final class JobCommand {
  private static final String STANDARD_STREAM = "-";

  private final String name;
  private final JobDefinition definition;
  private final Options options;
  private final Console console;
  private final Cleanup cleanup;
  private final Consumer<String> remarks;
  private final long startNanos = System.nanoTime();

  JobCommand(
      String name,
      JobDefinition definition,
      Options options,
      Console console,
      Cleanup cleanup,
      Consumer<String> remarks) {
    this.name = name;
    this.definition = definition;
    this.options = options;
    this.console = console;
    this.cleanup = cleanup;
    this.remarks = remarks;
  }

  /** Returns what the run did, unless it only printed the plan. */
  Optional<Outcome> run(DriverJob job, TargetCluster cluster)
      throws IOException, InterruptedException {
    Configuration conf = job.getConfiguration();
    define(job);
    boolean printsRows =
        options.hasOutput() && options.output().equals(STANDARD_STREAM) && !options.plan;
    Path output = options.plan || printsRows ? null : Storage.parse(options.output(), conf);
    try (Progress progress = new Progress(console, options, printsRows, remarks)) {
      JobRun run = new JobRun(job, cluster, cleanup, progress);
      ReportFile report =
          options.report == null ? null : new ReportFile(options.report, run.inputs(), output);
      if (options.plan) {
        Plan plan = run.preview();
        progress.close();
        showPlan(plan, conf, report);
        return Optional.empty();
      }
      if (printsRows) {
        PrintStream before = System.out;
        cleanup.add(() -> System.setOut(before));
        System.setOut(System.err); // what a mapper prints is no row
      }
      Path folder = output == null ? run.scratch().resolve(conf, "output") : output;
      RunResult result =
          run.run(
              options.output(),
              new OutputFolder(
                  options.output(), folder, options.overwrite, ReportFile::isReport, conf),
              options.resume);
      progress.close();
      if (printsRows) {
        printRows(folder, conf);
      }
      showResult(job, result, printsRows, progress.notes(), report);
      return Optional.of(result.outcome());
    }
  }

  private void define(DriverJob job) throws IOException, InterruptedException {
    Configuration conf = job.getConfiguration();
    options.applyTo(conf);
    Map<String, String> chosen = Defaults.chosenForThisRun(conf);
    chosen.remove(FileInputFormat.INPUT_DIR);
    Scratch forInput = Scratch.under(Scratch.localTemp(), new Configuration(false));
    List<Map.Entry<String, Path>> inputs = new ArrayList<>();
    for (String typed : options.inputs()) {
      inputs.add(
          typed.equals(STANDARD_STREAM)
              ? Map.entry(InputNames.STANDARD_INPUT, new Path(forInput.root(), "stdin"))
              : Map.entry(typed, Storage.parse(typed, conf)));
    }
    job.setInputs(inputs);
    job.setJobName(name);
    job.setJarByClass(definition.getClass());
    job.setInputFormatClass(ExactNLineInputFormat.class);

    definition.setConf(conf);
    definition.define(job);

    boolean mapOnly = job.getNumReduceTasks() == 0;
    chosen.forEach(conf::set);
    if (!JobClasses.usesStockNLineFormat(conf)) {
      Defaults.set(conf, InputSettings.LINES_PER_SPLIT, InputSettings.AUTO);
    }
    if (JobClasses.acceptsPackedSplits(conf)) {
      Defaults.set(conf, InputSettings.PACK_FILES, true);
    }
    job.setUsersSettings(chosen.keySet());
    options.requireFit(mapOnly, job.getNumReduceTasks());
    if (options.hasOutput() && options.output().equals(STANDARD_STREAM)) {
      conf.setBoolean(JobRun.KEEP_FINISHED_SPLITS, false); // no later run could find them
    }
    if (options.inputs().contains(STANDARD_STREAM)) {
      cleanup.add(() -> forInput.delete(conf));
      InputCopies.save(console.in(), forInput.resolve(conf, "stdin"), conf);
    }
  }

  private void showPlan(Plan plan, Configuration conf, @Nullable ReportFile report)
      throws IOException {
    if (plan.otherSplits() > 0) {
      throw new RunException(
          "--plan shows only the splits of ExactNLineInputFormat, and this job has another input format");
    }
    console.print(out -> PlanTable.print(plan, options.records, conf, out));
    console.err().println(Summary.input(plan) + ": " + Summary.splits(plan));
    Summary.hint(plan).ifPresent(console.err()::println);
    if (options.hasOutput() && new File(options.output()).isFile()) {
      console
          .err()
          .println(
              name
                  + ": "
                  + Printable.escape(options.output())
                  + " was taken for OUTPUT, and not planned");
    }
    if (report != null) {
      report.write(Report.ofPlan(name, plan));
    }
  }

  private void printRows(Path folder, Configuration conf) throws IOException {
    FileSystem fs = Storage.of(folder, conf);
    List<String> files =
        Folders.filesUnder(fs, folder).keySet().stream().sorted(PlannedSplit.NAME_ORDER).toList();
    console.print(
        out -> {
          for (String file : files) {
            if (!Storage.isHidden(file)) {
              try (InputStream in = fs.open(Storage.child(folder, file))) {
                in.transferTo(out);
              }
            }
          }
        });
    for (String file : files) {
      if (file.startsWith(RejectedLines.FOLDER + "/")) {
        try (BufferedReader in =
            new BufferedReader(
                new InputStreamReader(fs.open(Storage.child(folder, file)), UTF_8))) {
          in.lines().forEach(console.err()::println);
        }
      }
    }
  }

  /** The result is published by now, so nothing here may make the run a failure. */
  private void showResult(
      Job job,
      RunResult result,
      boolean printedRows,
      List<TaskNote> notes,
      @Nullable ReportFile report) {
    try {
      Summary summary =
          new Summary(
              name,
              Duration.ofNanos(System.nanoTime() - startNanos),
              result,
              definition.describe(result.outcome()),
              printedRows ? null : options.output(),
              ResultPreview.of(job, result.outcome()));
      summary.print(console.err());
      if (report != null) {
        report.write(Report.of(summary, notes));
      }
    } catch (IOException | RuntimeException e) {
      remarks.accept(
          "warning: the result is complete, but: " + Explanation.of(e).replace("\n", "; "));
    }
  }
}
