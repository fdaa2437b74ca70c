package dev.nline.internal.local;

import static java.util.Objects.requireNonNull;

import dev.nline.internal.classes.ReloadableClasses;
import dev.nline.internal.files.Scratch;
import dev.nline.internal.files.Storage;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.TaskCompletionEvent;
import org.apache.hadoop.mapreduce.TaskReport;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.protocol.ClientProtocol;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.authorize.AccessControlList;

/** The part of {@link ClientProtocol} that submitting and watching a job uses. */
final class LocalScheduler {
  private static final String STAGING_ROOT = "mapreduce.jobtracker.staging.root.dir";

  private final Configuration conf;
  private final Path staging;

  /** By the text of their ids, since an id of the old API equals none of the new. */
  private final Map<String, LocalJob> jobs = new ConcurrentHashMap<>();

  /** Takes the job's own settings, which Hadoop completes while it submits the job. */
  LocalScheduler(Configuration conf) {
    this.conf = conf;
    String root =
        new Path(conf.get(STAGING_ROOT, System.getProperty("java.io.tmpdir"))).toUri().getPath();
    staging = Storage.local(new File(root, Scratch.newName()));
  }

  public String getSystemDir() {
    return staging.toString();
  }

  public String getStagingAreaDir() {
    return staging.toString();
  }

  public JobID getNewJobID() {
    return new JobID("local" + ThreadLocalRandom.current().nextInt(Integer.MAX_VALUE), 1);
  }

  public AccessControlList getQueueAdmins(String queue) {
    return new AccessControlList(" ");
  }

  public JobStatus submitJob(JobID id, String folder, Credentials credentials) throws IOException {
    JobConf own = new JobConf(conf);
    own.setCredentials(credentials);
    if (own.getBoolean(ReloadableClasses.FOR_EACH_TASK, false)) {
      dropEmptyValues(own);
    }
    LocalJob job =
        new LocalJob(org.apache.hadoop.mapred.JobID.downgrade(id), own, new Path(folder));
    jobs.put(id.toString(), job);
    job.start();
    return job.status();
  }

  public JobStatus getJobStatus(JobID id) {
    return job(id).status();
  }

  public Counters getJobCounters(JobID id) {
    return job(id).counters();
  }

  /** Returns once the job's tasks have stopped. */
  public void killJob(JobID id) {
    job(id).kill();
  }

  public TaskCompletionEvent[] getTaskCompletionEvents(JobID id, int from, int most) {
    return job(id).lostMaps.events(from, most);
  }

  public String[] getTaskDiagnostics(org.apache.hadoop.mapreduce.TaskAttemptID attempt) {
    return job(attempt.getJobID()).lostMaps.errorsOf(attempt.toString());
  }

  public TaskReport[] getTaskReports(JobID id, TaskType type) {
    return new TaskReport[0];
  }

  /**
   * Such a job must run as on a cluster. Its tasks read their settings from job.xml there, where an
   * empty value counts as none.
   */
  private static void dropEmptyValues(JobConf job) {
    List<String> empty = new ArrayList<>();
    job.forEach(
        setting -> {
          if (setting.getValue().isEmpty()) {
            empty.add(setting.getKey());
          }
        });
    Configuration defaults = empty.isEmpty() ? job : new JobConf();
    for (String name : empty) {
      Optional.ofNullable(defaults.getRaw(name))
          .ifPresentOrElse(value -> job.set(name, value), () -> job.unset(name));
    }
  }

  private LocalJob job(JobID id) {
    return requireNonNull(jobs.get(id.toString()), "no such job");
  }
}
