package dev.nline.internal.csv;

import dev.nline.internal.csv.LastRows.Row;
import dev.nline.internal.csv.TotalLabel.Kind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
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
 * A word alone is data only if nearly every row has it. Any other label is data if ordinary rows
 * have it too.
 */
final class TotalRules {
  /** How many of a file's last rows may be totals. */
  static final int LAST_ROWS = 20;

  /** The rows with a number, from the last one upward. The first of them are {@link #last}. */
  private final List<Row> rows;

  private final List<Row> last;
  private final Set<TotalLabel> dataLabels = new HashSet<>();

  /** Takes rows from the last one upward. Those past {@link #LAST_ROWS} are only compared with. */
  TotalRules(List<Row> upward) {
    rows = upward.stream().filter(row -> row.content().hasNumber()).toList();
    last = upward.stream().limit(LAST_ROWS).filter(row -> row.content().hasNumber()).toList();
    dataLabels.addAll(labelsOfLastRows().filter(this::isWordOfNearlyEveryRow).toList());
    dataLabels.addAll(labelsOfLastRows().filter(this::isFooterLabelOfOrdinaryRows).toList());
    if (footerSize() == last.size()) {
      // Every row has a label, as in "May total" and "June total". So that is how the data looks.
      dataLabels.addAll(labelsOfLastRows().filter(label -> label.kind() == Kind.PHRASE).toList());
    }
  }

  /** Returns the totals, in the order of the file. */
  List<Row> totals() {
    int footer = footerBelowData();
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

  /**
   * Returns the first row above the totals that may be a total too. It is not set aside, because it
   * may as well be data, and because rows like it may stand anywhere in the file.
   */
  Optional<Row> doubtfulRowAbove(List<Row> totals) {
    List<TotalLabel> ofTotals = totals.stream().flatMap(this::labelsOf).toList();
    int footer = footerBelowData();
    long usualCells = usualFilledCells();
    for (int i = rows.size() - 1; rows.get(i).offset() < totals.get(0).offset(); i--) {
      boolean hasGaps = rows.get(i).content().filledCells() < usualCells;
      Predicate<TotalLabel> isSign =
          label ->
              label.kind() == Kind.WORD
                  || ofTotals.contains(label)
                  || (label.kind() == Kind.PHRASE && hasGaps);
      if (i < footer || labelsOf(rows.get(i)).anyMatch(isSign)) {
        return Optional.of(rows.get(i));
      }
    }
    return Optional.empty();
  }

  /** Returns the footer's size, or 0 if no row of data stands above it. */
  private int footerBelowData() {
    return footerSize() < last.size() ? footerSize() : 0;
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

  /** A total below each group is common, so only nine rows in ten make such a word data. */
  private boolean isWordOfNearlyEveryRow(TotalLabel label) {
    long having = rows.stream().filter(row -> row.content().labels().contains(label)).count();
    return label.kind() == Kind.WORD && having > 1 && 10 * having >= 9L * rows.size();
  }

  /** Says whether rows that cannot be totals have a label that counts only in the footer. */
  private boolean isFooterLabelOfOrdinaryRows(TotalLabel label) {
    int footer = footerSize();
    Predicate<Row> hasIt = row -> row.content().labels().contains(label);
    return switch (label.kind()) {
      case WORD -> false;
      // Far above, one row with only numbers says too little against a sum at the very end.
      case MISSING ->
          last.stream().skip(footer).anyMatch(hasIt)
              || 2 * last.stream().filter(hasIt).count() > last.size();
      case PHRASE, STATISTIC -> {
        long usualCells = usualFilledCells(); // a subtotal leaves cells empty that the data fills
        yield rows.stream()
            .skip(footer)
            .filter(hasIt)
            .anyMatch(row -> row.content().filledCells() >= usualCells);
      }
    };
  }

  /** Returns the median. */
  private long usualFilledCells() {
    long[] counts = rows.stream().mapToLong(row -> row.content().filledCells()).sorted().toArray();
    return counts[(counts.length - 1) / 2];
  }
}
