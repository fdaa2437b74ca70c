package dev.nline.internal.command;

import dev.nline.internal.job.WrongUsageException;
import dev.nline.internal.resume.ResumeOptions;
import dev.nline.internal.task.WatchSettings;
import dev.nline.text.Printable;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.LocalJobRunner;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options of every job. Those that only make a setting are in {@link SettingOptions}. */
final class Options {
  /** Each is a task and a file, however small the input is. */
  private static final int MAX_REDUCERS = 10_000;

  private static final int MAX_JOBS = 1_000;

  @Parameters(
      paramLabel = "INPUT... OUTPUT",
      hideParamSyntax = true,
      description =
          "Files, folders or globs to read, then a new folder for the result. - is standard input or output.")
  private List<String> paths = new ArrayList<>();

  final SettingOptions settings = new SettingOptions();
  final ShowOptions shown = new ShowOptions();

  @Option(names = "--plan", description = "Print the splits, and run nothing.")
  boolean plan;

  @Option(names = "--records", description = "With --plan: print each split's lines too.")
  boolean records;

  @Option(names = "--overwrite", description = "Replace an earlier result.")
  private boolean overwrite;

  @Option(
      names = "--jobs",
      paramLabel = "J",
      description =
          "How many local tasks run at once. Default: the cores, if the job says that is safe; else 1.")
  private @Nullable Integer jobs;

  @Option(
      names = "--retries",
      paramLabel = "K",
      description = "How often a failed map task is tried again.")
  private @Nullable Integer retries;

  @Option(
      names = "--resume",
      description = "With no reducers: run only the splits that failed, changed or are new.")
  private boolean resume;

  @Option(names = "--restart", description = "Delete kept work, and run every split.")
  private boolean restart;

  @Option(
      names = "--keep-going",
      description = "With no reducers: run every split, and publish those that finish.")
  boolean keepGoing;

  @Option(
      names = "--retry-delay",
      paramLabel = "SECONDS",
      description = "The pause before the second try, doubled for each later one. Default: 1.")
  private @Nullable Double retryDelay;

  @Option(names = "--version", versionHelp = true, description = "Show the version.")
  boolean version;

  List<String> inputs() {
    return paths.size() == 1 ? paths : paths.subList(0, paths.size() - 1);
  }

  String output() {
    return paths.get(paths.size() - 1);
  }

  ResumeOptions resumeOptions() {
    return new ResumeOptions(
        resume
            ? ResumeOptions.Start.RESUME
            : restart ? ResumeOptions.Start.RESTART : ResumeOptions.Start.PLAIN,
        overwrite);
  }

  static boolean isStandardInput(String typed) {
    return typed.equals("-") || typed.equals("/dev/stdin");
  }

  boolean printsRows() {
    return hasOutput() && output().equals("-");
  }

  boolean hasOutput() {
    return paths.size() > 1;
  }

  /** Checks the options against what the job has defined. */
  void requireFit(boolean definedWithNoReducers, int reducerCount, boolean isChain) {
    require(
        !isChain || !(resume || keepGoing),
        "a chain of jobs keeps no work, so it has no --resume or --keep-going");
    require(!definedWithNoReducers || reducerCount == 0, "this job has no reducers");
    require(definedWithNoReducers || reducerCount >= 1, "--reducers must be at least 1");
    require(
        reducerCount <= MAX_REDUCERS,
        "--reducers may be at most " + Printable.number(MAX_REDUCERS));
    require(!resume || definedWithNoReducers, "--resume is for a job with no reducers");
    require(!keepGoing || definedWithNoReducers, "--keep-going is for a job with no reducers");
  }

  /** Checks the options, and writes them as settings. */
  void applyTo(Configuration conf) {
    require(!paths.isEmpty(), "name an INPUT and an OUTPUT");
    require(plan || hasOutput(), "name an OUTPUT folder after the input");
    require(plan || !records, "--records goes with --plan");
    require(
        inputs().stream().filter(Options::isStandardInput).count() <= 1,
        "standard input can be read only once");
    require(!resume || !output().equals("-"), "--resume needs a folder as OUTPUT");
    settings.given().forEach(conf::set);
    if (jobs != null) {
      require(
          jobs >= 1 && jobs <= MAX_JOBS, "--jobs must be from 1 to " + Printable.number(MAX_JOBS));
      conf.setInt(LocalJobRunner.LOCAL_MAX_MAPS, jobs);
      conf.setInt(LocalJobRunner.LOCAL_MAX_REDUCES, jobs);
    }
    if (retries != null) {
      require(retries >= 0 && retries < Integer.MAX_VALUE, "--retries must be at least 0");
      conf.setInt(MRJobConfig.MAP_MAX_ATTEMPTS, retries + 1);
    }
    require(!resume || !restart, "give --resume or --restart, not both");
    if (retryDelay != null) {
      require(retryDelay >= 0 && Double.isFinite(retryDelay), "--retry-delay must be at least 0");
      conf.setDouble(WatchSettings.RETRY_DELAY, retryDelay);
    }
    if (keepGoing) {
      conf.setInt(MRJobConfig.MAP_FAILURES_MAX_PERCENT, 100);
    }
    shown.applyTo(conf);
  }

  static void require(boolean condition, String complaint) {
    if (!condition) {
      throw new WrongUsageException(complaint);
    }
  }
}
