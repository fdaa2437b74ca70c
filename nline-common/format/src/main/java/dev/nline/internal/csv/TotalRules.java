package dev.nline.internal.csv;

import dev.nline.internal.csv.LastRows.Row;
import dev.nline.internal.csv.TotalLabel.Kind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Decides which of a file's last rows are totals. Only rows with a number take part.
 *
 * <pre>
 * tea,10
 * Subtotal,10      a total: a word alone counts in any of the last rows
 * Total Oil,20     data: a longer label counts only in the footer
 * rice,5
 * Total sales,35   a total: the footer is the rows at the very end that all have a label
 * Average,12       goes with the total above it
 * </pre>
 *
 * A label that ordinary rows have too is data, and so counts nowhere.
 */
final class TotalRules {
  /** How many of a file's last rows may be totals. */
  static final int LAST_ROWS = 20;

  /** A longer label that so many rows share names a kind of data, even in the footer. */
  private static final int ROWS_OF_A_KIND = 3;

  /** The rows with a number, from the last one upward. The first of them are {@link #last}. */
  private final List<Row> rows;

  private final List<Row> last;
  private final Set<TotalLabel> dataLabels = new HashSet<>();

  /** Takes rows from the last one upward. Those past {@link #LAST_ROWS} are only compared with. */
  TotalRules(List<Row> upward) {
    rows = upward.stream().filter(row -> row.content().hasNumber()).toList();
    last = upward.stream().limit(LAST_ROWS).filter(row -> row.content().hasNumber()).toList();
    dataLabels.addAll(labelsOfLastRows().filter(this::isOrdinary).toList());
    if (footerSize() == last.size()) {
      // Every row has a label, as in "May total" and "June total". So that is how the data looks.
      dataLabels.addAll(labelsOfLastRows().filter(label -> label.kind() == Kind.PHRASE).toList());
    }
  }

  /** Returns the totals, in the order of the file. */
  List<Row> totals() {
    int footer = footerSize() < last.size() ? footerSize() : 0; // a footer needs rows above it
    List<Row> totals = new ArrayList<>();
    for (int i = last.size() - 1; i >= 0; i--) {
      List<Kind> kinds = labelsOf(last.get(i)).map(TotalLabel::kind).toList();
      boolean countsInFooter =
          kinds.contains(Kind.PHRASE) || kinds.contains(Kind.MISSING) || !totals.isEmpty();
      if (kinds.contains(Kind.WORD) || (i < footer && countsInFooter)) {
        totals.add(last.get(i));
      }
    }
    return totals;
  }

  /** Returns how many rows at the very end all have a label. */
  private int footerSize() {
    return (int) last.stream().takeWhile(row -> labelsOf(row).findAny().isPresent()).count();
  }

  private Stream<TotalLabel> labelsOf(Row row) {
    return row.content().labels().stream().filter(label -> !dataLabels.contains(label));
  }

  private Stream<TotalLabel> labelsOfLastRows() {
    return last.stream().flatMap(this::labelsOf).distinct();
  }

  /** Says whether ordinary rows have a label: most rows, or a row that cannot be a total. */
  private boolean isOrdinary(TotalLabel label) {
    // Far above, one row with only its number says too little against a sum at the very end.
    int compared = label.kind() == Kind.MISSING ? last.size() : rows.size();
    // A subtotal leaves cells empty that the data fills.
    long leastCells = label.kind() == Kind.MISSING ? 1 : usualFilledCells();
    List<Integer> having =
        IntStream.range(0, compared)
            .filter(i -> rows.get(i).content().labels().contains(label))
            .filter(i -> rows.get(i).content().filledCells() >= leastCells)
            .boxed()
            .toList();
    int rowsWhereItCounts = label.kind() == Kind.WORD ? last.size() : footerSize();
    return having.stream().anyMatch(i -> i >= rowsWhereItCounts)
        || (having.size() > 1 && 2 * having.size() > compared)
        || (label.kind() == Kind.PHRASE && having.size() >= ROWS_OF_A_KIND);
  }

  /** Returns the median. */
  private long usualFilledCells() {
    long[] counts = rows.stream().mapToLong(row -> row.content().filledCells()).sorted().toArray();
    return counts[(counts.length - 1) / 2];
  }
}
