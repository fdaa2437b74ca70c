package dev.nline.internal.cluster;

import dev.nline.internal.job.Cleanup;
import dev.nline.internal.job.TargetCluster;
import dev.nline.internal.report.Summary;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;

/** The cluster of the {@link ClusterShell} that this JVM was started in. Its site files name it. */
final class ShellCluster implements TargetCluster {
  private final Class<?> job;
  private final ContainerLogs logs =
      new ClusterHome(java.nio.file.Path.of(System.getenv("NLINE_SHELL"), "..")).logs();
  private final Set<File> earlierLogs = logs.folders();

  /** Takes {@code Object} for a plain program. */
  ShellCluster(Class<?> job) {
    this.job = job;
  }

  /** The site files give containers Hadoop alone, without the kit. */
  @Override
  public void openCluster(Configuration conf, Cleanup cleanup, Consumer<String> progress)
      throws IOException {
    conf.set(MRJobConfig.MAPREDUCE_APPLICATION_CLASSPATH, ContainerClasspath.of(job));
    conf.set(Summary.PAGE_TOKEN, new Configuration().get(Summary.PAGE_TOKEN));
  }

  /** YARN moves a job's logs to HDFS a few seconds after its end. */
  @Override
  public List<String> jobEnded(boolean succeeded) throws IOException {
    try {
      return succeeded ? List.of() : logs.printedByTasks(earlierLogs);
    } catch (FileNotFoundException moved) {
      return List.of();
    }
  }
}
