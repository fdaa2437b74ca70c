package dev.nline.cli;

import dev.nline.input.LineCounter;
import dev.nline.input.Plan;
import dev.nline.input.PlannedFile;
import dev.nline.input.RejectedLines;
import dev.nline.run.Outcome;
import dev.nline.text.Printable;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * What a user is told after a run.
 *
 * @param result the job's own words on what it wrote
 */
record Summary(
    String jobName,
    Duration elapsed,
    Outcome outcome,
    String result,
    String outputName,
    ResultPreview preview) {
  private static final int CELL_CHARACTERS = 60;
  private static final int MANY_SPLITS = 100;
  private static final long TINY_SPLIT_BYTES = 1 << 20;

  static String input(Plan plan) {
    List<PlannedFile> files = plan.files();
    return "%s in %s (%s)"
        .formatted(
            Printable.count(plan.lines(), "line"),
            files.size() == 1
                ? Printable.escape(files.get(0).file().name())
                : Printable.count(files.size(), "file"),
            Printable.size(plan.textBytes()));
  }

  static String splits(Plan plan) {
    return Printable.count(plan.splits().size(), "split")
        + " with N = "
        + Printable.number(plan.linesPerSplit())
        + (plan.autoReason() == null ? "" : " (auto: " + plan.autoReason() + ")")
        + (plan.countedOnCluster() ? ", counted on the cluster" : "");
  }

  /** Returns a line of advice if the N that was given makes very many tiny tasks. */
  static Optional<String> hint(Plan plan) {
    int splits = plan.splits().size();
    boolean manyByChoice =
        plan.autoReason() == null && splits >= Math.max(MANY_SPLITS, 2 * plan.files().size());
    if (!manyByChoice || plan.textBytes() / splits >= TINY_SPLIT_BYTES) {
      return Optional.empty();
    }
    return Optional.of(
        "hint: -n %d makes %s of about %s each; unless lines are slow, a larger N is faster"
            .formatted(
                plan.linesPerSplit(),
                Printable.count(splits, "task"),
                Printable.size(plan.textBytes() / splits)));
  }

  static String seconds(long millis) {
    return String.format(Locale.ROOT, "%.1f s", millis / 1000.0);
  }

  /** Returns each fact under its label. */
  Map<String, String> facts() {
    String output = Printable.escape(outputName);
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put("read", input(outcome.plan()));
    facts.put("cut", splits(outcome.plan()));
    long rejected = outcome.count(LineCounter.REJECTED_LINES);
    if (rejected > 0) {
      String list = output.replaceAll("/*$", "") + "/" + RejectedLines.FOLDER;
      facts.put("left", Printable.count(rejected, "bad line") + " rejected, listed in " + list);
    }
    facts.put("wrote", output + ": " + result);
    return facts;
  }

  /** Returns the rows to show, each as its key and its value. */
  List<List<String>> rows() {
    List<List<String>> rows = new ArrayList<>();
    for (String row : preview.rows()) {
      int tab = row.lastIndexOf('\t');
      String key = tab < 0 ? row : row.substring(0, tab);
      String value = tab < 0 ? "" : row.substring(tab + 1);
      rows.add(
          List.of(
              Printable.shorten(key, CELL_CHARACTERS), Printable.shorten(value, CELL_CHARACTERS)));
    }
    return rows;
  }

  void print(PrintWriter err) {
    err.println(jobName + ": done in " + seconds(elapsed.toMillis()));
    facts().forEach((label, fact) -> err.printf("  %-5s  %s%n", label, fact));
    List<List<String>> rows = rows();
    int keyWidth = rows.stream().mapToInt(row -> row.get(0).length()).max().orElse(0);
    for (List<String> row : rows) {
      String padding = " ".repeat(keyWidth - row.get(0).length() + 2);
      err.println(("         " + row.get(0) + padding + row.get(1)).stripTrailing());
    }
    if (!preview.isComplete()) {
      err.println("         ...");
    }
  }
}
