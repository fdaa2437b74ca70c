package dev.nline.internal.csv;

import dev.nline.input.Cells;
import dev.nline.text.BadLineException;
import dev.nline.text.ExactSum;
import dev.nline.text.NumberStyle;
import dev.nline.text.Span;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * The cells of a record, as a mapper gets them.
 *
 * @param isText false for a record of any bytes that is not UTF-8
 */
record CsvRow(
    List<String> cells, boolean isText, CsvLayout layout, CsvHeader header, NumberStyle numbers)
    implements Cells {
  @Override
  public int size() {
    return cells.size();
  }

  @Override
  public String get(int number) {
    if (number < 1 || number > layout.width()) {
      throw new IllegalArgumentException(
          "no column %d: they count from 1%s"
              .formatted(number, number < 1 ? "" : " to " + layout.width()));
    }
    String cell = number <= cells.size() ? cells.get(number - 1) : "";
    if (!isText && cell.contains("\ufffd")) {
      throw new BadLineException(
          "cell "
              + number
              + " is not UTF-8, so a String cannot hold it (name the file's encoding)");
    }
    return cell;
  }

  @Override
  public String get(String name) {
    return get(header.numberOf(name));
  }

  @Override
  public List<String> others() {
    int columns = layout.width() == Integer.MAX_VALUE ? size() : layout.width();
    List<String> others = new ArrayList<>(columns);
    for (int number = 1; number <= columns; number++) {
      if (number != layout.column() + 1) {
        others.add(get(number));
      }
    }
    return Collections.unmodifiableList(others);
  }

  @Override
  public BigDecimal number(int number) {
    return ExactSum.parse(Span.of(get(number)), numbers);
  }

  @Override
  public BigDecimal number(String name) {
    return ExactSum.parse(Span.of(get(name)), numbers);
  }

  @Override
  public String toString() {
    return cells.toString();
  }
}
