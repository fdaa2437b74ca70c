package dev.nline.internal.job;

import dev.nline.internal.files.Scratch;
import dev.nline.internal.files.Storage;
import dev.nline.internal.local.LocalSettings;
import dev.nline.internal.settings.Defaults;
import dev.nline.internal.settings.Settings;
import dev.nline.internal.split.Plan;
import dev.nline.internal.task.JobClasses;
import dev.nline.text.Printable;
import java.io.File;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.LocalJobRunner;
import org.apache.hadoop.mapreduce.Cluster;
import org.apache.hadoop.mapreduce.JobSubmissionFiles;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jspecify.annotations.Nullable;

/** Where a run's tasks go, and a private folder that they can reach. */
public final class JobEnvironment {
  private static final long WORTH_SHARING_BYTES = 8 << 20;

  private final TargetCluster cluster;
  private final Cleanup cleanup;
  private final Configuration conf;
  private final PlannedJob job;
  private final Consumer<String> progress;
  private @Nullable Scratch scratch;
  private List<Class<?>> undeclared = List.of();

  /** Opens nothing yet. Closing {@code cleanup} stops the cluster and deletes the folders. */
  public JobEnvironment(
      PlannedJob job, TargetCluster cluster, Cleanup cleanup, Consumer<String> progress) {
    this.progress = progress;
    this.job = job;
    this.cluster = cluster;
    this.cleanup = cleanup;
    conf = job.getConfiguration();
  }

  private Scratch open() throws IOException, InterruptedException {
    cluster.openCluster(conf, cleanup, progress);
    job.actAsCurrentUser();
    Interruption.check();
    Scratch shared = create(Scratch.under(scratchParent(), conf));
    if (Settings.runsLocally(conf)) {
      Path local =
          Storage.isLocal(shared.root()) ? shared.root() : localScratch(Scratch.localTemp());
      Path plain = Scratch.plainOrSystem(local);
      undeclared =
          Defaults.isChosen(conf, LocalJobRunner.LOCAL_MAX_MAPS)
                  && Defaults.isChosen(conf, LocalJobRunner.LOCAL_MAX_REDUCES)
              ? List.of()
              : JobClasses.mayShareState(conf);
      LocalSettings.apply(
          conf, local, plain.equals(local) ? local : localScratch(plain), undeclared.isEmpty());
    }
    return shared;
  }

  /** Opens the cluster, if that has not been done, and returns the private folder. */
  public Scratch scratch() throws IOException, InterruptedException {
    if (scratch == null) {
      scratch = open();
    }
    return scratch;
  }

  /** Brings the job's input to where its tasks can read it, and cuts it into splits. */
  public Plan plan() throws IOException, InterruptedException {
    Scratch space = scratch();
    if (cluster.isTemporary() || (!job.streams().isEmpty() && !Settings.runsLocally(conf))) {
      InputCopies.bring(job, cluster.isTemporary(), space);
    }
    return job.plan(space);
  }

  /** Returns what to add, if cores were idle for long enough to matter. */
  public Optional<String> hintAtIdleCores(Plan plan, Duration took) {
    int cores = Runtime.getRuntime().availableProcessors();
    boolean couldShare =
        plan.tasks() > 1
            || conf.getInt(MRJobConfig.NUM_REDUCES, 1) > 1
            || plan.textBytes() > WORTH_SHARING_BYTES;
    String names = undeclared.stream().map(Class::getSimpleName).collect(Collectors.joining(", "));
    return Optional.of(
            "hint: tasks ran one at a time. If they change no static field, add --jobs %d, or put @NoSharedState on %s"
                .formatted(cores, Printable.escape(names)))
        .filter(hint -> !undeclared.isEmpty() && couldShare && took.toSeconds() >= 1 && cores > 1);
  }

  private Path localScratch(Path parent) throws IOException {
    return create(new Scratch(new Path(parent, Scratch.newName()))).root();
  }

  private Scratch create(Scratch space) throws IOException {
    cleanup.add(() -> space.delete(conf));
    space.resolve(conf, ".");
    return space;
  }

  /** Returns the folder for the temporary files of a job on this machine. */
  public static Path localScratchParent(Configuration conf) {
    String key = "hadoop.tmp.dir";
    return Defaults.isChosen(conf, key)
        ? Storage.local(new File(conf.get(key)))
        : Scratch.localTemp();
  }

  private Path scratchParent() throws IOException, InterruptedException {
    if (Settings.runsLocally(conf)) {
      return localScratchParent(conf);
    }
    Cluster client = new Cluster(conf);
    try {
      return JobSubmissionFiles.getStagingDir(client, conf);
    } finally {
      client.close();
    }
  }
}
