package dev.nline.internal.csv;

import dev.nline.input.InputSettings;
import dev.nline.internal.csv.FirstRows.Row;
import dev.nline.internal.csv.TableSearch.Table;
import java.io.IOException;
import java.util.List;

/** Refuses a first row that is a title above the table, and would be taken for its header. */
record TitleCheck(FirstRows rows, CsvSettings settings, TableSearch search) {
  void requireNoTitle(char chosen, Row first, List<Row> data) throws IOException {
    if (settings.isHeaderCertain() || data.isEmpty()) {
      return;
    }
    if (isLoneTitle(first, data.get(0))
        || (!hasPickedName(first)
            && search
                .find()
                .filter(table -> isBelowTitle(table, chosen, first, data))
                .isPresent())) {
      throw rows.refused(
          first,
          "this looks like a title, and not like a header: "
              + ColumnNames.list(first.cells())
              + search.advice()
              + adviceIfNoTitle(first, data));
    }
  }

  private String adviceIfNoTitle(Row first, List<Row> data) {
    String ifHeader = "\nIf line %d is the header, ".formatted(first.linesBefore() + 1);
    if (FirstRows.mostAreWider(data, first.cells().size())) {
      return ifHeader
          + "most rows have too many cells. A cell that holds the separator needs quotes";
    }
    return first.cells().size() > 1
        ? "%sadd %s. If it is data, add %s"
            .formatted(ifHeader, CsvSettings.HAS_HEADER, CsvSettings.HAS_NO_HEADER)
        : "\nIf the file has one column, add -D " + InputSettings.CSV_SEPARATOR + "=,";
  }

  /** A spreadsheet saves a title with empty cells after it, or with no separator at all. */
  private boolean isLoneTitle(Row first, Row second) throws IOException {
    if (first.cells().size() > 1 || rows.namedSeparator() != null) {
      return first.filledCells() == 1
          && !first.cells().get(0).isBlank()
          && second.filledCells() > 1;
    }
    for (char other : rows.possibleSeparators()) {
      List<Row> read = rows.read(other, 3, false);
      if (other != ','
          && read.size() > 1
          && read.stream().skip(1).allMatch(row -> row.cells().size() > 1)) {
        return true;
      }
    }
    return false;
  }

  private boolean hasPickedName(Row first) {
    String wanted = settings.column();
    return wanted != null
        && settings.numberOfColumn(first.cells().size()).isEmpty()
        && ColumnNames.indexesOf(wanted, first.cells()).length > 0;
  }

  /** Says whether a table further down is better explained by a title than by odd rows of data. */
  private static boolean isBelowTitle(Table table, char chosen, Row first, List<Row> data) {
    Row start = table.first();
    if (table.separator() != chosen) {
      return table.hasHeader() && start.whole().indexOf(chosen) < 0;
    }
    if (table.hasHeader()
        && 2 * table.below().stream().filter(Row::hasFigure).count() > table.below().size()) {
      return true; // names, and numbers in most rows below them
    }
    // One cell more from the second row on is how R writes row names. Tasks say so.
    boolean isWider = start.width() > first.cells().size() + (table.start() == 1 ? 1 : 0);
    // A few wide rows below rows with numbers are only faulty data.
    boolean isFaultyData =
        table.above().stream().anyMatch(Row::hasFigure)
            && !FirstRows.mostAreWider(data, first.cells().size());
    return isWider && (table.hasHeader() || (!isFaultyData && !CellText.isNumber(start.whole())));
  }
}
