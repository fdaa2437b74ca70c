package dev.nline.testkit;

import dev.nline.run.Cleanup;
import dev.nline.run.Defaults;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.v2.MiniMRYarnCluster;

/**
 * HDFS with three datanodes and YARN with two node managers, inside this JVM, on free ports. Jobs
 * run in real containers. It has no authentication, so keep it up only while it has work.
 */
public final class MiniCluster implements Closeable {
  private static final String WORK_FOLDER_PROPERTY = "test.build.data";

  /** It warns once for each web server after the first. Held here, or its level is forgotten. */
  private static final Logger GUICE_LOG = Logger.getLogger("com.google.inject");

  private final Cleanup cleanup;
  private final java.nio.file.Path home;
  private final MiniDFSCluster dfs;
  private final Map<String, String> settings = new HashMap<>();

  private MiniCluster(Cleanup cleanup, long blockBytes) throws IOException {
    this.cleanup = cleanup;
    java.nio.file.Path folder = Files.createTempDirectory("nline-cluster-");
    home = folder;
    cleanup.add(() -> FileUtil.fullyDelete(folder.toFile()));
    Configuration conf = ClusterSettings.of(home, blockBytes);
    MiniDFSCluster hdfs =
        new MiniDFSCluster.Builder(conf, home.resolve("dfs").toFile()).numDataNodes(3).build();
    dfs = hdfs;
    cleanup.add(hdfs::shutdown);
    cleanup.add(() -> stopContainers(folder));

    MiniMRYarnCluster yarn = newYarn(home);
    cleanup.add(yarn::stop);
    yarn.init(conf);
    yarn.start();
    Configuration running = yarn.getConfig();
    Defaults.chosenForThisRun(running).forEach(settings::put);
    // The mini cluster sets these two for itself. Jobs should meet the usual ones.
    settings.remove("fs.permissions.umask-mode");
    settings.remove("yarn.is.minicluster");
  }

  /** Starts both clusters. Files that are written to them get blocks of this size. */
  public static MiniCluster start(long blockBytes) throws IOException {
    GUICE_LOG.setLevel(Level.SEVERE);
    Cleanup cleanup = new Cleanup();
    try {
      return new MiniCluster(cleanup, blockBytes);
    } catch (IOException | RuntimeException e) {
      cleanup.close();
      throw e;
    }
  }

  /**
   * Returns the settings that send a job here. Its containers get this JVM's class path, less the
   * jars that a packaged job must bring along itself.
   */
  public Map<String, String> settingsFor(Class<?> job) throws IOException {
    Map<String, String> all = new HashMap<>(settings);
    all.put(MRJobConfig.MAPREDUCE_APPLICATION_CLASSPATH, ContainerClasspath.of(job));
    return all;
  }

  /** Returns the HDFS cluster, for a test that wants to stop a datanode or look at blocks. */
  public MiniDFSCluster dfs() {
    return dfs;
  }

  /** Returns a folder of container logs for each application and each node that it ran on. */
  Set<File> logFolders() {
    Set<File> found = new HashSet<>();
    addLogFolders(home.resolve("yarn").toFile(), found);
    return found;
  }

  /** Stops both clusters, and deletes their files. */
  @Override
  public void close() throws IOException {
    cleanup.close();
  }

  private static void addLogFolders(File folder, Set<File> found) {
    for (File child :
        Objects.requireNonNullElse(folder.listFiles(File::isDirectory), new File[0])) {
      if (child.getName().startsWith("application_")) {
        found.add(child);
      } else if (!child.getName().contains("localDir")) {
        addLogFolders(child, found);
      }
    }
  }

  /** A system property is the only way to tell it where to keep its files. */
  private static MiniMRYarnCluster newYarn(java.nio.file.Path home) {
    String before = System.setProperty(WORK_FOLDER_PROPERTY, home.toString());
    try {
      return new MiniMRYarnCluster("yarn", 2);
    } finally {
      if (before == null) {
        System.clearProperty(WORK_FOLDER_PROPERTY);
      } else {
        System.setProperty(WORK_FOLDER_PROPERTY, before);
      }
    }
  }

  /** A node manager that stops does not wait to see its containers go. */
  private static void stopContainers(java.nio.file.Path home) {
    ProcessHandle.current()
        .descendants()
        .filter(process -> process.info().commandLine().orElse("").contains(home.toString()))
        .toList()
        .forEach(ProcessHandle::destroyForcibly);
  }
}
