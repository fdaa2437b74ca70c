package dev.nline.internal.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.nline.input.InputException;
import dev.nline.internal.check.Inspector;
import dev.nline.internal.classes.Exits;
import dev.nline.internal.disk.LocalFiles;
import dev.nline.internal.files.RunException;
import dev.nline.internal.job.Cleanup;
import dev.nline.internal.job.FullDisk;
import dev.nline.internal.job.Interruption;
import dev.nline.internal.job.JobEnvironment;
import dev.nline.internal.job.Login;
import dev.nline.internal.job.TargetCluster;
import dev.nline.internal.job.WrongUsageException;
import dev.nline.internal.task.Explanation;
import dev.nline.mapreduce.MapOnly;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.util.Daemon;
import org.apache.hadoop.util.VersionInfo;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;

/** Takes a job from its arguments to its exit status. */
public final class Driver {
  private static final int DONE = 0;
  private static final int FAILED = 1;

  /** Time for the JVM to end by itself. */
  private static final long OWN_EXIT_MILLIS = 500;

  private final JobDefinition definition;
  private final Console console;
  private final TargetCluster cluster;
  private final Options options = new Options();
  private final HadoopOptions hadoopOptions = new HadoopOptions();
  private final CommandLine commandLine;
  private final String name;

  private boolean isWholeProgram;
  private @Nullable Path scratch;
  private @Nullable JobRun jobRun;

  /** Prepares one run. */
  public Driver(JobDefinition definition, Console console, TargetCluster cluster) {
    this.definition = definition;
    this.console = console;
    this.cluster = cluster;
    name = definition.name();
    CommandLine.Model.CommandSpec spec =
        CommandLine.Model.CommandSpec.forAnnotatedObjectLenient(definition.command());
    spec.name(name)
        .usageMessage()
        .sortOptions(false)
        .abbreviateSynopsis(true)
        .width(100)
        .longOptionsMaxWidth(34);
    commandLine = new CommandLine(spec);
    options.settings.addTo(spec, definition.type().getAnnotation(MapOnly.class));
    addUnlessTaken("options", options);
    addUnlessTaken("shown", options.shown);
    addUnlessTaken("hadoop", hadoopOptions);
    commandLine.setExpandAtFiles(false).setOverwrittenOptionsAllowed(true);
  }

  /** Runs a job as the whole program: with a quiet log, cleanup on Ctrl-C, and an exit status. */
  public static void runAndExit(JobDefinition definition, TargetCluster cluster, String... args) {
    HadoopLog.silence();
    Configuration conf = new Configuration();
    Login.startInBackground();
    // Tasks may still hold the heap when the run has ended, so this is made while there is room.
    byte[] outOfMemory =
        (definition.name() + ": " + RunException.OUT_OF_MEMORY.replace("\n", "\n  ") + "\n")
            .getBytes(UTF_8);
    int status;
    try (Interruption unused = new Interruption()) {
      Driver driver = new Driver(definition, Console.ofSystem(), cluster);
      driver.isWholeProgram = true;
      status = driver.run(conf, args);
    } catch (OutOfMemoryError whileExplaining) {
      System.err.write(outOfMemory, 0, outOfMemory.length);
      status = FAILED;
    }
    if (status != DONE) {
      Exits.exit(status);
    }
    exitAfter(Thread.currentThread());
  }

  /**
   * The caller may go on to another job. Threads that a job has left must not keep the JVM alive.
   */
  private static void exitAfter(Thread caller) {
    AtomicInteger status = new AtomicInteger(DONE);
    Thread.UncaughtExceptionHandler usual = caller.getUncaughtExceptionHandler();
    caller.setUncaughtExceptionHandler(
        (thread, thrown) -> {
          status.set(FAILED);
          usual.uncaughtException(thread, thrown);
        });
    new Daemon(
            () -> {
              try {
                caller.join();
                Thread.sleep(OWN_EXIT_MILLIS);
                Exits.exit(status.get());
              } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
              }
            })
        .start();
  }

  /** Returns 0 if the job is done, 1 if it or its input failed, and 2 for wrong usage. */
  public int run(Configuration conf, String... args) {
    try {
      requireReadable(args);
      commandLine.parseArgs(args);
      if (options.shown.help) {
        console.print(commandLine.getUsageMessage(CommandLine.Help.Ansi.OFF));
      } else if (options.version) {
        console.print(version() + "\n");
      } else if (!execute(conf)) {
        return FAILED;
      }
      return DONE;
    } catch (ParameterException | WrongUsageException e) {
      return console.complainOfUsage(name, options.settings.reword(String.valueOf(e.getMessage())));
    } catch (IOException | InterruptedException | RuntimeException | Error e) {
      if (options.shown.verbose) {
        console.showStackTrace(e);
      }
      console.complain(name, Interruption.hasHappened() ? "interrupted" : explain(e));
      return FAILED;
    } finally {
      console.sayRemarks();
    }
  }

  /** Returns what has looked for the job's mistakes, if the run has got so far. */
  public Optional<Inspector> inspector() {
    return Optional.ofNullable(jobRun).flatMap(JobRun::inspector);
  }

  /** A job's own option wins over one of the same name that every job has. */
  private void addUnlessTaken(String group, Object common) {
    CommandLine.Model.CommandSpec mixin = CommandLine.Model.CommandSpec.forAnnotatedObject(common);
    for (CommandLine.Model.OptionSpec option : List.copyOf(mixin.options())) {
      if (Stream.of(option.names())
          .anyMatch(commandLine.getCommandSpec().optionsMap()::containsKey)) {
        mixin.remove(option);
      }
    }
    commandLine.getCommandSpec().addMixin(group, mixin);
  }

  private boolean execute(Configuration given) throws IOException, InterruptedException {
    if (options.shown.verbose) {
      HadoopLog.show();
    }
    if (options.shown.quiet) {
      console.beQuiet();
    }
    Explanation.loadWhileThereIsRoom();
    Cleanup cleanup = new Cleanup();
    try {
      Login.allowUserWithNoName();
      Configuration conf = new JobConf(given);
      hadoopOptions.applyTo(conf);
      scratch = JobEnvironment.localScratchParent(conf);
      if (isWholeProgram) {
        LocalFiles.allowCaching(conf);
      }
      jobRun = new JobRun(definition, options, cluster, console, cleanup);
      return jobRun.run(conf);
    } finally {
      try {
        cleanup.close();
      } catch (IOException e) {
        console.remark(
            "warning: temporary files may be left behind: "
                + Explanation.of(e).lines().findFirst().orElse(""));
      }
    }
  }

  /** In the POSIX locale, the JVM has lost each byte of an argument that is not ASCII. */
  private static void requireReadable(String... args) {
    String charset = System.getProperty("sun.jnu.encoding", UTF_8.name());
    for (String arg : args) {
      if (arg.contains("\ufffd") && !charset.equals(UTF_8.name())) {
        throw new WrongUsageException(
            "this locale's charset, %s, cannot spell %s: set LC_ALL=C.UTF-8"
                .formatted(charset, arg));
      }
    }
  }

  private String explain(Throwable failure) {
    String message = options.settings.reword(Explanation.of(failure));
    if (scratch != null && options.hasOutput()) {
      message +=
          FullDisk.advice(failure, options.output(), scratch)
              .map(advice -> "\n" + advice)
              .orElse("");
    }
    return options.shown.verbose
            || message.contains("\n")
            || failure instanceof InputException
            || failure instanceof RunException
        ? message
        : message + "\nRun with --verbose for the details";
  }

  private String version() throws IOException {
    Properties kit = new Properties();
    try (InputStream in = requireNonNull(Driver.class.getResourceAsStream("version.properties"))) {
      kit.load(in);
    }
    return "%s (nline %s, Hadoop %s)"
        .formatted(name, kit.getProperty("version"), VersionInfo.getVersion());
  }
}
