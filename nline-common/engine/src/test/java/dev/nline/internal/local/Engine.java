package dev.nline.internal.local;

import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.LocalJobRunner;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;

/** Sends a job to the engine, with nothing else of the kit. */
public final class Engine {
  private Engine() {}

  /** Two tasks run at a time. */
  public static Job choose(Job job) {
    Configuration conf = job.getConfiguration();
    conf.set(MRConfig.FRAMEWORK_NAME, "nline-local");
    conf.setInt(LocalJobRunner.LOCAL_MAX_MAPS, 2);
    conf.setInt(LocalJobRunner.LOCAL_MAX_REDUCES, 2);
    conf.setInt(MRJobConfig.MAP_MAX_ATTEMPTS, 1);
    conf.setInt(MRJobConfig.REDUCE_MAX_ATTEMPTS, 1);
    return job;
  }
}
