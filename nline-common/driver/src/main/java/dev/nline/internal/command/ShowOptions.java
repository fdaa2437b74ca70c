package dev.nline.internal.command;

import dev.nline.internal.check.Inspector;
import dev.nline.internal.job.WrongUsageException;
import dev.nline.internal.task.WatchSettings;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What the user wants to see and to check of a run, be it of a job or of a plain program. */
public final class ShowOptions {
  @Option(names = "--trace", description = "Print what flowed through each mapper and reducer.")
  public boolean trace;

  @Option(names = "--report", paramLabel = "FILE.html", description = "Draw the run as a page.")
  public @Nullable String report;

  @Option(
      names = "--check",
      description = "Run each job again as a cluster might, and fail if its result changes.")
  boolean check;

  @Option(
      names = "--allow",
      paramLabel = "NAME",
      split = ",",
      description = "Leave out one way of --check, or one warning. Also: effects, unchecked.")
  List<String> allowed = new ArrayList<>();

  @Option(names = "--quiet", description = "Print errors and warnings, but no progress or summary.")
  public boolean quiet;

  @Option(names = "--verbose", description = "Show Hadoop's log, and stack traces.")
  public boolean verbose;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  public boolean help;

  /** Asks the tasks for the notes that this takes, and the inspector for its checks. */
  public void applyTo(Configuration conf) {
    Inspector.complaintAbout(allowed)
        .ifPresent(
            complaint -> {
              throw new WrongUsageException("--allow " + complaint);
            });
    if (check) {
      conf.setBoolean(Inspector.CHECK, true);
    }
    if (!allowed.isEmpty()) {
      conf.setStrings(Inspector.ALLOW, allowed.toArray(String[]::new));
    }
    if (trace) {
      conf.setBoolean(WatchSettings.TRACE, true);
    }
    if (report != null) {
      conf.setBoolean(WatchSettings.TIMINGS, true);
    }
  }
}
