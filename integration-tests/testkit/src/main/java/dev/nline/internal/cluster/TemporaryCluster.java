package dev.nline.internal.cluster;

import static java.util.Objects.requireNonNull;
import static org.apache.hadoop.hdfs.client.HdfsClientConfigKeys.DFS_BLOCK_SIZE_DEFAULT;

import dev.nline.internal.disk.LocalFiles;
import dev.nline.internal.job.Cleanup;
import dev.nline.internal.job.TargetCluster;
import dev.nline.internal.settings.Defaults;
import dev.nline.text.Printable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.v2.jobhistory.JHAdminConfig;
import org.jspecify.annotations.Nullable;

/**
 * Mini clusters that last for one run. Their containers write the result straight to OUTPUT's disk.
 */
final class TemporaryCluster implements TargetCluster {

  /** The job's class, or {@code Object} for a plain program. */
  private final Class<?> job;

  private @Nullable ClusterProcess servers;
  private int shownLines;

  TemporaryCluster(Class<?> job) {
    this.job = job;
  }

  @Override
  public void openCluster(Configuration conf, Cleanup cleanup, Consumer<String> progress)
      throws IOException {
    if (servers == null) { // all jobs of a chain share them
      progress.accept("starting MiniDFS and MiniYARN...");
      servers =
          new ClusterProcess(conf.getLongBytes("dfs.blocksize", DFS_BLOCK_SIZE_DEFAULT), Map.of());
      cleanup.add(servers);
      cleanup.add(servers.logIn());
    }
    Map<String, String> settings = servers.settingsFor(job);
    if (job == Object.class) {
      keepPathsLocal(settings, servers.home().folder());
    } else {
      LocalFiles.configure(conf);
    }
    settings.forEach((key, value) -> Defaults.set(conf, key, value));
  }

  /** Hadoop stages a job on its default file system. The history server still looks on HDFS. */
  private static void keepPathsLocal(Map<String, String> settings, java.nio.file.Path folder) {
    String hdfs = requireNonNull(settings.remove(FileSystem.FS_DEFAULT_NAME_KEY));
    settings.remove("fs.default.name");
    settings.put(MRJobConfig.JOB_NAMENODES, hdfs);
    // Hadoop copies no library within one file system, so the folder of copies would be empty.
    settings.put(Job.USE_WILDCARD_FOR_LIBJARS, "false");
    settings.put(
        JHAdminConfig.MR_HISTORY_INTERMEDIATE_DONE_DIR,
        hdfs + "/staging/history/done_intermediate");
    settings.put(MRJobConfig.MR_AM_STAGING_DIR, folder + "/staging");
  }

  @Override
  public boolean isTemporary() {
    return true;
  }

  @Override
  public List<String> jobEnded(boolean succeeded) throws IOException {
    ContainerLogs logs = requireNonNull(servers).logs();
    List<String> remarks = new ArrayList<>(logs.printedByTasks(Set.of()));
    remarks.subList(0, Math.min(shownLines, remarks.size())).clear();
    shownLines += remarks.size();
    if (!succeeded) {
      File kept = Files.createTempDirectory("nline-logs-").toFile();
      logs.keepAllBut(Set.of(), kept);
      remarks.add("The containers' logs were kept in " + Printable.escape(kept.getPath()));
    }
    return remarks;
  }
}
