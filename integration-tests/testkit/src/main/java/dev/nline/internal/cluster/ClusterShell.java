package dev.nline.internal.cluster;

import static org.apache.hadoop.hdfs.client.HdfsClientConfigKeys.DFS_BLOCK_SIZE_DEFAULT;

import dev.nline.internal.command.CommandFrame;
import dev.nline.internal.command.Console;
import dev.nline.internal.job.Interruption;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code nline cluster shell}: keeps the mini clusters running for as long as a shell does. */
@Command(
    name = ClusterShell.NAME,
    description =
        "Starts MiniDFS and MiniYARN, and then a shell that has hadoop, hdfs, yarn and mapred.")
final class ClusterShell {
  static final String NAME = "nline cluster shell";

  @Option(names = "-D", paramLabel = "NAME=VALUE", description = "A Hadoop setting of the cluster.")
  private Map<String, String> settings = new HashMap<>();

  @Option(names = "-c", paramLabel = "SCRIPT", description = "Run these commands with sh, and end.")
  private @Nullable String script;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  private final Console console = Console.ofSystem();

  private ClusterShell() {}

  static void runAndExit(String... args) {
    ClusterShell shell = new ClusterShell();
    new CommandFrame(shell, shell.console).runAndExit(args, unused -> shell.run());
  }

  private int run() throws IOException, InterruptedException {
    settings.putIfAbsent(YarnConfiguration.LOG_AGGREGATION_ENABLED, "true"); // for "yarn logs"
    String hdfs = settings.get(FileSystem.FS_DEFAULT_NAME_KEY);
    if (hdfs != null && !hdfs.matches("hdfs://(localhost|127\\.0\\.0\\.1):\\d+/?")) {
      return console.complainOfUsage(NAME, "fs.defaultFS must look like hdfs://localhost:9000");
    }
    console.say("starting MiniDFS and MiniYARN...");
    try (ClusterProcess servers = new ClusterProcess(DFS_BLOCK_SIZE_DEFAULT, settings)) {

      List<String> command =
          new ArrayList<>(
              List.of(
                  "sh", "-c", ClusterHome.SHELL_KEEPER, servers.home().shellOptions().toString()));
      command.addAll(script == null ? usersShell() : List.of("sh", "-c", script));
      ProcessBuilder shell = new ProcessBuilder(command).inheritIO();
      new ShellHadoop(servers).install(shell.environment());
      shell.environment().keySet().removeAll(List.of("ENV", "BASH_ENV", "PROMPT_COMMAND"));
      shell.environment().put("PS1", "hadoop> ");

      Interruption.check();
      console.say("YARN's page:         " + servers.yarnPage());
      console.say("the history of jobs: " + servers.historyPage());
      console.say(
          "HDFS and its files end with this shell. Copy results out first, with hdfs dfs -get.");
      return waitFor(shell.start());
    }
  }

  private int waitFor(Process shell) throws InterruptedException {
    try {
      return shell.waitFor();
    } catch (InterruptedException e) {
      if (script != null) {
        shell.waitFor(10, TimeUnit.SECONDS); // after Ctrl-C, its trap may still save some files
      }
      throw e;
    }
  }

  /** It reads no start-up file, since that is where an installed Hadoop is put on the PATH. */
  private static List<String> usersShell() {
    File shell = new File(System.getenv().getOrDefault("SHELL", ""));
    if (!shell.canExecute() || !shell.isFile()) {
      return List.of("sh");
    }
    return switch (shell.getName()) {
      case "bash" -> List.of(shell.getPath(), "--norc");
      case "zsh", "csh", "tcsh" -> List.of(shell.getPath(), "-f");
      case "fish" -> List.of(shell.getPath(), "--no-config");
      default -> List.of(shell.getPath());
    };
  }
}
