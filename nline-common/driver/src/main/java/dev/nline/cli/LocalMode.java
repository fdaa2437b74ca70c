package dev.nline.cli;

import dev.nline.internal.command.HadoopLog;
import dev.nline.internal.files.Scratch;
import dev.nline.internal.files.Storage;
import dev.nline.internal.local.LocalSettings;
import dev.nline.internal.settings.Defaults;
import dev.nline.internal.settings.Settings;
import java.io.File;
import java.io.IOException;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.util.ShutdownHookManager;

/**
 * Makes a plain Hadoop driver run well on a laptop, also on Windows with no winutils:
 *
 * <pre>{@code
 * LocalMode.configure(job.getConfiguration());
 * }</pre>
 */
public final class LocalMode {
  private LocalMode() {}

  /**
   * Gives a job the kit's local engine and local files, which start no helper program. Call it
   * before any path is set. If nobody has set up log4j, a task's failure is then shown on standard
   * error. A job for a cluster is left as it is.
   */
  public static void configure(Configuration conf) throws IOException {
    if (!Settings.runsLocally(conf)) {
      return;
    }
    HadoopLog.showFailuresIfUnset();
    File folder = Scratch.newLocalFolder();
    ShutdownHookManager.get().addShutdownHook(() -> FileUtils.deleteQuietly(folder), 0);
    LocalSettings.apply(conf, Storage.local(folder), Storage.local(folder), false);
    Defaults.set(conf, Job.COMPLETION_POLL_INTERVAL_KEY, 50);
    Defaults.set(conf, Job.PROGRESS_MONITOR_POLL_INTERVAL_KEY, 50);
  }
}
