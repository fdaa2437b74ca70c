package dev.nline.internal.run;

import dev.nline.internal.command.ShowOptions;
import dev.nline.internal.compile.SourceOptions;
import dev.nline.internal.job.WrongUsageException;
import dev.nline.internal.program.ClusterFolders;
import dev.nline.internal.program.PathRules;
import dev.nline.text.Printable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.mapreduce.MRConfig;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command line of {@code nline run}. */
@Command(
    name = "nline run",
    description = "Compiles and runs a plain Hadoop program, and shows what its jobs did.",
    sortOptions = false)
final class RunOptions {
  private static final int MOST_JOBS = 1000;

  @Option(
      names = "--path",
      paramLabel = "OLD=NEW",
      description =
          "Use NEW for the paths in the program's code that start with OLD, or for all files of the cluster OLD.")
  Map<String, String> paths = new LinkedHashMap<>();

  @Option(names = "--overwrite", description = "Let a job replace the result of an earlier run.")
  boolean overwrite;

  @Mixin final SourceOptions sources = new SourceOptions();

  @Option(
      names = "--jobs",
      paramLabel = "J",
      description = "Run J tasks at once, on the kit's engine. Each has static fields of its own.")
  @Nullable Integer jobs;

  @Option(
      names = "--main",
      paramLabel = "CLASS",
      description = "The main class, if there are several.")
  @Nullable String mainClass;

  @Option(
      names = "-D",
      paramLabel = "NAME=VALUE",
      description = "A Hadoop setting for each new Configuration.")
  Map<String, String> settings = new LinkedHashMap<>();

  @Mixin final ShowOptions shown = new ShowOptions();

  @Parameters(
      index = "0",
      paramLabel = "PROGRAM",
      description =
          "A .java file, a folder of sources, a jar, GROUP:ARTIFACT:VERSION, streaming or examples.")
  String program = "";

  @Parameters(index = "1..*", paramLabel = "ARGUMENT", description = "The program's own.")
  List<String> arguments = new ArrayList<>();

  /** Refuses what the options' types allow, but that makes no sense. */
  void check(boolean isOnCluster) {
    if (jobs != null && (jobs < 1 || jobs > MOST_JOBS)) {
      throw new WrongUsageException("--jobs must be from 1 to " + Printable.number(MOST_JOBS));
    }
    if (jobs != null && isOnCluster) {
      throw new WrongUsageException("--jobs is for a run on this machine, and not on a cluster");
    }
    if (jobs != null
        && !settings.getOrDefault(MRConfig.FRAMEWORK_NAME, "local").endsWith("local")) {
      throw new WrongUsageException(
          "--jobs is for a run on this machine, and -D "
              + MRConfig.FRAMEWORK_NAME
              + " names a cluster");
    }
    paths.forEach(
        (old, replacement) -> {
          if (old.matches("[/\\\\]*") || replacement.isEmpty()) {
            throw new WrongUsageException(
                "--path needs two paths, as in --path /home/author/lab=.");
          }
        });
  }

  /** Returns the words of the command line that may name a class. */
  List<String> words() {
    return Stream.of(arguments.stream(), settings.values().stream(), Stream.ofNullable(mainClass))
        .flatMap(words -> words)
        .toList();
  }

  /**
   * Says whether {@code --path} puts a cluster into a local folder, which no other machine can
   * read.
   */
  boolean keepsJobsHere() {
    return paths.entrySet().stream()
        .anyMatch(
            path ->
                ClusterFolders.isAddress(path.getKey())
                    && (!PathRules.isUri(path.getValue()) || path.getValue().startsWith("file:")));
  }
}
