package dev.nline.internal.csv;

import dev.nline.input.InputSettings;
import dev.nline.internal.csv.FirstRows.Row;
import dev.nline.text.NumberStyle;
import dev.nline.text.Printable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the separator of a file whose separator is not named, and refuses if two are possible. */
record SeparatorChoice(
    FirstRows rows, CsvSettings settings, TableSearch search, boolean commaIsDecimal) {
  /**
   * Takes the separator that the first row has. Of several, the second row must fit exactly one.
   */
  char choose() throws IOException {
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
      throw rows.refused(
          decimal,
          "a comma may separate decimals here, or cells: %s\nIf it separates cells, add -D %2$s=','. If the file has one column, add -D %2$s=';'"
              .formatted(Printable.quote(decimal.whole()), InputSettings.CSV_SEPARATOR));
    }
    if (left.size() != 1) {
      throw rows.refused(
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
}
