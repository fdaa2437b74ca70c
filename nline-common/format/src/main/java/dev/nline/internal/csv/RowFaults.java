package dev.nline.internal.csv;

import dev.nline.input.InputSettings;
import dev.nline.input.Line;
import dev.nline.internal.read.LineParser.Fault;
import dev.nline.text.Printable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The messages for the records that {@link CsvParser} refuses. */
final class RowFaults {
  private static final String SKIP_THEM = "-D " + InputSettings.BAD_LINES + "=skip";

  static final Fault TOTAL = new Fault(Totals.REASON, "Set it aside with " + SKIP_THEM);
  static final Fault REPEATED_HEADER =
      new Fault(
          "the header again, as when files are joined",
          "Name each file as an input of its own, or remove this row");

  private RowFaults() {}

  static Fault textAfterQuote(Line record) {
    long spanned = record.toString().lines().count();
    return new Fault(
        "text follows a closing quote"
            + (spanned > 1 ? ", in a record of " + spanned + " lines" : ""),
        CsvSettings.ADVICE_ON_QUOTES);
  }

  static Fault cutCell(List<String> cells, CsvLayout layout) {
    return new Fault(
        "a separator cuts a cell in two",
        CsvSettings.adviceOnSpaces(cells, layout.quotes()).orElseThrow());
  }

  /** Takes the names in the header, or none if the file has no header. */
  static Fault wrongWidth(
      Line record, List<String> cells, boolean isFirst, CsvLayout layout, List<String> names) {
    if (layout.endsInSeparator()) {
      return new Fault(
          "%s, but the other rows have %d and then a separator"
              .formatted(Printable.count(cells.size(), "cell"), layout.width()),
          "Fix the row, or set such rows aside with " + SKIP_THEM);
    }
    String width =
        names.isEmpty()
            ? "the first row has " + layout.width()
            : "the header has %d (%s)".formatted(names.size(), ColumnNames.list(names));
    return new Fault(
        cells.size() + " cells, but " + width,
        adviceOnWidth(record, cells, isFirst, layout, names));
  }

  private static String adviceOnWidth(
      Line record, List<String> cells, boolean isFirst, CsvLayout layout, List<String> names) {
    Optional<String> space = CsvSettings.adviceOnSpaces(cells, layout.quotes());
    if (space.isPresent()) {
      return space.get();
    }
    List<String> advice = new ArrayList<>();
    boolean hasOneMore = cells.size() == layout.width() + 1 && !names.isEmpty();
    if (hasOneMore && cells.get(layout.width()).isBlank()) {
      advice.add(
          "This row ends in a separator, but most rows do not. If its cells are in their right columns, remove that separator");
    } else if (hasOneMore && isFirst) {
      advice.add(
          "If each row starts with a row name, as R writes them, put a name for that column at the start of the header");
    }
    advice.add(
        (layout.quotes() == Quotes.NONE
                ? "If quotes guard a separator in this file, leave out -D "
                    + InputSettings.CSV_QUOTES
                    + "=none"
                : "If a cell holds the separator, it needs quotes")
            // Setting most rows aside would leave a result that only looks right.
            + (layout.mostRowsAreWider() ? "" : ". To set such rows aside, add " + SKIP_THEM));
    if (layout.width() == 1 && layout.separator() == ',') {
      advice.add("For numbers with a decimal comma, add -D " + InputSettings.DECIMAL + "=comma");
    }
    String skip = "add -D %s=%d".formatted(InputSettings.SKIP_LINES, record.number() - 1);
    if (names.isEmpty() && layout.mostRowsAreWider()) {
      advice.add("If the data starts here, below a title, " + skip);
    } else if (!names.isEmpty()
        && (isFirst || layout.mostRowsAreWider())
        && !CellText.hasFigure(cells)) {
      advice.add("If it is the header, and a title stands above it, " + skip);
    } else if (isFirst && layout.mostRowsAreWider() && !CellText.isNumber(record.toString())) {
      advice.add(TableSearch.adviceOnHeaderOrData(record.number() - 1, cells));
    }
    return String.join("\n", advice);
  }
}
