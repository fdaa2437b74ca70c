package dev.nline.internal.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nline.internal.scan.Utf8;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * What one row shows about being a total, before it is compared with other rows.
 *
 * @param hasNumber whether its picked cell is a number
 * @param filledCells how many of its cells are not blank
 * @param labels none, unless it has a number
 */
record LabelledRow(boolean hasNumber, long filledCells, List<TotalLabel> labels) {
  static LabelledRow of(byte[] bytes, int start, int end, CsvLayout layout) {
    List<String> cells = cellsOf(bytes, start, end, layout);
    int picked = layout.column();
    long filled = cells.stream().filter(cell -> !cell.isBlank()).count();
    if (picked >= cells.size() || !isAmount(cells.get(picked))) {
      return new LabelledRow(false, filled, List.of());
    }
    if (filled == 1) {
      return new LabelledRow(true, filled, List.of(TotalLabel.ONE_NUMBER));
    }
    if (cells.get(0).isBlank()
        && cells.stream().allMatch(cell -> cell.isBlank() || isAmount(cell))) {
      return new LabelledRow(true, filled, List.of(TotalLabel.SEVERAL_NUMBERS));
    }
    List<TotalLabel> labels =
        IntStream.range(0, cells.size())
            .mapToObj(column -> TotalLabel.in(column, cells.get(column)))
            .flatMap(Optional::stream)
            .toList();
    return new LabelledRow(true, filled, labels);
  }

  private static boolean isAmount(String cell) {
    return CellText.isNumber(CellText.withoutUnit(cell));
  }

  private static List<String> cellsOf(byte[] bytes, int start, int end, CsvLayout layout) {
    CellCutter cutter = new CellCutter(layout.grammar());
    if (Utf8.isValid(bytes, start, end)) {
      return cutter.texts(bytes, start, end);
    }
    // Most files that are read as bytes are Chinese. A wrong guess finds no label.
    byte[] text = new String(bytes, start, end - start, Charset.forName("GB18030")).getBytes(UTF_8);
    return cutter.texts(text, 0, text.length);
  }
}
