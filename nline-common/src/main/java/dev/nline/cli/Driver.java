package dev.nline.cli;

import static java.util.Objects.requireNonNull;

import dev.nline.input.ExactNLineInputFormat;
import dev.nline.input.InputSettings;
import dev.nline.input.Plan;
import dev.nline.mapreduce.InputOrderOutputFormat;
import dev.nline.run.Defaults;
import dev.nline.run.Failures;
import dev.nline.run.Interruption;
import dev.nline.run.JobRun;
import dev.nline.run.Outcome;
import dev.nline.run.Venue;
import dev.nline.text.Printable;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.util.VersionInfo;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;

/** Takes a {@link LineJob} from its arguments to its exit status. */
public final class Driver {
  private static final int DONE = 0;
  private static final int FAILED = 1;
  private static final int WRONG_USAGE = 2;

  private final LineJob definition;
  private final Console console;
  private final @Nullable Venue venue;
  private final Options options = new Options();
  private final HadoopOptions hadoopOptions = new HadoopOptions();
  private final CommandLine commandLine;
  private final String name;
  private final long startNanos = System.nanoTime();
  private @Nullable Outcome outcome;

  /** Prepares one run. With no venue, the job runs wherever its configuration says. */
  public Driver(LineJob definition, Console console, @Nullable Venue venue) {
    this.definition = definition;
    this.console = console;
    this.venue = venue;
    Command command = definition.getClass().getAnnotation(Command.class);
    name = command == null ? definition.getClass().getSimpleName() : command.name();
    CommandLine.Model.CommandSpec spec =
        CommandLine.Model.CommandSpec.forAnnotatedObjectLenient(definition);
    spec.name(name)
        .usageMessage()
        .sortOptions(false)
        .abbreviateSynopsis(true)
        .width(100)
        .longOptionsMaxWidth(34);
    commandLine =
        new CommandLine(spec)
            .addMixin("options", options)
            .addMixin("hadoop", hadoopOptions)
            .setExpandAtFiles(false)
            .setOverwrittenOptionsAllowed(true);
  }

  /** Runs a job as the whole program: with a quiet log, cleanup on Ctrl-C, and an exit status. */
  public static void runAndExit(LineJob definition, @Nullable Venue venue, String... args) {
    HadoopLog.silence();
    int status;
    try (Interruption unused = new Interruption()) {
      status = new Driver(definition, Console.standard(), venue).run(new Configuration(), args);
    }
    System.exit(status);
  }

  /** Returns 0 if the job is done, 1 if it or its input failed, and 2 for wrong usage. */
  public int run(Configuration conf, String... args) {
    try {
      commandLine.parseArgs(args);
      if (options.help) {
        commandLine.usage(console.out(), CommandLine.Help.Ansi.OFF);
      } else if (options.version) {
        console.out().println(version());
      } else {
        execute(conf);
      }
      return DONE;
    } catch (ParameterException | UsageException e) {
      complain(Printable.escape(String.valueOf(e.getMessage())) + "\nSee the options with --help");
      return WRONG_USAGE;
    } catch (IOException | InterruptedException | RuntimeException | Error e) {
      if (options.verbose) {
        ExceptionUtils.getStackTrace(e)
            .lines()
            .map(Printable::escape)
            .forEach(console.err()::println);
      }
      complain(Interruption.hasHappened() ? "interrupted" : Failures.describe(e));
      return FAILED;
    } finally {
      console.out().flush();
    }
  }

  /** Returns what the run did, if it ran a job to its end. */
  public Optional<Outcome> outcome() {
    return Optional.ofNullable(outcome);
  }

  private void execute(Configuration given) throws IOException, InterruptedException {
    if (options.verbose) {
      HadoopLog.show();
    }
    Job job = define(given);
    Configuration conf = job.getConfiguration();
    Outcome done;
    ReportFile report;
    try (JobRun run = new JobRun(job, options.inputs(), venue);
        Progress progress = new Progress(console, !options.verbose)) {
      report = options.report == null ? null : new ReportFile(options.report, run.inputs());
      if (options.plan) {
        preview(run, progress, conf, report);
        return;
      }
      done = run.run(options.output(), options.overwrite, report != null, progress);
    }
    outcome = done;
    Summary summary =
        new Summary(
            name,
            Duration.ofNanos(System.nanoTime() - startNanos),
            done,
            definition.describe(done),
            options.output(),
            ResultPreview.of(job, done.output()));
    summary.print(console.err());
    if (report != null) {
      report.write(Report.of(summary));
    }
  }

  private void preview(
      JobRun run, Progress progress, Configuration conf, @Nullable ReportFile report)
      throws IOException, InterruptedException {
    Plan plan = run.preview();
    progress.close();
    PlanTable.print(plan, options.records, conf, console.out());
    console.out().flush();
    console.err().println(Summary.input(plan) + ": " + Summary.splits(plan));
    Summary.hint(plan).ifPresent(console.err()::println);
    if (options.hasOutput() && new File(options.output()).isFile()) {
      complain(Printable.escape(options.output()) + " was taken for OUTPUT, and not planned");
    }
    if (report != null) {
      report.write(Report.ofPlan(name, plan));
    }
  }

  private Job define(Configuration given) throws IOException {
    Job job = Job.getInstance(given);
    Configuration conf = job.getConfiguration();
    hadoopOptions.applyTo(conf);
    options.applyTo(conf);
    Map<String, String> chosen = Defaults.chosenForThisRun(conf);

    job.setJobName(name);
    job.setJarByClass(definition.getClass());
    job.setInputFormatClass(ExactNLineInputFormat.class);
    Defaults.set(conf, InputSettings.LINES_PER_SPLIT, InputSettings.AUTO);
    definition.setConf(conf);
    definition.define(job);
    boolean mapOnly = job.getNumReduceTasks() == 0;
    if (mapOnly) {
      Defaults.set(
          conf, MRJobConfig.OUTPUT_FORMAT_CLASS_ATTR, InputOrderOutputFormat.class.getName());
    }

    chosen.forEach(conf::set);
    if (mapOnly != (job.getNumReduceTasks() < 1)) {
      throw new UsageException(
          mapOnly ? "this job has no reducers" : "--reducers must be at least 1");
    }
    return job;
  }

  private String version() throws IOException {
    Properties kit = new Properties();
    try (InputStream in = requireNonNull(Driver.class.getResourceAsStream("version.properties"))) {
      kit.load(in);
    }
    return "%s (nline %s, Hadoop %s)"
        .formatted(name, kit.getProperty("version"), VersionInfo.getVersion());
  }

  private void complain(String message) {
    console.err().println(name + ": " + message.replace("\n", "\n  "));
  }
}
