package dev.nline.internal.report;

import static java.util.Objects.requireNonNull;

import dev.nline.input.LineCounter;
import dev.nline.internal.csv.ColumnNames;
import dev.nline.internal.csv.CsvHeader;
import dev.nline.internal.csv.CsvLayout;
import dev.nline.internal.read.RejectedLines;
import dev.nline.internal.run.RunResult;
import dev.nline.internal.split.Piece;
import dev.nline.internal.split.Plan;
import dev.nline.internal.split.PlannedFile;
import dev.nline.internal.task.TaskNote;
import dev.nline.internal.watch.JobRecord;
import dev.nline.text.Printable;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.jspecify.annotations.Nullable;

/**
 * What a user is told after a run.
 *
 * @param csv the separator and the header that were taken, if the input is CSV
 * @param result the job's own words on what it wrote
 * @param outputName OUTPUT as it was typed; null if the rows went to standard output
 */
public record Summary(
    String jobName,
    Duration elapsed,
    RunResult run,
    Optional<String> csv,
    String result,
    @Nullable String outputName,
    ResultPreview preview) {

  private static final int HEADER_CHARACTERS = 120;
  private static final int MANY_SPLITS = 100;
  private static final long TINY_SPLIT_BYTES = 1 << 20;
  private static final int LISTED_FAILURES = 5;

  public static String input(Plan plan) {
    List<PlannedFile> files = plan.files();
    return "%s in %s (%s)"
        .formatted(
            Printable.count(
                plan.lines(),
                plan.splits().stream().anyMatch(split -> CsvLayout.of(split.first()) != null)
                    ? "record"
                    : "line"),
            files.size() == 1
                ? Printable.escape(files.get(0).file().name())
                : Printable.count(files.size(), "file"),
            Printable.size(plan.textBytes()));
  }

  /** Says how the first file was read, if it is CSV. */
  public static Optional<String> csv(Plan plan, Configuration conf) throws IOException {
    Piece first = plan.splits().isEmpty() ? null : plan.splits().get(0).first();
    CsvLayout layout = first == null ? null : CsvLayout.of(first);
    if (first == null || layout == null) {
      return Optional.empty();
    }
    List<String> names = CsvHeader.namesOf(first, conf);
    boolean othersDiffer =
        plan.splits().stream()
            .flatMap(split -> split.parts().stream())
            .map(CsvLayout::of)
            .anyMatch(
                other ->
                    other == null
                        || other.separator() != layout.separator()
                        || other.headerHash() != layout.headerHash());
    return Optional.of(
        "separator "
            + Printable.quote(String.valueOf(layout.separator()))
            + (names.isEmpty()
                ? ", no header"
                : ", header " + Printable.shorten(ColumnNames.list(names), HEADER_CHARACTERS))
            + (layout.endsInSeparator() ? ", and a separator at each row's end" : "")
            + (othersDiffer
                ? " in " + Printable.escape(first.file().name()) + "; other files differ"
                : ""));
  }

  public static String splits(Plan plan) {
    if (!plan.others().isEmpty()) {
      return Printable.count(plan.tasks(), "split") + " by the job's own input format";
    }
    if (plan.splits().stream().anyMatch(split -> split.parts().size() > 1)) {
      return Printable.count(plan.tasks(), "split") + " (auto: small files are packed together)";
    }
    return Printable.count(plan.tasks(), "split")
        + " with N = "
        + Printable.number(plan.linesPerSplit())
        + (plan.autoReason() == null ? "" : " (auto: " + plan.autoReason() + ")")
        + (plan.countedOnCluster() ? ", counted on the cluster" : "");
  }

  /** Returns a line of advice if the N that was given makes very many tiny tasks. */
  public static Optional<String> hint(Plan plan) {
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
    JobRecord first = run.first();
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put(
        "read",
        !first.plan().others().isEmpty()
            ? Printable.count(first.count(TaskCounter.MAP_INPUT_RECORDS), "record")
            : input(run.first().plan()));
    csv.ifPresent(layout -> facts.put("csv", layout));
    facts.put("cut", splits(run.first().plan()));
    if (run.reusedSplits() > 0) {
      facts.put("kept", Printable.count(run.reusedSplits(), "split") + " of an earlier run");
    }
    if (run.droppedSplits() > 0) {
      facts.put(
          "drop",
          Printable.count(run.droppedSplits(), "finished split") + " of an earlier run dropped");
    }
    long rejected = first.count(LineCounter.REJECTED_LINES);
    if (rejected > 0) {
      String list =
          outputName == null
              ? "above"
              : "in "
                  + Printable.escape(outputName).replaceAll("/*$", "")
                  + "/"
                  + RejectedLines.FOLDER;
      facts.put("left", Printable.count(rejected, "bad line") + " rejected, listed " + list);
    }
    for (int i = 0; i < run.jobs().size(); i++) {
      String counters = JobSummary.ownCounters(run.jobs().get(i));
      if (!counters.isEmpty()) {
        facts.put(run.jobs().size() == 1 ? "count" : "job " + (i + 1), counters);
      }
    }
    facts.put(
        "wrote",
        (outputName == null ? "standard output" : Printable.escape(outputName))
            + ": "
            + result
            + JobSummary.byReducer(run.last()));
    return facts;
  }

  public void print(Consumer<String> lines) {
    lines.accept(title());
    facts().forEach((label, fact) -> lines.accept("  %-5s  %s".formatted(label, fact)));
    if (outputName != null) {
      printRows(lines);
    }
    run.failures().stream()
        .limit(LISTED_FAILURES)
        .forEach(note -> lines.accept("  fail   " + headline(note)));
    if (!run.failures().isEmpty()) {
      lines.accept("  " + aboutFailures());
    }
  }

  /** Prints only what is missing from the result. */
  public void printWarnings(Consumer<String> lines) {
    Map<String, String> facts = facts();
    Stream.of("drop", "left")
        .filter(facts::containsKey)
        .forEach(label -> lines.accept(jobName + ": warning: " + facts.get(label)));
    if (!run.failures().isEmpty()) {
      lines.accept(jobName + ": " + verdict());
      lines.accept("  fail   " + headline(run.failures().get(0)));
      lines.accept("  " + aboutFailures());
    }
  }

  String title() {
    return jobName + ": " + verdict() + " in " + seconds(elapsed.toMillis());
  }

  private String verdict() {
    long maps = run.failures().stream().filter(TaskNote::isMap).count();
    long reducers = run.failures().size() - maps;
    if (reducers > 0) {
      return (maps > 0 ? Printable.count(maps, "split") + " and " : "")
          + Printable.count(reducers, "reducer")
          + " failed";
    }
    return maps == 0
        ? "done"
        : Printable.number(maps)
            + " of "
            + Printable.count(run.first().plan().tasks(), "split")
            + " failed";
  }

  private String aboutFailures() {
    return run.howToGoOn()
        .map(
            advice ->
                Printable.escape(requireNonNull(outputName)).replaceAll("/*$", "")
                    + "/_log.tsv lists every split. "
                    + advice)
        .orElse("The result lacks what these tasks would have given");
  }

  /** Returns a failure's message as one line. */
  public static String headline(TaskNote failed) {
    return Printable.shorten(
        requireNonNull(failed.failure()).message().replace("\n| ", " | ").replace("\n", "; "), 300);
  }

  private void printRows(Consumer<String> lines) {
    List<List<String>> rows = preview.cells();
    int keyWidth = rows.stream().mapToInt(row -> row.get(0).length()).max().orElse(0);
    for (List<String> row : rows) {
      String padding = " ".repeat(keyWidth - row.get(0).length() + 2);
      lines.accept(("         " + row.get(0) + padding + row.get(1)).stripTrailing());
    }
    if (!preview.isComplete()) {
      lines.accept("         ...");
    }
  }
}
