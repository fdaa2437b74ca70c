package dev.nline.internal.run;

import dev.nline.internal.command.Console;
import dev.nline.internal.compile.LibraryAdvice;
import dev.nline.internal.task.Explanation;
import dev.nline.internal.watch.JobRecord;
import dev.nline.text.Printable;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.conf.Configuration;

/** Tells the user of a program's failures, each with the advice that fits it. */
final class Failures {
  private final RunOptions options;
  private final Console console;
  private final JobOutputs outputs;
  private final ClusterAdvice clusters;
  private final PathAdvice paths;
  private final LibraryAdvice libraries;
  private volatile boolean hasTold;

  Failures(
      RunOptions options,
      Console console,
      JobOutputs outputs,
      ClusterAdvice clusters,
      PathAdvice paths,
      LibraryAdvice libraries) {
    this.options = options;
    this.console = console;
    this.outputs = outputs;
    this.clusters = clusters;
    this.paths = paths;
    this.libraries = libraries;
  }

  /**
   * Takes the settings of the job that has failed, or that the program has last tried to submit.
   */
  void tell(String who, Throwable failure, Optional<Configuration> job) {
    hasTold = true;
    if (options.shown.verbose) {
      console.showStackTrace(failure);
    }
    String all = ExceptionUtils.getStackTrace(failure);
    Optional<String> advice =
        job.flatMap(
                conf ->
                    all.contains("FileAlreadyExistsException")
                        ? adviceOnOutput(conf)
                        : ifReadable(() -> JobPaths.adviceOnSubfolder(conf, all)))
            .or(() -> adviceOnPaths(all))
            .or(() -> ifReadable(() -> libraries.forFailure(all)))
            .or(() -> adviceOnArguments(failure));
    console.complain(who, Explanation.of(failure) + advice.map(lines -> "\n" + lines).orElse(""));
  }

  /** Hadoop has not started the program's last job. The program may have caught that exception. */
  void tellOfRefusedJob(Configuration job, Optional<String> ownReason) {
    if (!hasTold) {
      Optional<String> advice =
          adviceOnOutput(job)
              .or(() -> ownReason)
              .or(() -> ifReadable(() -> adviceOnInput(job)))
              .or(this::adviceOnUnknownFailure);
      console.complain(
          "error",
          "Hadoop has refused the program's last job"
              + advice.map(lines -> "\n" + lines).orElse(""));
    }
  }

  void tellOfScripts(Streaming streaming, JobRecord job, boolean isOnCluster) throws IOException {
    if (job.failure().isPresent()) {
      streaming
          .causesOf(job.failure().get().message(), isOnCluster)
          .forEach(cause -> console.complain("cause", cause));
    }
  }

  /** The program has ended with no job. It may have caught an exception. */
  void tellOfNoJob(int status) {
    Optional<String> advice = adviceOnUnknownFailure();
    if (!hasTold && (status == 0 || advice.isPresent())) {
      console.complain(
          "nline run: warning",
          advice
              .map(lines -> "the program ran no job\n" + lines)
              .orElse(
                  "the program ran no job, or only with new Configuration(false), which cannot be watched"));
    }
  }

  private Optional<String> adviceOnPaths(String failure) {
    return clusters.forFailure(failure).or(() -> paths.forFailure(failure));
  }

  private Optional<String> adviceOnUnknownFailure() {
    return clusters.forUnknownFailure().or(paths::forUnknownFailure);
  }

  private Optional<String> adviceOnInput(Configuration job) throws IOException {
    return JobPaths.missingInputOf(job)
        .map(path -> "Input path does not exist: " + path)
        .map(
            cause ->
                Printable.escape(cause)
                    + adviceOnPaths("InvalidInputException: " + cause)
                        .map(lines -> "\n" + lines)
                        .orElse(""));
  }

  private Optional<String> adviceOnArguments(Throwable failure) {
    int given = options.arguments.size();
    boolean readsMore =
        failure instanceof ArrayIndexOutOfBoundsException
            && String.valueOf(failure.getMessage()).endsWith("for length " + given)
            && Stream.of(failure.getStackTrace())
                .limit(1)
                .anyMatch(frame -> frame.getMethodName().matches("main|run"));
    return Optional.of(
            "The program has got "
                + Printable.count(given, "argument")
                + ", and reads more. Put them after its name; most programs take an input and an output")
        .filter(advice -> readsMore);
  }

  private Optional<String> adviceOnOutput(Configuration job) {
    if (outputs.wasOwnFolderRefused()) {
      return Optional.of(
          "An earlier job of this program has written that folder. Give each job an output folder of its own");
    }
    // The shell's "mapred streaming" and "hadoop jar" come here too, and they have no --overwrite.
    boolean hasOverwrite =
        System.getenv("NLINE_SHELL") == null || !options.program.startsWith("org.apache.hadoop:");
    return options.overwrite
        ? Optional.empty()
        : ifReadable(() -> JobPaths.adviceOnOutput(job, hasOverwrite));
  }

  private static Optional<String> ifReadable(Callable<Optional<String>> advice) {
    try {
      return advice.call();
    } catch (Exception cannotLook) {
      return Optional.empty();
    }
  }
}
