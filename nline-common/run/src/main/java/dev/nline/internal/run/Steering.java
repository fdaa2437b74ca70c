package dev.nline.internal.run;

import dev.nline.internal.classes.ReloadableClasses;
import dev.nline.internal.disk.LocalFiles;
import dev.nline.internal.files.RunException;
import dev.nline.internal.local.LocalSettings;
import dev.nline.internal.program.ClusterFolders;
import dev.nline.internal.program.GuardedFiles;
import dev.nline.internal.settings.Defaults;
import dev.nline.internal.settings.Settings;
import dev.nline.internal.watch.JobSteering;
import dev.nline.internal.watch.Submission;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.LocalJobRunner;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jspecify.annotations.Nullable;

/**
 * Does to each job of a program what {@code --jobs}, {@code --path} and {@code --overwrite} ask
 * for.
 */
final class Steering implements JobSteering, Closeable {
  /** As for Hadoop's own runner, so that {@code --jobs} cuts the same splits. */
  private static final long LOCAL_BLOCK_BYTES = 32 << 20;

  private final RunOptions options;
  private final Path folder;
  private final boolean isOnCluster;
  private final Consumer<String> warnings;

  final JobOutputs outputs;

  private volatile @Nullable Configuration lastJob;
  private volatile boolean lastFailed;
  private volatile boolean wasRefused;
  private volatile @Nullable String refusal;

  /** Takes a private folder, and whether the jobs go to the kit's mini clusters. */
  Steering(RunOptions options, Path folder, boolean isOnCluster, Consumer<String> warnings) {
    this.options = options;
    this.folder = folder;
    this.isOnCluster = isOnCluster;
    this.warnings = warnings;
    outputs = new JobOutputs(options.overwrite);
  }

  /** Adds to the settings that each of the program's {@code Configuration}s starts with. */
  void prepare(Configuration conf) {
    if (options.jobs != null) {
      Defaults.set(conf, "fs.local.block.size", LOCAL_BLOCK_BYTES);
      LocalFiles.configureForWholeProgram(conf);
      Defaults.set(conf, MRConfig.FRAMEWORK_NAME, MRConfig.LOCAL_FRAMEWORK_NAME);
    }
  }

  @Override
  public void connecting(Configuration conf) {
    String framework = options.settings.get(MRConfig.FRAMEWORK_NAME);
    if (framework != null) { // the way out for a program whose code names its author's cluster
      conf.set(MRConfig.FRAMEWORK_NAME, framework);
    } else if (options.keepsJobsHere() && !isOnCluster && !Settings.runsLocally(conf)) {
      conf.set(MRConfig.FRAMEWORK_NAME, MRConfig.LOCAL_FRAMEWORK_NAME);
    }
    if (options.jobs != null && !conf.getBoolean(ReloadableClasses.FOR_EACH_TASK, false)) {
      useEngine(conf, options.jobs, framework == null);
    }
    if (!Settings.runsLocally(conf)) {
      if (isOnCluster) {
        ClusterFolders.stageJobsIn(folder, conf);
      } else {
        GuardedFiles.leaveOut(conf); // those containers lack the kit's classes
      }
      return;
    }
    // These two may lie on the author's machines, and local tasks have all their classes already.
    conf.unset(MRJobConfig.MAPREDUCE_APPLICATION_FRAMEWORK_PATH);
    if (!new File(conf.get(MRJobConfig.JAR, ".").replaceFirst("^file:", "")).exists()) {
      conf.unset(MRJobConfig.JAR);
    }
  }

  private void useEngine(Configuration conf, int jobs, boolean mayChooseFramework) {
    if (mayChooseFramework) {
      conf.unset(MRConfig.FRAMEWORK_NAME);
    }
    conf.setBoolean(ReloadableClasses.FOR_EACH_TASK, true);
    conf.setInt(
        MRJobConfig.NUM_MAPS,
        1); // as Hadoop's own runner does; the old API cuts its splits by this
    setThreads(conf, jobs);
    LocalSettings.apply(conf, folder, folder, true);
    if (Settings.usesStockLocalRunner(conf)) { // its tasks would share their static fields
      setThreads(conf, 1);
      warnings.accept(
          mayChooseFramework
              ? "this job needs Hadoop's own runner, so --jobs has no effect on it"
              : "-D "
                  + SiteFiles.RUN_LOCALLY
                  + " chooses Hadoop's own runner, so --jobs has no effect\nLeave that out: --jobs also keeps a job on this machine");
    }
  }

  private static void setThreads(Configuration conf, int threads) {
    conf.setInt(LocalJobRunner.LOCAL_MAX_MAPS, threads);
    conf.setInt(LocalJobRunner.LOCAL_MAX_REDUCES, threads);
  }

  @Override
  public Submission submitting(Configuration conf) throws IOException {
    lastJob = new Configuration(conf);
    wasRefused = true;
    refusal = null;
    try {
      return new Followed(outputs.claim(conf));
    } catch (RunException e) {
      refused(e);
      throw e;
    }
  }

  @Override
  public void refused(IOException reason) {
    refusal = reason.getMessage();
  }

  /** Returns the settings of the job that the program has last tried to submit. */
  Optional<Configuration> lastJob() {
    return Optional.ofNullable(lastJob);
  }

  boolean wasLastJobRefused() {
    return wasRefused;
  }

  /** Returns why the kit has refused that job, if it has. The program may have hidden that. */
  Optional<String> refusal() {
    return Optional.ofNullable(refusal);
  }

  boolean hasLastJobFailed() {
    return lastFailed || wasRefused;
  }

  @Override
  public void close() throws IOException {
    outputs.close();
  }

  /** Notes how far the program's last job has come. */
  private final class Followed implements Submission {
    private final Submission output;

    Followed(Submission output) {
      this.output = output;
    }

    @Override
    public void restore(Configuration conf) {
      output.restore(conf);
    }

    @Override
    public void accepted(Job job) throws IOException {
      wasRefused = false;
      output.accepted(job);
    }

    @Override
    public void ended(End end) throws IOException, InterruptedException {
      lastFailed = true;
      output.ended(end);
      lastFailed = end == End.FAILED;
    }
  }
}
