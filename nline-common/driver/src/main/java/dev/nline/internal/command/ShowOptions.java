package dev.nline.internal.command;

import dev.nline.internal.task.Watchers;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What the user wants to see of a run, be it of a job or of a plain program. */
public final class ShowOptions {
  @Option(names = "--trace", description = "Print what flowed through each mapper and reducer.")
  public boolean trace;

  @Option(names = "--report", paramLabel = "FILE.html", description = "Draw the run as a page.")
  public @Nullable String report;

  @Option(names = "--quiet", description = "Print errors and warnings, but no progress or summary.")
  public boolean quiet;

  @Option(names = "--verbose", description = "Show Hadoop's log, and stack traces.")
  public boolean verbose;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  public boolean help;

  /** Asks the tasks for the notes that this takes. */
  public void applyTo(Configuration conf) {
    if (trace) {
      conf.setBoolean(Watchers.TRACE, true);
    }
    if (report != null) {
      conf.setBoolean(Watchers.TIMINGS, true);
    }
  }
}
