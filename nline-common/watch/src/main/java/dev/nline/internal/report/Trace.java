package dev.nline.internal.report;

import dev.nline.internal.task.TaskNote;
import dev.nline.internal.task.WatchSettings;
import dev.nline.internal.watch.JobRecord;
import dev.nline.text.Printable;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.mapreduce.TaskType;

/** Shows what flowed through each traced task. */
public final class Trace {
  private Trace() {}

  /** Takes the job's heading, which is empty if the run has no other job. */
  public static String asText(JobRecord job, String heading) {
    StringBuilder text = new StringBuilder(heading.isEmpty() ? "" : heading + "\n");
    if (!WatchSettings.watches(job.conf(), TaskType.MAP)) {
      return text
          + "(a job has a trace only if it uses the new API, and runs on this machine or the mini clusters)\n";
    }
    List<TaskNote> traced =
        traced(
            Stream.concat(job.done().stream(), job.lost().stream())
                .sorted(
                    Comparator.comparing((TaskNote task) -> !task.isMap())
                        .thenComparing(TaskNote::number))
                .toList());
    int splits = job.plan().tasks();
    for (TaskNote task : traced) {
      text.append(heading(task)).append('\n');
      task.flow().forEach(step -> text.append(line(step, task.isMap())));
      List<TaskNote.Step> combined = combinerOf(task, job);
      text.append(combined.isEmpty() ? "" : "combiner of " + heading(task) + "\n");
      combined.forEach(step -> text.append(line(step, false)));
    }
    long shown = traced.stream().filter(TaskNote::isMap).count();
    return text
        + (shown < splits
            ? "("
                + Printable.count(splits - shown, shown == 0 ? "split" : "more split")
                + " not shown)\n"
            : "");
  }

  /** Returns what all runs of the combiner in one task got and wrote. */
  static List<TaskNote.Step> combinerOf(TaskNote task, JobRecord job) {
    return job.combined().stream()
        .filter(run -> run.task().equals(task.task()))
        .flatMap(run -> run.flow().stream())
        .toList();
  }

  private static String line(TaskNote.Step step, boolean isOfMapper) {
    return (step.isInput() ? "  in   " : "  out    ")
        + pair(step, isOfMapper)
        + (step.reducer() < 0 ? "" : " -> reducer " + step.reducer())
        + "\n";
  }

  /**
   * Draws the splits on the left, the reducers on the right, and the way of each pair between them.
   */
  static void draw(List<TaskNote> notes, Html html) {
    List<TaskNote> traced = traced(notes);
    if (traced.isEmpty()) {
      return;
    }
    html.add("<h2>Data flow</h2><div class='flow'>");
    for (boolean maps : new boolean[] {true, false}) {
      html.add("<section>");
      traced.stream().filter(task -> task.isMap() == maps).forEach(task -> drawTask(task, html));
      html.add("</section>");
    }
    html.add("</div>");
  }

  private static void drawTask(TaskNote task, Html html) {
    html.add(
        "<table><caption class='{}'>{}</caption>",
        task.isMap() ? Html.colourOfSplit(task.number()) : "to-reducer",
        heading(task));
    for (TaskNote.Step step : task.flow()) {
      html.add(
          "<tr><th>{}<td class='{}'>{}<td class='n'>",
          step.isInput() ? "in" : "out",
          step.isInput() ? "in" : "out",
          pair(step, task.isMap()));
      if (step.reducer() >= 0) {
        html.add("<span class='to-reducer'>&rarr; reducer {}</span>", step.reducer());
      }
    }
    html.add("</table>");
  }

  private static List<TaskNote> traced(List<TaskNote> notes) {
    return notes.stream().filter(TaskNote::isTraced).toList();
  }

  private static String heading(TaskNote task) {
    return (task.isMap() ? "split " : "reducer ")
        + task.number()
        + (task.failure() == null ? "" : ", which failed");
  }

  private static String pair(TaskNote.Step step, boolean isOfMapper) {
    if (step.key() == null) {
      return step.value();
    }
    return step.isInput() && !isOfMapper
        ? step.key() + ": " + step.value()
        : "(" + step.key() + ", " + step.value() + ")";
  }
}
