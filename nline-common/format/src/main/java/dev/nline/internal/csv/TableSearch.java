package dev.nline.internal.csv;

import dev.nline.input.InputSettings;
import dev.nline.internal.csv.FirstRows.Row;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Finds where a table starts below the lines that some exports put above it. A table starts at a
 * row that is wider than all above it, and that most rows below it fit.
 *
 * <pre>
 * Account,Main
 * History
 * day,item,amount      the table starts here
 * mon,tea,1
 * </pre>
 */
final class TableSearch {
  /** How far down a table may start. */
  private static final int ROWS_AHEAD = 50;

  /** The first rows of a file as one separator cuts them, and the index of the table's first. */
  record Table(char separator, List<Row> rows, int start) {
    Row first() {
      return rows.get(start);
    }

    List<Row> above() {
      return rows.subList(0, start);
    }

    List<Row> below() {
      return rows.subList(start + 1, rows.size());
    }

    /** A row with a number in it is never taken for the header. */
    boolean hasHeader() {
      return !first().hasFigure();
    }

    /** Returns the only row with no number, which may be a header below a title that is as wide. */
    Optional<Row> laterHeader() {
      List<Row> names =
          below().stream()
              .filter(row -> !row.hasFigure() && row.width() == first().width())
              .toList();
      return names.size() == 1 ? Optional.of(names.get(0)) : Optional.empty();
    }
  }

  private final FirstRows rows;
  private final CsvSettings settings;

  TableSearch(FirstRows rows, CsvSettings settings) {
    this.rows = rows;
    this.settings = settings;
  }

  /** Returns a table that starts below the first row. One with a header is preferred. */
  Optional<Table> find() throws IOException {
    List<Table> found = new ArrayList<>();
    for (char separator : rows.possibleSeparators()) {
      List<Row> sample = rows.read(separator, FirstRows.SAMPLED_ROWS, false);
      Optional<Table> table = find(separator, sample);
      if (sample.size() > 1 && sample.get(0).width() > 1 && mostRowsFit(sample, 0)) {
        return table; // the first row shows the separator, so any other is only text in a cell
      }
      table.ifPresent(found::add);
    }
    return found.stream()
        .min(
            Comparator.comparing((Table table) -> !table.hasHeader())
                .thenComparingLong(table -> table.first().offset()));
  }

  private static Optional<Table> find(char separator, List<Row> sample) {
    Optional<Table> table = Optional.empty();
    int widest = 0;
    for (int i = 0; i < Math.min(sample.size(), ROWS_AHEAD); i++) {
      // A header with no data is a table too, if it stands right below one line.
      if (i > 0
          && sample.get(i).width() > widest
          && (sample.size() == 2 || mostRowsFit(sample, i))) {
        table = Optional.of(new Table(separator, sample, i));
      }
      widest = Math.max(widest, sample.get(i).width());
    }
    return table;
  }

  private static boolean mostRowsFit(List<Row> sample, int start) {
    int width = sample.get(start).width();
    List<Row> below = sample.subList(start + 1, sample.size());
    long fitting =
        below.stream().filter(row -> row.width() <= width && row.cells().size() >= width).count();
    return 2 * fitting > below.size();
  }

  /** Returns lines of advice for a first row that was refused, or "" if no skipping would help. */
  String advice() throws IOException {
    Optional<Table> table = find();
    Optional<Row> named = laterRowWithPickedName();
    Optional<Row> header =
        table
            .map(Table::first)
            .filter(this::namesPickedColumn)
            .or(() -> named)
            .or(() -> table.filter(Table::hasHeader).map(Table::first));
    if (header.isPresent()) {
      return adviceOnHeader(header.get());
    }
    if (table.isEmpty() || settings.picksByName() || !isBelowTitles(table.get())) {
      return "";
    }
    Row start = table.get().first();
    return table.get().laterHeader().map(this::adviceOnHeader).orElse("")
        + "\n"
        + adviceOnHeaderOrData(start.linesBefore(), start.cells());
  }

  /** A row with numbers may be a header, as one with years is. Only the user knows. */
  static String adviceOnHeaderOrData(long linesBefore, List<String> cells) {
    String skip = "-D " + InputSettings.SKIP_LINES + "=" + linesBefore;
    return "The table may start at line %d, with %s\nIf that line is the header, add %s %s. If it is data, add %s %s"
        .formatted(
            linesBefore + 1,
            ColumnNames.list(cells),
            skip,
            CsvSettings.HAS_HEADER,
            skip,
            CsvSettings.HAS_NO_HEADER);
  }

  /** Rows of data may leave their last cells empty, and so be narrower than a later row. */
  private static boolean isBelowTitles(Table table) {
    return table.above().stream()
        .allMatch(row -> row.filledCells() == 1 || row.cells().size() < table.first().width());
  }

  private String adviceOnHeader(Row row) {
    return "\nIf the header is line %d, with %s, add -D %s=%d%s"
        .formatted(
            row.linesBefore() + 1,
            ColumnNames.list(row.cells()),
            InputSettings.SKIP_LINES,
            row.linesBefore(),
            settings.hasHeader() ? "" : ", and leave out " + CsvSettings.HAS_NO_HEADER);
  }

  private Optional<Row> laterRowWithPickedName() throws IOException {
    List<Row> later = new ArrayList<>();
    for (char separator : rows.possibleSeparators()) {
      rows.read(separator, ROWS_AHEAD, false).stream().skip(1).forEach(later::add);
    }
    return later.stream()
        .filter(row -> namesPickedColumn(row) && !row.hasFigure())
        .min(Comparator.comparingLong(Row::offset));
  }

  private boolean namesPickedColumn(Row row) {
    String wanted = settings.column();
    return wanted != null
        && settings.numberOfColumn(row.cells().size()).isEmpty()
        && ColumnNames.indexesOf(wanted, row.cells()).length > 0;
  }
}
