package dev.nline.internal.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nline.internal.files.PlanningScope;
import dev.nline.internal.files.Scratch;
import dev.nline.internal.files.Storage;
import dev.nline.internal.settings.Settings;
import dev.nline.internal.submit.HadoopClient;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.util.ShutdownHookManager;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Deletes the scratch space of a plan once no job can need it, where no job's folder holds it. */
public final class ScratchOwner {
  /**
   * Names the folder of the job that reads this scratch space. Hadoop deletes it at that job's end.
   */
  private static final String JOB_FILE = "job";

  /** Ahead of Hadoop's own hook, which closes the file systems. */
  private static final int PRIORITY = 50;

  private static final Logger LOG = LoggerFactory.getLogger(ScratchOwner.class);

  private ScratchOwner() {}

  /** Takes scratch space in which planning has just ended. */
  public static void takeOver(Scratch scratch, JobContext job) throws IOException {
    Configuration conf = job.getConfiguration();
    Path given = PlanningScope.jobFolder(conf).orElse(null);
    Path jobFolder = given == null ? null : Storage.of(given, conf).makeQualified(given);
    FileSystem fs = Storage.of(scratch.root(), conf);
    if (jobFolder != null && Storage.isWithin(scratch.root(), jobFolder, conf)) {
      return;
    }
    boolean outlivesJvm = jobFolder != null && !Settings.runsLocally(conf);
    if (outlivesJvm) {
      sweep(fs, scratch.root().getParent(), conf);
    }
    if (!fs.exists(scratch.root())) {
      return;
    }
    if (outlivesJvm) {

      Storage.writeWhole(
          fs, new Path(scratch.root(), JOB_FILE), String.valueOf(jobFolder).getBytes(UTF_8));
    }
    ShutdownHookManager.get()
        .addShutdownHook(() -> deleteAtExit(fs, scratch.root(), outlivesJvm, conf), PRIORITY);
  }

  private static void deleteAtExit(
      FileSystem fs, Path root, boolean outlivesJvm, Configuration conf) {
    try {
      if (!outlivesJvm || !HadoopClient.isRunning(jobFolderOf(fs, root).getName(), conf)) {
        fs.delete(root, true);
      }
    } catch (IOException e) {
      LOG.warn("Left {} behind", root, e);
    }
  }

  /** Deletes what clients left for jobs that were still running when they exited. */
  private static void sweep(FileSystem fs, Path parent, Configuration conf) throws IOException {
    for (String name : Storage.namesIfAny(fs, parent)) {
      Path root = Storage.child(parent, name);
      try {
        if (name.startsWith(Scratch.PREFIX)) {
          Path jobFolder = jobFolderOf(fs, root);
          if (!Storage.of(jobFolder, conf).exists(jobFolder)) {
            fs.delete(root, true);
          }
        }
      } catch (IOException e) {
        LOG.debug("{} is another user's, or has no job yet", root, e);
      }
    }
  }

  private static Path jobFolderOf(FileSystem fs, Path root) throws IOException {
    return new Path(new String(Storage.readWhole(fs, new Path(root, JOB_FILE)), UTF_8));
  }
}
