package dev.nline.internal.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nline.input.InputException;
import dev.nline.input.InputSettings;
import dev.nline.internal.decode.DecodedText;
import dev.nline.internal.plan.FirstRows.Row;
import dev.nline.internal.plan.TableSearch.Table;
import dev.nline.internal.scan.Quotes;
import dev.nline.internal.settings.CsvSettings;
import dev.nline.internal.settings.Settings;
import dev.nline.internal.split.CellText;
import dev.nline.internal.split.CsvLayout;
import dev.nline.internal.split.LineRules;
import dev.nline.internal.split.Totals;
import dev.nline.text.NumberStyle;
import dev.nline.text.Printable;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Learns a CSV file's layout from its first rows, and refuses one that can be read in two ways. */
final class CsvProbe {
  private final String file;
  private final CsvSettings settings;
  private final FirstRows rows;
  private final TableSearch search;
  private final @Nullable Character separator;
  private final boolean commaIsDecimal;
  private final boolean takesAnyBytes;

  private CsvProbe(
      String file, LineRules rules, CsvSettings settings, InputStream text, boolean takesAnyBytes)
      throws IOException {
    this.file = file;
    this.settings = settings;
    this.takesAnyBytes = takesAnyBytes;
    rows = new FirstRows(file, rules, settings, text);
    search = new TableSearch(rows, settings);
    separator = rows.namedSeparator();
    commaIsDecimal = rules.numbers() == NumberStyle.COMMA;
  }

  /** Returns null for a job that reads plain lines. */
  static @Nullable CsvLayout layoutOf(
      TextFile source, LineRules rules, Configuration conf, long memory) throws IOException {
    CsvSettings settings = CsvSettings.of(conf).orElse(null);
    if (settings == null) {
      return null;
    }
    try (DecodedText lines = source.open(conf, memory)) {
      return new CsvProbe(
              source.file().name(), rules, settings, lines.stream(), Settings.readsBytes(conf))
          .layout();
    }
  }

  private CsvLayout layout() throws IOException {
    char chosen = separator == null ? chooseSeparator() : separator;
    List<Row> sample =
        rows.read(chosen, FirstRows.SAMPLED_ROWS + (settings.hasHeader() ? 1 : 0), true);
    if (sample.isEmpty() || !settings.hasHeader()) {
      // Rows of any length do no harm until a cell is picked by its place.
      int column = sample.isEmpty() ? CsvLayout.NONE : column(sample.get(0));
      int width = column == CsvLayout.NONE ? Integer.MAX_VALUE : sample.get(0).cells().size();
      return new CsvLayout(
          chosen,
          settings.quotes(),
          CsvLayout.NONE,
          0,
          rows.start(),
          width,
          column,
          false,
          !sample.isEmpty() && mostAreWider(sample.subList(1, sample.size()), width),
          Totals.NONE);
    }
    Row header = sample.get(0);
    List<Row> data = sample.subList(1, sample.size());
    requireReadable(header);
    requireNoTitle(chosen, header, data);
    int column = column(header);
    requireNoNumber(header);
    int width = header.cells().size();
    long hash =
        UUID.nameUUIDFromBytes(String.join("\0", header.cells()).getBytes(UTF_8))
            .getMostSignificantBits();
    // Tasks refuse the rows that differ from most of the sample.
    long withSeparator =
        data.stream()
            .filter(row -> row.cells().size() == width + 1 && row.cells().get(width).isBlank())
            .count();
    return new CsvLayout(
        chosen,
        settings.quotes(),
        header.offset(),
        hash,
        header.next(),
        width,
        column,
        2 * withSeparator > data.size(),
        mostAreWider(data, width),
        Totals.NONE);
  }

  private void requireReadable(Row first) throws IOException {
    if (!first.isValid() && !takesAnyBytes) {
      throw refused(first, "the header is not valid text\n" + Settings.ADVICE_ON_ENCODING);
    }
    if (first.isDamaged()) {
      throw refused(
          first,
          "text follows a closing quote: "
              + Printable.quote(first.whole())
              + "\n"
              + (first.whole().contains("\" \"")
                  ? "If spaces separate the cells, add -D " + InputSettings.CSV_SEPARATOR + "=' '"
                  : CsvSettings.ADVICE_ON_QUOTES)
              + search.advice());
    }
  }

  /** A file with no header would silently lose its first row. */
  private void requireNoNumber(Row first) throws IOException {
    if (settings.isHeaderCertain()
        || (settings.column() != null && numberOfColumn(first).isEmpty())) {
      return;
    }
    Optional<String> number = first.cells().stream().filter(CellText::isNumber).findFirst();
    if (number.isPresent()) {
      throw refused(
          first,
          "the first row holds the number %s, so it may be data\nIf it is data, add %s. If it is the header, add %s%s"
              .formatted(
                  Printable.quote(number.get()),
                  CsvSettings.HAS_NO_HEADER,
                  CsvSettings.HAS_HEADER,
                  search.advice()));
    }
  }

  private void requireNoTitle(char chosen, Row first, List<Row> data) throws IOException {
    if (settings.isHeaderCertain() || data.isEmpty()) {
      return;
    }
    if (isLoneTitle(first, data.get(0))
        || (!hasPickedName(first)
            && search.find().filter(table -> isBelowTitle(table, chosen, first)).isPresent())) {
      throw refused(
          first,
          "this looks like a title, and not like a header: "
              + CsvLayout.list(first.cells())
              + search.advice()
              + adviceIfNoTitle(first, data));
    }
  }

  private String adviceIfNoTitle(Row first, List<Row> data) {
    if (mostAreWider(data, first.cells().size())) {
      return "\nIf it is the header, most rows have too many cells. A cell that holds the separator needs quotes";
    }
    return first.cells().size() > 1
        ? "\nIf it is the header, add %s. If it is data, add %s"
            .formatted(CsvSettings.HAS_HEADER, CsvSettings.HAS_NO_HEADER)
        : "\nIf the file has one column, add -D " + InputSettings.CSV_SEPARATOR + "=,";
  }

  /** A spreadsheet saves a title with empty cells after it, or with no separator at all. */
  private boolean isLoneTitle(Row first, Row second) throws IOException {
    if (first.cells().size() > 1 || separator != null) {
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
        && numberOfColumn(first).isEmpty()
        && CsvLayout.columnsNamed(wanted, first.cells()).length > 0;
  }

  /** Says whether a table further down is better explained by a title than by odd rows of data. */
  private static boolean isBelowTitle(Table table, char chosen, Row first) {
    Row start = table.first();
    if (table.separator() != chosen) {
      return table.hasHeader() && start.whole().indexOf(chosen) < 0;
    }
    if (table.hasHeader() && table.below().stream().anyMatch(Row::hasFigure)) {
      return true; // names, and numbers below them
    }
    // One cell more from the second row on is how R writes row names. Tasks say so.
    boolean isWider = start.width() > first.cells().size() + (table.start() == 1 ? 1 : 0);
    return isWider
        && (table.hasHeader()
            || (table.start() > 1
                && table.above().stream().noneMatch(Row::hasFigure)
                && !CellText.isNumber(start.whole())));
  }

  private static boolean mostAreWider(List<Row> data, int width) {
    return 2 * data.stream().filter(row -> row.width() > width).count() > data.size();
  }

  private char chooseSeparator() throws IOException {
    List<Character> found = new ArrayList<>();
    List<Character> fitting = new ArrayList<>();
    Row first = null;

    for (char candidate : rows.possibleSeparators()) {
      List<Row> two = rows.read(candidate, 2, false);
      if (!two.isEmpty() && two.get(0).cells().size() > 1) {
        first = two.get(0);
        found.add(candidate);
        Row last = two.get(two.size() - 1);
        if (fits(first, last)) {
          fitting.add(candidate);
        }
      }
    }
    if (first == null) {
      return commaIsDecimal ? ';' : ',';
    }
    List<Character> left = found.size() == 1 ? found : fitting;
    Row decimal = commaIsDecimal ? rowWithDecimalComma() : null;
    if (decimal != null && left.remove(Character.valueOf(',')) && left.isEmpty()) {
      throw refused(
          decimal,
          "a comma may separate decimals here, or cells: %s\nIf it separates cells, add -D %2$s=','. If the file has one column, add -D %2$s=';'"
              .formatted(Printable.quote(decimal.whole()), InputSettings.CSV_SEPARATOR));
    }
    if (left.size() != 1) {
      throw refused(
          first,
          "it is not clear what separates the cells\nName it, as in -D %s=';'"
                  .formatted(InputSettings.CSV_SEPARATOR)
              + search.advice());
    }
    return left.get(0);
  }

  /** A wrong separator cuts into quoted cells, or gives the next row another width. */
  private boolean fits(Row first, Row next) {
    int width = first.cells().size();
    boolean cutsIntoQuotes =
        first.isDamaged()
            || (settings.quotes() != Quotes.NONE
                && first.cells().stream().anyMatch(cell -> cell.matches("(?s).*[,;\\t|]\"[^\"]*")));
    return !cutsIntoQuotes
        && (next.cells().size() == width
            || (next.cells().size() == width + 1 && next.cells().get(width).isBlank()));
  }

  /** Returns the first row of data, or the first one with a comma, if it is in doubt. */
  private @Nullable Row rowWithDecimalComma() throws IOException {
    List<Row> data =
        rows.read(',', FirstRows.SAMPLED_ROWS, false).stream()
            .skip(settings.hasHeader() ? 1 : 0)
            .toList();
    return Stream.concat(
            data.stream().limit(1), data.stream().filter(row -> row.cells().size() > 1).limit(1))
        .filter(this::mayHaveDecimalComma)
        .findFirst()
        .orElse(null);
  }

  /**
   * With no header to show the width, any comma between two digits is in doubt, unless it is in
   * quotes.
   */
  private boolean mayHaveDecimalComma(Row data) {
    return CellText.isNumber(CellText.withoutUnit(data.whole()), NumberStyle.COMMA)
        || (!settings.hasHeader()
            && data.whole().replaceAll("\"[^\"]*\"", "q").matches("(?s).*\\d,\\d.*"));
  }

  /** Returns the index of the picked column, if it was picked by its number. */
  private OptionalInt numberOfColumn(Row first) {
    return settings.numberOfColumn(first.cells().size());
  }

  private int column(Row first) throws IOException {
    String wanted = settings.column();
    if (wanted == null || numberOfColumn(first).isPresent()) {
      return numberOfColumn(first).orElse(CsvLayout.NONE);
    }
    int[] named = settings.hasHeader() ? CsvLayout.columnsNamed(wanted, first.cells()) : new int[0];
    if (named.length > 1) {
      throw refused(
          first,
          "columns %d and %d are both called %s\nGive the column's number"
              .formatted(named[0] + 1, named[1] + 1, Printable.quote(wanted)));
    }
    if (named.length == 0) {
      throw refused(
          first,
          "no column %s; the %s has %s"
                  .formatted(
                      Printable.quote(wanted),
                      settings.hasHeader() ? "header" : "first row",
                      CsvLayout.list(first.cells()))
              + CsvSettings.adviceOnSpaces(first.cells(), settings.quotes())
                  .map(advice -> "\n" + advice)
                  .orElse("")
              + (first.isValid() ? "" : "\nThese names are not UTF-8, so give the column's number")
              + search.advice());
    }
    return named[0];
  }

  private InputException refused(Row row, String why) {
    return InputException.at(file, row.linesBefore() + 1, why);
  }
}
