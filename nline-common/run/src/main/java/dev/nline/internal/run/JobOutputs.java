package dev.nline.internal.run;

import static java.util.Objects.requireNonNull;

import dev.nline.internal.files.RunException;
import dev.nline.internal.files.Storage;
import dev.nline.internal.job.Cleanup;
import dev.nline.internal.output.OutputFilter;
import dev.nline.internal.output.ProgramOutput;
import dev.nline.internal.program.ClusterFolders;
import dev.nline.internal.settings.Settings;
import dev.nline.internal.watch.JobFiles;
import dev.nline.internal.watch.Submission;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.jspecify.annotations.Nullable;

/**
 * The output folders of a program's jobs. Under {@code --overwrite}, a job is staged, and its
 * result is published when it has succeeded. Any other job writes its folder itself.
 */
final class JobOutputs implements Closeable {
  private static final int KILL_POLLS = 200;
  private static final int KILL_POLL_MILLIS = 25;
  private static final int EXIT_SECONDS = 10;

  private final boolean overwrites;

  /** The jobs that have not ended yet. */
  private final List<Claim> claims = new ArrayList<>();

  private final Set<Path> inputs = new HashSet<>();
  private final Set<Path> written = new HashSet<>();

  /**
   * Results of an earlier run that are still there, where this run's jobs would expect their own.
   */
  private final Set<Path> stale = new HashSet<>();

  private final Set<Path> failed = new HashSet<>();
  private volatile boolean isClosed;
  private boolean wasOwnFolderRefused;

  JobOutputs(boolean overwrites) {
    this.overwrites = overwrites;
  }

  /**
   * Takes a job's output folder for that job alone. It may change the job's settings, or refuse it.
   */
  synchronized Submission claim(Configuration conf) throws IOException {
    if (isClosed) {
      throw new RunException("the run has ended");
    }
    dropRefusedJobs(conf);
    wasOwnFolderRefused = false;
    Path named = JobPaths.outputPathOf(conf).orElse(null);
    ProgramOutput output = named == null ? null : JobPaths.outputAt(named, conf);
    if (overwrites) {
      List<Path> read = JobPaths.allRead(conf);
      requireNoStaleInput(read, output == null ? null : output.path(), conf);
      inputs.addAll(read);
    }
    // What this run has written is no earlier result, so Hadoop refuses it.
    if (output != null && output.exists() && written.contains(output.path())) {
      wasOwnFolderRefused = true;
      return Submission.NONE;
    }
    if (named == null || output == null || (output.exists() && !overwrites)) {
      return Submission.NONE;
    }
    if (wouldChangeInput(named, conf)) {
      return Submission.NONE;
    }
    Claim claim = new Claim(output, conf);
    claims.add(claim);
    if (overwrites) {
      claim.stage(named);
    } else if (Storage.isLocal(output.path())) {
      for (Claim other : claims) { // the program may have waited for that job in a way of its own
        if (other.output.path().equals(output.path())) {
          other.output.close();
        }
      }
      output.reserve();
    }
    return claim;
  }

  /** Kills the staged jobs that are still running, since nobody will publish their results. */
  @Override
  public synchronized void close() throws IOException {
    isClosed = true;
    try (Cleanup all = new Cleanup()) {
      for (Claim claim : claims) {
        all.add(claim.output);
        all.add(claim::kill);
      }
    }
  }

  /**
   * Says whether the last job's output folder is one that an earlier job of this run has written.
   */
  synchronized boolean wasOwnFolderRefused() {
    return wasOwnFolderRefused;
  }

  /** Returns a folder that still has an earlier result, since its job has failed. */
  synchronized Optional<Path> folderOfFailedJob() {
    return failed.stream().findFirst();
  }

  /**
   * A claim makes the folders above the output. Hadoop would then find an input that the user has
   * mistyped, or a new folder in it.
   */
  private static boolean wouldChangeInput(Path output, Configuration conf) throws IOException {
    if (output.isRoot() || Storage.of(output, conf).exists(output.getParent())) {
      return false;
    }
    for (Path input : JobFiles.inputPaths(conf)) {
      if (Storage.isWithin(output, input.getFileSystem(conf).makeQualified(input), conf)) {
        return true;
      }
    }
    return false;
  }

  /** A program may catch Hadoop's refusal, and try again with the same settings. */
  private void dropRefusedJobs(Configuration next) throws IOException {
    for (Claim claim : List.copyOf(claims)) {
      if (claim.job == null && claim.submitter.equals(Thread.currentThread())) {
        if (claim.stagedPath != null
            && claim.stagedPath.equals(next.getRaw(FileOutputFormat.OUTDIR))) {
          claim.restore(next);
        }
        claims.remove(claim);
        claim.output.close();
      }
    }
  }

  private void requireNoStaleInput(List<Path> read, @Nullable Path ownOutput, Configuration conf)
      throws IOException {
    for (Path result : stale) {
      for (Path input :
          result.equals(ownOutput) || !Storage.of(result, conf).exists(result)
              ? List.<Path>of()
              : read) {
        Path real = Storage.real(input);
        if (Storage.isWithin(real, result, conf) || Storage.isWithin(result, real, conf)) {
          throw RunException.about(
              Storage.shortName(result),
              "is left from an earlier run, and the next job would read it\nMove it elsewhere");
        }
      }
    }
  }

  private final class Claim implements Submission {
    private final ProgramOutput output;
    private final Configuration conf;
    private final Thread submitter = Thread.currentThread();

    /** The job's own values of the settings that staging changes. */
    private final Map<String, Optional<String>> ownSettings = new HashMap<>();

    private @Nullable String stagedPath;
    private @Nullable Job job;

    Claim(ProgramOutput output, Configuration conf) {
      this.output = output;
      this.conf = conf;
    }

    /** Takes the output path as the job has it. */
    void stage(Path named) throws IOException {
      Path staging = output.stage(inputs);
      stale.addAll(output.innerResults());
      Stream.concat(Stream.of(FileOutputFormat.OUTDIR), OutputFilter.SETTINGS.stream())
          .forEach(key -> ownSettings.put(key, Optional.ofNullable(conf.getRaw(key))));
      if (output.exists()) {
        OutputFilter.install(conf, Storage.real(named));
      }
      stagedPath = Settings.literal(ClusterFolders.onFileSystemOf(named, staging, conf));
      conf.set(FileOutputFormat.OUTDIR, stagedPath);
    }

    @Override
    public void restore(Configuration settings) {
      ownSettings.forEach(
          (key, value) ->
              value.ifPresentOrElse(own -> settings.set(key, own), () -> settings.unset(key)));
    }

    @Override
    public void accepted(Job running) throws IOException {
      synchronized (JobOutputs.this) {
        job = running;
        if (stagedPath != null) {
          output.started(running.getJobID());
        }
      }
    }

    @Override
    public void ended(End end) throws IOException, InterruptedException {
      synchronized (JobOutputs.this) {
        if (!isClosed) {
          claims.remove(this);
          try (output) {
            publishIf(end);
          }
          return;
        }
      }
      // After Ctrl-C the program must not go on to its next step. The JVM is about to end.
      TimeUnit.SECONDS.sleep(EXIT_SECONDS);
      throw new RunException("the run has ended");
    }

    private void publishIf(End end) throws IOException {
      if (stagedPath == null) {
        written.add(output.path());
        return;
      }
      stale.add(output.path());
      if (output.exists()) {
        failed.add(output.path());
      }
      if (end == End.UNKNOWN) {
        throw output.unproved();
      }
      if (end == End.SUCCEEDED) {
        output.publish(requireNonNull(job).getJobID());
        stale.remove(output.path());
        failed.remove(output.path());
        written.add(output.path());
      }
    }

    /** It waits a little, since a task that goes on would make the staging folder anew. */
    private void kill() throws IOException {
      if (job == null || stagedPath == null) {
        return;
      }
      job.killJob();
      try {
        for (int poll = 0; poll < KILL_POLLS && !job.getStatus().isJobComplete(); poll++) {
          Thread.sleep(KILL_POLL_MILLIS);
        }
      } catch (InterruptedException e) {
        throw new InterruptedIOException("interrupted");
      }
    }
  }
}
