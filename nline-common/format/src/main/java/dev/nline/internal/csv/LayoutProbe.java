package dev.nline.internal.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nline.input.InputSettings;
import dev.nline.internal.csv.FirstRows.Row;
import dev.nline.internal.settings.Settings;
import dev.nline.text.NumberStyle;
import dev.nline.text.Printable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.UUID;

/** Learns a CSV file's layout from its first rows, and refuses one that can be read in two ways. */
final class LayoutProbe {
  private final FirstRows rows;
  private final CsvSettings settings;
  private final TableSearch search;
  private final boolean commaIsDecimal;
  private final boolean takesAnyBytes;

  LayoutProbe(FirstRows rows, CsvSettings settings, NumberStyle numbers, boolean takesAnyBytes) {
    this.rows = rows;
    this.settings = settings;
    this.takesAnyBytes = takesAnyBytes;
    search = new TableSearch(rows, settings);
    commaIsDecimal = numbers == NumberStyle.COMMA;
  }

  CsvLayout layout() throws IOException {
    Character named = rows.namedSeparator();
    char separator =
        named == null
            ? new SeparatorChoice(rows, settings, search, commaIsDecimal).choose()
            : named;
    List<Row> sample = rows.read(separator, 1 + FirstRows.SAMPLED_ROWS, true);
    return settings.hasHeader() && !sample.isEmpty()
        ? withHeader(separator, sample.get(0), sample.subList(1, sample.size()))
        : withoutHeader(separator, sample);
  }

  private CsvLayout withoutHeader(char separator, List<Row> data) throws IOException {
    // Rows of any length do no harm until a cell is picked by its place.
    int column = data.isEmpty() ? CsvLayout.NONE : column(data.get(0));
    int width = column == CsvLayout.NONE ? Integer.MAX_VALUE : data.get(0).cells().size();
    return new CsvLayout(
        separator,
        settings.quotes(),
        /* headerOffset= */ CsvLayout.NONE,
        /* headerHash= */ 0,
        rows.start(),
        width,
        column,
        /* endsInSeparator= */ false,
        FirstRows.mostAreWider(data.stream().skip(1).toList(), width),
        Totals.NONE);
  }

  private CsvLayout withHeader(char separator, Row header, List<Row> data) throws IOException {
    requireReadable(header);
    new TitleCheck(rows, settings, search).requireNoTitle(separator, header, data);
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
        separator,
        settings.quotes(),
        header.offset(),
        hash,
        header.next(),
        width,
        column,
        /* endsInSeparator= */ 2 * withSeparator > data.size(),
        FirstRows.mostAreWider(data, width),
        Totals.NONE);
  }

  private void requireReadable(Row first) throws IOException {
    if (!first.isValid() && !takesAnyBytes) {
      throw rows.refused(first, "the header is not valid text\n" + Settings.ADVICE_ON_ENCODING);
    }
    if (first.isDamaged()) {
      throw rows.refused(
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
      throw rows.refused(
          first,
          "the first row holds the number %s, so it may be data\nIf it is data, add %s. If it is the header, add %s%s"
              .formatted(
                  Printable.quote(number.get()),
                  CsvSettings.HAS_NO_HEADER,
                  CsvSettings.HAS_HEADER,
                  search.advice()));
    }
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
    int[] named = settings.hasHeader() ? ColumnNames.indexesOf(wanted, first.cells()) : new int[0];
    if (named.length > 1) {
      throw rows.refused(
          first,
          "columns %d and %d are both called %s\nGive the column's number"
              .formatted(named[0] + 1, named[1] + 1, Printable.quote(wanted)));
    }
    if (named.length == 0) {
      throw rows.refused(
          first,
          "no column %s; the %s has %s"
                  .formatted(
                      Printable.quote(wanted),
                      settings.hasHeader() ? "header" : "first row",
                      ColumnNames.list(first.cells()))
              + CsvSettings.adviceOnSpaces(first.cells(), settings.quotes())
                  .map(advice -> "\n" + advice)
                  .orElse("")
              + (first.isValid() ? "" : "\nThese names are not UTF-8, so give the column's number")
              + search.advice());
    }
    return named[0];
  }
}
