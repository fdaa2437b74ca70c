package dev.nline.internal.plan.yarn;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;

/** The settings of the planning job: how to reach the cluster, and nothing of the user's job. */
final class PlanningSettings {
  private static final Pattern OF_A_JOB =
      Pattern.compile("(mapred|mapreduce|textinputformat)\\..*");

  /**
   * Those of a job's settings that say where and as whom its containers run, and with what code.
   */
  private static final Pattern NEEDED =
      Pattern.compile(
          "mapred\\.child\\..*|mapreduce\\.((framework|application|admin|cluster|client|jobhistory|jobtracker)\\..*"
              + "|task\\.timeout|map\\.(memory|java|env|cpu|resource|maxattempts|log|node-label).*"
              + "|job\\.(jar|cache|classpath|classloader|user\\.classpath|queuename|priority|tags|acl-"
              + "|hdfs-servers|send-token-conf|am\\.node-label|node-label|running\\.map|heap).*)");

  /** Once a submission has begun, these files are in the distributed cache already. */
  private static final List<String> UPLOADS = List.of("tmpjars", "tmpfiles", "tmparchives");

  private PlanningSettings() {}

  static Job newJob(Configuration userConf) throws IOException {
    Configuration conf = new Configuration();
    conf.setClassLoader(userConf.getClassLoader());
    for (Map.Entry<String, String> setting : userConf) {
      if (!OF_A_JOB.matcher(setting.getKey()).matches()
          || NEEDED.matcher(setting.getKey()).matches()) {
        conf.set(setting.getKey(), setting.getValue());
      }
    }
    if (userConf.get(MRJobConfig.JOB_SUBMITHOST) != null) {
      UPLOADS.forEach(conf::unset);
      pointAtUploadedJar(conf, new Path(userConf.get(MRJobConfig.MAPREDUCE_JOB_DIR)));
    }
    conf.setBoolean(MRJobConfig.MAP_SPECULATIVE, false);
    // The user's job still needs the tokens that the two share.
    conf.setBoolean(MRJobConfig.JOB_CANCEL_DELEGATION_TOKEN, false);
    Job job = Job.getInstance(conf, userConf.get(MRJobConfig.JOB_NAME, "nline") + " (planning)");
    if (userConf instanceof JobConf user) {
      job.getCredentials().mergeAll(user.getCredentials());
    }
    return job;
  }

  /** Hadoop names the uploaded jar with no scheme, and would take that for a local file. */
  private static void pointAtUploadedJar(Configuration conf, Path jobFolder) throws IOException {
    String jar = conf.get(MRJobConfig.JAR);
    if (jar != null && new Path(jar).toUri().getScheme() == null) {
      conf.set(
          MRJobConfig.JAR, jobFolder.getFileSystem(conf).makeQualified(new Path(jar)).toString());
    }
  }
}
