package dev.nline.internal.run;

import static java.util.Objects.requireNonNull;

import dev.nline.internal.command.Console;
import dev.nline.internal.command.HadoopLog;
import dev.nline.internal.command.ReportFile;
import dev.nline.internal.command.ShowOptions;
import dev.nline.internal.files.Scratch;
import dev.nline.internal.files.Storage;
import dev.nline.internal.job.Cleanup;
import dev.nline.internal.job.Interruption;
import dev.nline.internal.job.LocalSettings;
import dev.nline.internal.job.Login;
import dev.nline.internal.job.TargetCluster;
import dev.nline.internal.output.ResultNames;
import dev.nline.internal.program.Program;
import dev.nline.internal.program.ProgramFiles;
import dev.nline.internal.report.Report;
import dev.nline.internal.report.ResultPreview;
import dev.nline.internal.report.Summary;
import dev.nline.internal.report.Trace;
import dev.nline.internal.settings.Defaults;
import dev.nline.internal.split.SplitRange;
import dev.nline.internal.split.TaggedSplits;
import dev.nline.internal.task.Explanation;
import dev.nline.internal.task.JobClasses;
import dev.nline.internal.watch.JobRecord;
import dev.nline.internal.watch.JobWatcher;
import dev.nline.text.Printable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code nline run}: runs a plain Hadoop program as it is written, and shows what its jobs did. */
@Command(
    name = "nline run",
    description = "Compiles and runs a plain Hadoop program, and shows what its jobs did.",
    sortOptions = false)
public final class RunCommand implements JobWatcher.Listener {
  private static final Pattern SETS_STOCK_FORMAT = Pattern.compile("\\bNLineInputFormat\\.class");

  @CommandLine.Mixin private final ShowOptions shown = new ShowOptions();

  @Option(
      names = "--main",
      paramLabel = "CLASS",
      description = "The main class, if there are several.")
  private @Nullable String mainClass;

  @Option(
      names = "-D",
      paramLabel = "NAME=VALUE",
      description = "A Hadoop setting for each new Configuration.")
  private Map<String, String> settings = new LinkedHashMap<>();

  @Parameters(
      index = "0",
      paramLabel = "PROGRAM",
      description = "A .java file, a folder of sources, or a jar.")
  private String program = "";

  @Parameters(index = "1..*", paramLabel = "ARGUMENT", description = "The program's own.")
  private List<String> arguments = new ArrayList<>();

  private final Console console = Console.ofSystem();
  private final TargetCluster cluster;
  private @Nullable ProgramFiles files;
  private @Nullable Report report;
  private volatile boolean lastFailed;

  private RunCommand(TargetCluster cluster) {
    this.cluster = cluster;
  }

  public static void main(String[] args) {
    runAndExit(TargetCluster.CONFIGURED, args);
  }

  public static void runAndExit(TargetCluster cluster, String... args) {
    HadoopLog.silence();
    int status;
    try (Interruption unused = new Interruption()) {
      status = new RunCommand(cluster).run(args);
    }
    System.exit(status);
  }

  private int run(String... args) {
    CommandLine commandLine =
        new CommandLine(this).setStopAtPositional(true).setExpandAtFiles(false);
    try (Cleanup cleanup = new Cleanup()) {
      commandLine.parseArgs(args);
      if (shown.help) {
        console.print(commandLine.getUsageMessage(CommandLine.Help.Ansi.OFF));
        return 0;
      }
      return run(cleanup);
    } catch (CommandLine.ParameterException e) {
      return console.complainOfUsage("nline run", String.valueOf(e.getMessage()));
    } catch (IOException | InterruptedException | RuntimeException e) {
      if (!Interruption.hasHappened()) { // else the JVM ends anyway, with a status of its own
        complain("nline run", e);
      }
      return 1;
    }
  }

  private int run(Cleanup cleanup) throws IOException, InterruptedException {
    if (shown.quiet) {
      console.beQuiet();
    }
    ReportFile reportFile =
        shown.report == null ? null : new ReportFile(shown.report, List.of(), null);
    report = reportFile == null ? null : new Report(program);
    Login.allowUserWithNoName();
    File folder = Scratch.newLocalFolder();
    cleanup.add(() -> FileUtils.deleteQuietly(folder));
    cleanup.add(() -> LocalSettings.deleteLinksInto(folder));
    File classes = Files.createDirectory(folder.toPath().resolve("classes")).toFile();
    files = ProgramFiles.of(program, classes);
    Program loaded = new Program(files.classPath(), folder);
    String main = files.mainClass(mainClass, arguments, loaded);
    if (!files.sources().isEmpty()) {
      files
          .classes()
          .forEach(loaded::hasMain); // loads them, since a shutdown hook outlives their files
    }
    HadoopLog.show(shown.verbose, files.classes());

    HadoopLog.onRefusedJob(
        cause -> {
          lastFailed = true;
          complain("error", cause);
        });

    boolean isOnCluster = !cluster.equals(TargetCluster.CONFIGURED);
    JobWatcher watcher = new JobWatcher(Storage.local(folder), isOnCluster, this);
    Configuration conf = new Configuration(false);
    watcher.settings().forEach(conf::set);
    settings.forEach(conf::set);
    shown.applyTo(conf);
    LocalSettings.forHadoopsOwnRunner(conf, Storage.local(folder));

    cluster.openCluster(conf, cleanup, console::inform);
    if (isOnCluster) {
      files
          .classPath()
          .forEach(
              entry ->
                  conf.set(
                      MRJobConfig.MAPREDUCE_APPLICATION_CLASSPATH,
                      conf.get(MRJobConfig.MAPREDUCE_APPLICATION_CLASSPATH)
                          + File.pathSeparator
                          + entry.getAbsolutePath()));
    }

    int status = 1;
    try {
      status = loaded.run(main, Defaults.chosenForThisRun(conf), arguments);
    } catch (ExecutionException e) {
      complain(main.replaceFirst(".*\\.", ""), requireNonNull(e.getCause()));
    }
    List<JobRecord> jobs = watcher.finish();
    cluster.jobEnded(!lastFailed).forEach(console::say);
    if (jobs.isEmpty() && status == 0 && !lastFailed) {
      console.say(
          "nline run: warning: the program ran no job, or only with new Configuration(false), which cannot be watched");
    }
    if (reportFile != null) {
      reportFile.write(String.valueOf(report));
    }
    return (status == 0 && lastFailed) ? 1 : status;
  }

  @Override
  public void submitted(JobStatus status) {
    if (!status.getJobID().getJtIdentifier().startsWith("local")) {
      console.inform(Summary.submitted(status.getJobID(), status.getTrackingUrl()));
    }
  }

  @Override
  public void ended(JobRecord job, int index) throws IOException {
    lastFailed = job.failure().isPresent();
    if (shown.trace) {
      console.print(Trace.asText(job, job.heading(index)));
    }
    Summary.ofJob(job, index).lines().forEach(console::inform);
    job.failure()
        .ifPresent(
            failure ->
                complain(shown.quiet ? job.heading(index) : "error", failure.asException("")));
    warnOfStockFormat(job);
    if (report != null) { // now, since the program may go on to delete the result
      Path output = new Path(job.conf().get(FileOutputFormat.OUTDIR, "file:/no-such-folder"));
      boolean hasResult = job.failure().isEmpty() && Storage.of(output, job.conf()).exists(output);
      report.add(
          job,
          index,
          hasResult
              ? Optional.of(ResultPreview.of(job, output, ResultNames::isPart))
              : Optional.empty());
    }
  }

  private void warnOfStockFormat(JobRecord job) throws IOException {
    CompressionCodecFactory codecs = new CompressionCodecFactory(job.conf());
    Optional<String> compressed =
        job.plan().others().stream()
            .filter(
                split -> JobClasses.isStockNLineFormat(TaggedSplits.formatOf(split, job.conf())))
            .map(split -> SplitRange.of(split, 0).get(0).file())
            .filter(file -> codecs.getCodec(new Path(null, null, "/" + file)) != null)
            .findFirst();
    if (compressed.isPresent()) {
      List<String> lines = requireNonNull(files).linesWith(SETS_STOCK_FORMAT);
      console.complain(
          "warning",
          "the result is wrong: Hadoop's NLineInputFormat cuts the compressed bytes of %s, and so loses or repeats lines\n%s, write dev.nline.%s.ExactNLineInputFormat.class in place of NLineInputFormat.class"
              .formatted(
                  Printable.escape(compressed.get()),
                  lines.isEmpty()
                      ? "Where the input format is set"
                      : "At " + Printable.escape(String.join(" or ", lines)),
                  job.inputFormat().contains(".mapred.") ? "mapred" : "input"));
    }
  }

  private void complain(String who, Throwable failure) {
    if (shown.verbose) {
      console.showStackTrace(failure);
    }
    console.complain(who, Explanation.of(failure));
  }
}
