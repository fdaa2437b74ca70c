package dev.nline.internal.run;

import static java.util.Objects.requireNonNull;

import dev.nline.internal.check.Inspector;
import dev.nline.internal.command.CommandFrame;
import dev.nline.internal.command.Console;
import dev.nline.internal.command.HadoopLog;
import dev.nline.internal.command.ReportFile;
import dev.nline.internal.compile.FetchedProgram;
import dev.nline.internal.compile.LibraryAdvice;
import dev.nline.internal.compile.Maven;
import dev.nline.internal.compile.SourceProgram;
import dev.nline.internal.disk.SharedLink;
import dev.nline.internal.files.RunException;
import dev.nline.internal.files.Scratch;
import dev.nline.internal.files.Storage;
import dev.nline.internal.job.Cleanup;
import dev.nline.internal.job.Login;
import dev.nline.internal.job.TargetCluster;
import dev.nline.internal.local.LocalSettings;
import dev.nline.internal.look.ProgramCode;
import dev.nline.internal.program.ClusterFolders;
import dev.nline.internal.program.GuardedFiles;
import dev.nline.internal.program.PathOptions;
import dev.nline.internal.program.Program;
import dev.nline.internal.program.ProgramFiles;
import dev.nline.internal.program.UsedClasses;
import dev.nline.internal.settings.Defaults;
import dev.nline.internal.task.JobClasses;
import dev.nline.internal.watch.JobRecord;
import dev.nline.internal.watch.JobWatcher;
import dev.nline.internal.watch.SideFileLinks;
import dev.nline.text.Printable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jspecify.annotations.Nullable;

/** {@code nline run}: runs a plain Hadoop program as it is written, and shows what its jobs did. */
public final class RunCommand {
  private static final String NAME = "nline run";

  /** Hadoop would try a host that does not answer for a quarter of an hour. */
  private static final Map<String, String> LITTLE_PATIENCE =
      Map.of(
          "ipc.client.connect.max.retries.on.timeouts",
          "1",
          "yarn.resourcemanager.connect.max-wait.ms",
          "30000",
          "yarn.resourcemanager.connect.retry-interval.ms",
          "15000");

  private final RunOptions options = new RunOptions();
  private final Console console = Console.ofSystem();
  private final CommandFrame frame = new CommandFrame(options, console);
  private final TargetCluster cluster;
  private final boolean isOnCluster;

  private RunCommand(TargetCluster cluster) {
    this.cluster = cluster;
    isOnCluster = !cluster.equals(TargetCluster.CONFIGURED);
  }

  public static void main(String[] args) {
    runAndExit(TargetCluster.CONFIGURED, args);
  }

  public static void runAndExit(TargetCluster cluster, String... args) {
    RunCommand command = new RunCommand(cluster);
    command.frame.runAndExit(args, cleanup -> command.run(args, cleanup));
  }

  private int run(String[] args, Cleanup cleanup) throws IOException, InterruptedException {
    options.check(isOnCluster);
    if (options.shown.quiet) {
      console.beQuiet();
    }
    ReportFile report =
        options.shown.report == null ? null : new ReportFile(options.shown.report, List.of(), null);
    Login.allowUserWithNoName();
    File folder = Scratch.newLocalFolder();
    cleanup.add(() -> FileUtils.deleteQuietly(folder));
    cleanup.add(SideFileLinks::closeAll);
    cleanup.add(SharedLink::closeAll);

    // 1. Compile or unpack the program, and look at its classes.
    ProgramFiles files = build(folder);
    PathOptions paths = PathOptions.of(options.paths, cluster.isTemporary(), folder);
    Program program = new Program(files, paths, folder);
    String main = files.mainClass(options.mainClass, options.arguments, program);
    if (!files.sources().isEmpty()) {
      files
          .classes()
          .forEach(program::hasMain); // loads them, since a shutdown hook outlives their files
    }
    Set<String> ownClasses = files.ownClasses(main);
    UsedClasses used = UsedClasses.of(List.of(main), ownClasses, program);
    Optional<Streaming> streaming = Streaming.of(main, options.arguments);
    if (streaming.isPresent() && !isOnCluster) {
      streaming.get().requireNothingOverwritten();
    }
    int beforeProgram = args.length - options.arguments.size() - 2;
    if (beforeProgram < 0 || !args[beforeProgram].equals("--")) {
      MisplacedOptions.requireNone(options.arguments, frame.optionNames(), used);
    }

    PathAdvice.requireNoCaseChanged(used, paths.rules());

    // 2. Make the settings that it starts with.
    Steering steering = new Steering(options, Storage.local(folder), isOnCluster, this::warn);
    Configuration conf = settings(steering, folder);
    cluster.openCluster(conf, cleanup, console::inform);
    cleanup.add(steering); // it may have to kill a job, so it ends before the cluster does
    Map<String, String> ofPaths = applyPaths(paths, files, folder, conf);
    if (isOnCluster) {
      sendToContainers(files, paths.isEmpty() ? null : program, ofPaths, folder, conf);
    }
    Places places = new Places(files);
    ClusterAdvice clusters =
        new ClusterAdvice(
            places, used, paths, SiteFiles.of(program, conf), options.words(), isOnCluster);
    clusters
        .beforeStart()
        .ifPresent(
            hosts -> {
              console.complain(NAME + ": note", "the program uses another machine\n" + hosts);
              LITTLE_PATIENCE.forEach((key, value) -> Defaults.set(conf, key, value));
            });

    // 3. Run it, and show its jobs.
    Failures failures =
        new Failures(
            options,
            console,
            steering.outputs,
            clusters,
            new PathAdvice(places, used, paths.rules()),
            new LibraryAdvice(files.sources()));
    Inspector inspector =
        new Inspector(
            conf,
            new ProgramCode(
                JobClasses.uninitialized(main, program).orElseThrow(), ownClasses::contains),
            Storage.local(folder),
            console);
    JobsShown shown = new JobsShown(options, conf, inspector, console, failures);
    JobWatcher watcher = new JobWatcher(Storage.local(folder), isOnCluster, shown, steering);
    watcher.settings().forEach(conf::set);
    HadoopLog.show(options.shown.verbose, files.classes());
    AtomicBoolean hasJobControlFailed = new AtomicBoolean();
    HadoopLog.onRefusedJob(
        cause -> {
          hasJobControlFailed.set(true);
          failures.tell("error", cause, steering.lastJob());
        });
    int status = 1;
    try {
      status = program.run(main, Defaults.chosenForThisRun(conf), options.arguments);
    } catch (ExecutionException e) {
      failures.tell(
          main.replaceFirst(".*\\.", ""), requireNonNull(e.getCause()), steering.lastJob());
    }

    // 4. Say what is left to say.
    List<JobRecord> jobs = watcher.finish();
    boolean lastFailed =
        hasJobControlFailed.get()
            || steering.hasLastJobFailed()
            || (!jobs.isEmpty() && jobs.get(jobs.size() - 1).failure().isPresent());
    cluster.jobEnded(!lastFailed).forEach(console::say);
    if (streaming.isPresent() && !jobs.isEmpty()) {
      failures.tellOfScripts(streaming.get(), jobs.get(jobs.size() - 1), isOnCluster);
    }
    if (steering.wasLastJobRefused()) {
      failures.tellOfRefusedJob(steering.lastJob().orElseThrow(), steering.refusal());
    } else if (!watcher.hasSeenAnyJob()) {
      failures.tellOfNoJob(status);
    }
    Optional<Path> stale = steering.outputs.folderOfFailedJob().filter(unused -> !lastFailed);
    stale.ifPresent(
        output ->
            console.complain(
                "error",
                Printable.escape(Storage.shortName(output))
                    + " has the result of an earlier run, since its job has failed. The program went on, and may have read that"));
    if (jobs.isEmpty() && status == 0 && !lastFailed) {
      inspector.missed("the kit has seen no job");
    }
    shown.hintAtJobs();
    boolean hasMistakes = !inspector.finish().isEmpty();
    if (report != null) {
      report.write(shown.page());
    }
    return (status == 0 && (lastFailed || hasMistakes || stale.isPresent())) ? 1 : status;
  }

  private ProgramFiles build(File folder) throws IOException, InterruptedException {
    File named = new File(options.program);
    Optional<FetchedProgram> fetched =
        named.exists() ? Optional.empty() : FetchedProgram.named(options.program);
    if (!named.exists() && fetched.isEmpty()) {
      throw RunException.about(options.program, "no such file or folder");
    }
    if (named.isFile() && options.program.endsWith(".py")) {
      throw RunException.about(options.program, Streaming.adviceOnScript(named));
    }
    File classes = Files.createDirectory(folder.toPath().resolve("classes")).toFile();
    Maven maven = new Maven(folder, console::inform);
    List<File> libraries = options.sources.fetchLibraries(maven);
    if (fetched.isPresent()) {
      List<File> jars = fetched.get().fetch(maven);
      return ProgramFiles.ofJar(
          jars.get(0), Stream.concat(libraries.stream(), jars.stream().skip(1)).toList(), classes);
    }
    return named.isFile() && !options.program.endsWith(".java")
        ? ProgramFiles.ofJar(named, libraries, classes)
        : SourceProgram.compile(
                named,
                classes,
                new SourceProgram.Options(
                    options.sources.encoding, libraries, options.words(), maven, false, this::warn))
            .files();
  }

  private Configuration settings(Steering steering, File folder) {
    Configuration conf = new Configuration(false);
    options.settings.forEach(conf::set);
    options.shown.applyTo(conf);

    LocalSettings.forHadoopsOwnRunner(conf, Storage.local(folder));
    steering.prepare(conf);
    return conf;
  }

  /** Adds the settings of {@code --path}, and returns them. */
  private Map<String, String> applyPaths(
      PathOptions paths, ProgramFiles files, File folder, Configuration conf) throws IOException {
    Map<String, String> before = Defaults.chosenForThisRun(conf);
    for (Map.Entry<String, String> moved : paths.clusters().entrySet()) {
      ClusterFolders.settings(moved.getKey(), moved.getValue()).forEach(conf::set);
      if (isOnCluster) {
        ClusterFolders.stagingSettings(moved.getKey(), Storage.local(folder)).forEach(conf::set);
      }
    }
    if (!paths.isEmpty()) {
      List<File> spared = new ArrayList<>(List.of(new File("."), new File(options.program)));
      files.sources().forEach(source -> spared.add(source.getAbsoluteFile().getParentFile()));
      GuardedFiles.install(conf, spared);
    }
    Map<String, String> added = Defaults.chosenForThisRun(conf);
    added.entrySet().removeAll(before.entrySet());
    return added;
  }

  /**
   * Takes the program too if {@code --path} changes its classes, and the settings of that option.
   */
  private static void sendToContainers(
      ProgramFiles files,
      @Nullable Program changed,
      Map<String, String> ofPaths,
      File folder,
      Configuration conf)
      throws IOException {
    List<File> classPath = new ArrayList<>(files.classPath());
    if (changed != null) {
      classPath.add(0, new File(folder, "changed-classes"));
      changed.writeClassesTo(classPath.get(0), ofPaths);
    }
    String setting = MRJobConfig.MAPREDUCE_APPLICATION_CLASSPATH;
    classPath.forEach(
        entry ->
            conf.set(setting, conf.get(setting) + File.pathSeparator + entry.getAbsolutePath()));
  }

  private void warn(String warning) {
    console.complain(NAME + ": warning", warning);
  }
}
