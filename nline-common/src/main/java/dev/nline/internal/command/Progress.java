package dev.nline.internal.command;

import dev.nline.internal.output.Staging;
import dev.nline.internal.report.Summary;
import dev.nline.internal.report.Trace;
import dev.nline.internal.run.Execution;
import dev.nline.internal.run.Workplace;
import dev.nline.internal.split.Plan;
import dev.nline.internal.task.TaskNote;
import dev.nline.text.Printable;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.mapreduce.Job;

/** Shows how a job is going: a bar on a terminal, and elsewhere a line now and then. */
final class Progress implements Execution.Listener {
  private static final int BAR = 40;
  private static final long LOG_EVERY_NANOS = TimeUnit.SECONDS.toNanos(30);

  private final Console console;
  private final Options options;
  private final Plan plan;
  private final Workplace workplace;
  private final Staging staging;
  private final long startNanos = System.nanoTime();
  private long lastLogged = startNanos;
  private List<TaskNote> notes = List.of();

  Progress(Console console, Options options, Plan plan, Workplace workplace, Staging staging) {
    this.console = console;
    this.options = options;
    this.plan = plan;
    this.workplace = workplace;
    this.staging = staging;
    Summary.hint(plan).filter(hint -> options.linesPerSplit != null).ifPresent(console::say);
  }

  List<TaskNote> notes() {
    return notes;
  }

  @Override
  public void submitted(Job job) throws IOException {
    staging.noteJob(job.getJobID());
    console.say(
        "submitted "
            + job.getJobID().toString().replaceFirst("^job", "application")
            + ": "
            + Printable.escape(job.getTrackingURL()));
  }

  @Override
  public void progressed(double fraction, List<TaskNote> failures) {
    int percent = Math.min(100, (int) (100 * fraction));
    if (console.isTerminal() && !options.verbose) {
      console.showStatus(
          "%s [%s] %d%%"
              .formatted(
                  Printable.count(plan.tasks(), "split"),
                  StringUtils.rightPad("=".repeat(BAR * percent / 100), BAR),
                  percent));
    } else if (System.nanoTime() - lastLogged > LOG_EVERY_NANOS) {
      lastLogged = System.nanoTime();
      console.say("running: " + percent + "%");
    }
  }

  @Override
  public void ended(List<TaskNote> done, boolean succeeded) throws IOException {
    console.showStatus("");
    notes = done;
    if (options.trace && options.printsRows()) { // standard output is taken
      Trace.asText(done, plan.tasks()).lines().forEach(console::say);
    } else if (options.trace) {
      console.print(Trace.asText(done, plan.tasks()));
    }
    workplace
        .remarks(plan, Duration.ofNanos(System.nanoTime() - startNanos), succeeded)
        .forEach(console::remark);
  }
}
