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
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileUtil;

/** The private folder of a mini cluster. Its client and its servers both use it. */
record ClusterHome(java.nio.file.Path folder) {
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

  /** Starts a JVM that has this one's class path, and gives its main class this folder. */
  Process startJvm(Class<?> main) throws IOException {
    List<String> command = new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/java"));
    Collections.addAll(command, ClusterSettings.QUICK_JVM.split(" ", -1));
    Collections.addAll(
        command,
        "-Djava.io.tmpdir=" + folder,
        "-Dlog4j.configuration=dev/nline/testkit/log-to-file.properties",
        "-cp",
        ContainerClasspath.of(Object.class),
        main.getName(),
        folder.toString());
    return new ProcessBuilder(command)
        .directory(folder.toFile())
        .redirectError(ProcessBuilder.Redirect.DISCARD)
        .start();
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

  /** Ends the cluster's containers, and deletes the folder. */
  void remove() {
    // Twice, since a launch script may have been about to start a container.
    for (int round = 0; round < 2; round++) {
      ProcessHandle.allProcesses()
          .filter(
              process ->
                  process
                      .info()
                      .commandLine()
                      .filter(line -> line.contains(folder + "/") && line.contains("container_"))
                      .isPresent())
          .flatMap(container -> Stream.concat(Stream.of(container), container.descendants()))
          .toList()
          .forEach(ProcessHandle::destroyForcibly);
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(100));
      FileUtil.fullyDelete(folder.toFile(), true); // YARN takes the write bit from what it unpacks
    }
  }
}
