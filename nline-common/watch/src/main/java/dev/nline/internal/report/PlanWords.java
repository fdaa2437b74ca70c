package dev.nline.internal.report;

import dev.nline.input.InputSettings;
import dev.nline.internal.csv.ColumnNames;
import dev.nline.internal.csv.CsvHeader;
import dev.nline.internal.csv.CsvLayout;
import dev.nline.internal.settings.Defaults;
import dev.nline.internal.split.Piece;
import dev.nline.internal.split.Plan;
import dev.nline.internal.split.PlannedFile;
import dev.nline.internal.task.JobClasses;
import dev.nline.text.Printable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;

/** Says in a few words what a plan reads, and how it is cut. */
public final class PlanWords {
  private static final int HEADER_CHARACTERS = 120;
  private static final int MANY_SPLITS = 100;
  private static final long TINY_SPLIT_BYTES = 1 << 20;

  private PlanWords() {}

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

  /** Returns the words to follow the name of a job's input format: its N, if it has one. */
  static String linesPerSplit(Configuration conf) {
    if (!JobClasses.usesNLineFormat(conf)) {
      return "";
    }
    String given = Printable.escape(conf.getTrimmed(InputSettings.LINES_PER_SPLIT, "1"));
    return ", N = "
        + given
        + (Defaults.isChosen(conf, InputSettings.LINES_PER_SPLIT)
            ? ""
            : " (only the default: the job sets no N)");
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
}
