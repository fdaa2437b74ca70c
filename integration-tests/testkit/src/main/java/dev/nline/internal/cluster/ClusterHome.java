package dev.nline.internal.cluster;

import dev.nline.internal.files.Scratch;
import dev.nline.internal.files.Serialized;
import dev.nline.internal.files.Storage;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.util.Shell;

/** The private folder of a mini cluster. Its client and its servers both use it. */
record ClusterHome(java.nio.file.Path folder) {
  /**
   * The script of an outer sh. That is there only to have a command line by which {@link #remove}
   * finds a shell.
   */
  static final String SHELL_KEEPER = "trap : INT; \"$@\"; exit";

  static ClusterHome create() throws IOException {
    // YARN writes these paths into shell scripts, with no quotes.
    File temp = Storage.asFile(Scratch.plainOrSystem(Scratch.localTemp()));
    ClusterHome home = new ClusterHome(Files.createTempDirectory(temp.toPath(), "nline-cluster-"));
    Files.createSymbolicLink(
        home.javaHome(), java.nio.file.Path.of(System.getProperty("java.home")));
    return home;
  }

  java.nio.file.Path javaHome() {
    return folder.resolve("jdk");
  }

  ContainerLogs logs() {
    return new ContainerLogs(folder.resolve("yarn").toFile());
  }

  /** Returns the folder that a shell takes for its Hadoop installation. */
  java.nio.file.Path hadoop() {
    return folder.resolve("hadoop");
  }

  /**
   * A shell and its JVMs have this file on their command lines, and so {@link #remove} finds them.
   */
  java.nio.file.Path shellOptions() {
    return hadoop().resolve("java-options");
  }

  /** Takes out the variables by which an installed Hadoop, or its login, would be found. */
  static void hideInstalledHadoop(Map<String, String> environment) {
    environment
        .keySet()
        .removeIf(
            name -> name.matches("(?i)(BASH_FUNC_)?((HADOOP|HDFS|YARN|MAPRED)(_.*|\\W*)|KRB5.*)"));
  }

  /** Starts a JVM that has this one's class path, and gives its main class this folder. */
  Process startJvm(Class<?> main) throws IOException {
    // Where it can, YARN gives each container a session of its own. So the JVM that removes the
    // containers must also outlive a signal to the client's whole process group.
    List<String> command = new ArrayList<>(Shell.isSetsidAvailable ? List.of("setsid") : List.of());
    command.add(System.getProperty("java.home") + "/bin/java");
    Collections.addAll(command, ClusterSettings.QUICK_JVM.split(" ", -1));
    Collections.addAll(
        command,
        "-Djava.io.tmpdir=" + folder,
        "-Dlog4j.configuration=dev/nline/testkit/log-to-file.properties",
        "-cp",
        ContainerClasspath.of(Object.class),
        main.getName(),
        folder.toString());
    ProcessBuilder jvm = new ProcessBuilder(command);
    hideInstalledHadoop(jvm.environment());
    return jvm.directory(folder.toFile()).redirectError(ProcessBuilder.Redirect.DISCARD).start();
  }

  /**
   * Removes a cluster whose client was killed. Its servers cannot, since they write there until
   * they end.
   */
  public static void main(String[] args) {
    new ClusterHome(java.nio.file.Path.of(args[0])).remove();
  }

  /** The client leaves the settings that it wants, and the servers leave those for its jobs. */
  void writeSettings(Map<String, String> settings) throws IOException {
    Serialized.store(new HashMap<>(settings), Files.newOutputStream(folder.resolve("settings")));
  }

  Map<String, String> readSettings() throws IOException {
    return Serialized.<HashMap<String, String>>load(
        Files.newInputStream(folder.resolve("settings")));
  }

  /** Ends the cluster's containers and its shell, and deletes the folder. */
  void remove() {
    // Twice, since a launch script may have been about to start a container.
    for (int round = 0; round < 2; round++) {
      ProcessHandle.allProcesses()
          .filter(process -> isOurs(process.info()))
          .flatMap(process -> Stream.concat(Stream.of(process), process.descendants()))
          .toList()
          .forEach(ProcessHandle::destroyForcibly);
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(100));
      FileUtil.fullyDelete(folder.toFile(), true); // YARN takes the write bit from what it unpacks
    }
  }

  /**
   * Knows a process by the very words with which the kit or YARN has started it. An editor, or a
   * {@code tail} of a container's log, also has this folder on its command line.
   */
  private boolean isOurs(ProcessHandle.Info process) {
    String words = process.commandLine().orElse("");
    String program = new File(process.command().orElse("")).getName();
    if (program.equals("java")) {
      return words.contains(" @" + shellOptions())
          || words.contains(" -Dyarn.app.container.log.dir=" + folder + "/");
    }
    String launchScript =
        Pattern.quote(folder + "/")
            + "\\S+/(launch_container|default_container_executor(_session)?)\\.sh";
    return words.contains(" -c " + SHELL_KEEPER + " " + shellOptions())
        || (program.equals("bash") && words.matches("\\S+ " + launchScript));
  }
}
