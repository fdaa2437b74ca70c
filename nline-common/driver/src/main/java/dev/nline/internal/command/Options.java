package dev.nline.internal.command;

import dev.nline.input.BadLines;
import dev.nline.input.BlankLines;
import dev.nline.input.InputSettings;
import dev.nline.input.Numbering;
import dev.nline.internal.output.Request;
import dev.nline.internal.run.WrongUsageException;
import dev.nline.internal.scan.Quotes;
import dev.nline.internal.task.Watchers;
import dev.nline.text.NumberStyle;
import dev.nline.text.Printable;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.LocalJobRunner;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options of every job. Those about input become {@link InputSettings}. */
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

  @Option(
      names = {"-n", "--lines-per-split"},
      paramLabel = "N",
      description = "Lines for each map task. Default: auto.")
  @Nullable String linesPerSplit;

  @Option(names = "--reducers", paramLabel = "R", description = "How many reducers to run.")
  private @Nullable Integer reducers;

  @Option(names = "--plan", description = "Print the splits, and run nothing.")
  boolean plan;

  @Option(names = "--records", description = "With --plan: print each split's lines too.")
  boolean records;

  @Option(names = "--overwrite", description = "Replace an earlier result.")
  private boolean overwrite;

  @Option(
      names = "--numbering",
      paramLabel = "per-file|continuous",
      description = "Whether positions restart in each file. Default: per-file.")
  private @Nullable String numbering;

  @Option(
      names = "--skip-lines",
      paramLabel = "K",
      description = "Leave out the first K lines of each file.")
  private @Nullable Long skipLines;

  @Option(
      names = "--blank-lines",
      paramLabel = "count|skip",
      description = "Whether a blank line takes a position.")
  private @Nullable String blankLines;

  @Option(
      names = "--bad-lines",
      paramLabel = "fail|skip",
      description = "Stop at a bad line (default), or list it under OUTPUT/_rejected.")
  private @Nullable String badLines;

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description =
          "The charset of files with no byte-order mark. Default: UTF-8. bytes: lines stay as they are.")
  private @Nullable String encoding;

  @Option(
      names = "--delimiter",
      paramLabel = "TEXT",
      converter = EscapedText.class,
      description = "What ends a line, such as \\n or \\001. Default: LF, CRLF or CR.")
  private @Nullable String delimiter;

  @Option(names = "--csv", description = "A record is a CSV row, and each file has a header.")
  private boolean csv;

  @Option(
      names = "--header",
      description = "With CSV: the first record is the header, even if it holds numbers.")
  private boolean header;

  @Option(names = "--no-header", description = "With CSV: the first record is data.")
  private boolean noHeader;

  @Option(
      names = "--column",
      paramLabel = "NAME|K",
      description = "Give the mapper only this cell. K counts from 1. Implies --csv.")
  private @Nullable String column;

  @Option(
      names = "--csv-separator",
      paramLabel = "CHAR",
      converter = EscapedText.class,
      description = "Default: the one of , ; tab and | that the header has.")
  private @Nullable String csvSeparator;

  @Option(
      names = "--quotes",
      paramLabel = "standard|backslash|none",
      description =
          "With CSV: a quote in quotes is \"\" (default), or \\\"; or quotes are just text.")
  private @Nullable String quotes;

  @Option(
      names = "--decimal",
      paramLabel = "point|comma",
      description = "How numbers are written. It allows thousands separators.")
  private @Nullable String decimal;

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

  @Option(names = "--trace", description = "Print what flowed through each mapper and reducer.")
  boolean trace;

  @Option(names = "--report", paramLabel = "FILE.html", description = "Draw the run as a page.")
  @Nullable String report;

  @Option(names = "--quiet", description = "Print errors and warnings, but no progress or summary.")
  boolean quiet;

  @Option(names = "--verbose", description = "Show Hadoop's log, and stack traces.")
  boolean verbose;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  @Option(names = "--version", versionHelp = true, description = "Show the version.")
  boolean version;

  List<String> inputs() {
    return paths.size() == 1 ? paths : paths.subList(0, paths.size() - 1);
  }

  String output() {
    return paths.get(paths.size() - 1);
  }

  Request request() {
    return new Request(
        resume ? Request.Start.RESUME : restart ? Request.Start.RESTART : Request.Start.PLAIN,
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
    if (delimiter != null) {
      require(!delimiter.isEmpty(), "--delimiter is empty");
      conf.set(InputSettings.DELIMITER, delimiter);
      require(
          delimiter.equals(conf.get(InputSettings.DELIMITER)),
          "--delimiter cannot hold a ${variable} of Hadoop's");
    }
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
      conf.setDouble(Watchers.RETRY_DELAY, retryDelay);
    }
    if (keepGoing) {
      conf.setInt(MRJobConfig.MAP_FAILURES_MAX_PERCENT, 100);
    }
    if (trace) {
      conf.setBoolean(Watchers.TRACE, true);
    }
    if (report != null) {
      conf.setBoolean(Watchers.TIMINGS, true);
    }
    if (linesPerSplit != null) {
      require(
          linesPerSplit.matches(InputSettings.AUTO + "|[1-9]\\d{0,17}"),
          "--lines-per-split must be a whole number of at least 1, or auto");
      conf.set(InputSettings.LINES_PER_SPLIT, linesPerSplit);
    }
    if (reducers != null) {
      require(reducers >= 1, "--reducers must be at least 1");
      conf.setInt(MRJobConfig.NUM_REDUCES, reducers);
    }
    if (skipLines != null) {
      require(skipLines >= 0, "--skip-lines must be at least 0");
      conf.setLong(InputSettings.SKIP_LINES, skipLines);
    }
    choose(conf, InputSettings.NUMBERING, "--numbering", numbering, Numbering.values());
    choose(conf, InputSettings.BAD_LINES, "--bad-lines", badLines, BadLines.values());
    choose(
        conf,
        InputSettings.BLANK_LINES,
        "--blank-lines",
        blankLines,
        BlankLines.COUNT,
        BlankLines.SKIP);
    choose(conf, InputSettings.DECIMAL, "--decimal", decimal, NumberStyle.POINT, NumberStyle.COMMA);
    if (csv) {
      conf.setBoolean(InputSettings.CSV, true);
    }
    require(!header || !noHeader, "give --header or --no-header, not both");
    if (header || noHeader) {
      conf.setBoolean(InputSettings.CSV_HEADER, header);
    }
    choose(conf, InputSettings.CSV_QUOTES, "--quotes", quotes, Quotes.values());
    if (column != null) {
      conf.set(InputSettings.COLUMN, column);
    }
    if (csvSeparator != null) {
      require(
          csvSeparator.length() == 1 && csvSeparator.charAt(0) < 128,
          "--csv-separator must be one ASCII character");
      conf.set(InputSettings.CSV_SEPARATOR, "\\%03o".formatted((int) csvSeparator.charAt(0)));
    }
    if (encoding != null) {
      try {
        conf.set(
            InputSettings.ENCODING,
            encoding.equalsIgnoreCase(InputSettings.BYTES)
                ? InputSettings.BYTES
                : Charset.forName(encoding).name());
      } catch (IllegalArgumentException e) {
        throw new WrongUsageException("--encoding: this JDK knows no charset named " + encoding);
      }
    }
  }

  private static void choose(
      Configuration conf, String key, String option, @Nullable String typed, Enum<?>... choices) {
    if (typed != null) {
      List<String> spellings = Stream.of(choices).map(InputSettings::spell).toList();
      require(spellings.contains(typed), option + " must be " + String.join(" or ", spellings));
      conf.set(key, typed);
    }
  }

  private static void require(boolean condition, String complaint) {
    if (!condition) {
      throw new WrongUsageException(complaint);
    }
  }
}
