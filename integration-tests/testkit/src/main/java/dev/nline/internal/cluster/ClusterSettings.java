package dev.nline.internal.cluster;

import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.ShuffleHandler;
import org.apache.hadoop.mapreduce.MRJobConfig;

/** What makes the mini clusters quick, and closes them to other hosts. */
final class ClusterSettings {
  /** Tasks live for seconds, so start-up time is all that matters. */
  static final String QUICK_JVM =
      "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData"
          + " -XX:+IgnoreUnrecognizedVMOptions -XX:+UnlockDiagnosticVMOptions"
          + " -XX:-BytecodeVerificationRemote"
          + " --add-opens=java.base/java.lang=ALL-UNNAMED";

  static final List<String> JVM_OPTIONS =
      List.of(
          MRJobConfig.MR_AM_ADMIN_COMMAND_OPTS,
          MRJobConfig.MAPRED_MAP_ADMIN_JAVA_OPTS,
          MRJobConfig.MAPRED_REDUCE_ADMIN_JAVA_OPTS);

  private ClusterSettings() {}

  static Configuration of(ClusterHome home) {
    // MiniMRYarnCluster names the shuffle's class itself, just before it reads that setting.
    Configuration conf =
        new Configuration() {
          @Override
          public void setClass(String name, Class<?> type, Class<?> kind) {
            super.setClass(name, type == ShuffleHandler.class ? OwnHostShuffle.class : type, kind);
          }
        };
    conf.set("hadoop.tmp.dir", home.folder().resolve("tmp").toString());
    conf.set("yarn.nodemanager.admin-env", "JAVA_HOME=" + home.javaHome());
    storage(conf);
    quickTurnaround(conf);
    containers(conf);
    return conf;
  }

  private static void storage(Configuration conf) {
    conf.setLong("dfs.namenode.fs-limits.min-block-size", 0);
    // With three datanodes there is no spare to take over from one that stops.
    conf.set("dfs.client.block.write.replace-datanode-on-failure.policy", "NEVER");
    conf.set("yarn.app.mapreduce.am.staging-dir", "/staging");
    // Past 90%, YARN takes the disk for broken, and a job waits for ever.
    conf.setInt(
        "yarn.nodemanager.disk-health-checker.max-disk-utilization-per-disk-percentage", 100);
  }

  private static void quickTurnaround(Configuration conf) {
    conf.setInt("yarn.resourcemanager.nodemanagers.heartbeat-interval-ms", 100);
    conf.setInt("yarn.app.mapreduce.am.scheduler.heartbeat.interval-ms", 100);
    conf.setInt("mapreduce.client.completion.pollinterval", 100);
    conf.setInt("mapreduce.client.progressmonitor.pollinterval", 100);
    conf.setInt("dfs.heartbeat.interval", 1);
    conf.setInt("dfs.namenode.redundancy.interval.seconds", 1);
    conf.setInt("dfs.namenode.file.close.num-committed-allowed", 1);
    conf.setInt("dfs.client.block.write.locateFollowingBlock.initial.delay.ms", 20);
    conf.setInt("dfs.client.block.write.locateFollowingBlock.retries", 10);
    conf.setInt("yarn.nodemanager.process-kill-wait.ms", 100);
    conf.setInt("yarn.nodemanager.sleep-delay-before-sigkill.ms", 10);
    // Logs are due for deletion at once, so shutdown waits for nothing, but none is carried out.
    conf.setInt("yarn.nodemanager.log.retain-seconds", 0);
    conf.setInt("yarn.nodemanager.delete.debug-delay-sec", -1);
  }

  private static void containers(Configuration conf) {

    conf.setFloat("yarn.scheduler.capacity.maximum-am-resource-percent", 1);
    conf.setInt("yarn.scheduler.minimum-allocation-mb", 128);
    conf.setInt("yarn.minicluster.yarn.nodemanager.resource.memory-mb", 3072);
    conf.setInt(MRJobConfig.MR_AM_VMEM_MB, 1024);
    conf.setInt(MRJobConfig.MAP_MEMORY_MB, 1024);
    conf.setInt(MRJobConfig.REDUCE_MEMORY_MB, 1024);
    conf.setInt(MRJobConfig.IO_SORT_MB, 8);
    conf.setBoolean(MRJobConfig.MAP_SPECULATIVE, false);
    conf.setBoolean(MRJobConfig.REDUCE_SPECULATIVE, false);
    conf.setInt(MRJobConfig.MAP_MAX_ATTEMPTS, 2);
    conf.setInt(MRJobConfig.REDUCE_MAX_ATTEMPTS, 2);
    conf.setFloat(MRJobConfig.COMPLETED_MAPS_FOR_REDUCE_SLOWSTART, 1);
    JVM_OPTIONS.forEach(key -> conf.set(key, QUICK_JVM));
  }
}
