package dev.nline.internal.read;

import static java.util.Objects.requireNonNull;

import dev.nline.input.Cells;
import dev.nline.input.InputSettings;
import dev.nline.input.Line;
import dev.nline.internal.scan.CsvCells;
import dev.nline.internal.scan.LineEnds;
import dev.nline.internal.scan.LineScanner;
import dev.nline.internal.split.CsvLayout;
import dev.nline.internal.split.Piece;
import dev.nline.text.ExactSum;
import dev.nline.text.NumberStyle;
import dev.nline.text.Printable;
import dev.nline.text.Span;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;

/** Checks and cuts the records of one piece of a CSV file. */
public final class CsvRecords {
  private static final int AMBIGUOUS = -1;

  /** How spreadsheets label a row of sums. */
  private static final Pattern TOTAL =
      Pattern.compile(
          "(?iu)\\s*((grand |sub)?totals?|sum|summe|gesamt|totaal|totale|итого|合计|总计|合計)\\s*:?\\s*");

  private final CsvLayout layout;
  private final boolean refusesTotal;
  private final NumberStyle numbers;
  private final CsvCells cutter;
  private final List<String> names;
  private final Map<String, Integer> numberByName = new HashMap<>();

  // Where the picked cell of each record of a batch lies, with its quotes.
  private int[] starts = new int[0];
  private int[] ends = new int[0];

  CsvRecords(Piece piece, NumberStyle numbers, Configuration conf) throws IOException {
    this.numbers = numbers;
    layout = requireNonNull(piece.csv());
    cutter = new CsvCells(layout.separator());
    refusesTotal =
        layout.column() > 0
            && piece.end() == piece.text().length()
            && !conf.getBoolean(InputSettings.CSV_TOTAL_IS_DATA, false);
    names = header(piece, conf).map(row -> cutter.texts(row, 0, row.length)).orElse(List.of());
    for (int i = 0; i < names.size(); i++) {
      numberByName.merge(CsvLayout.comparable(names.get(i)), i + 1, (one, other) -> AMBIGUOUS);
    }
  }

  /** Returns the header of a piece's file as it is written, without its line end. */
  public static Optional<byte[]> header(Piece piece, Configuration conf) throws IOException {
    CsvLayout csv = piece.csv();
    if (csv == null || csv.headerOffset() == CsvLayout.NONE) {
      return Optional.empty();
    }
    try (InputStream in = piece.text().open(conf, csv.headerOffset(), csv.data().offset())) {
      LineScanner row =
          LineScanner.reading(
              in,
              csv.headerOffset(),
              LineEnds.ofCsv(csv.separator(), false),
              Integer.MAX_VALUE >> 1,
              1024);
      if (!row.next()) {
        throw piece.file().changed();
      }
      return Optional.of(Arrays.copyOfRange(row.bytes(), row.start(0), row.end(0)));
    }
  }

  boolean picksCell() {
    return layout.column() != CsvLayout.NONE;
  }

  /** Says whether a record is data, with no cell too many, and notes where its picked cell lies. */
  boolean accepts(LineScanner batch, int record, boolean isLast) {
    if (isLast && refusesTotal && TOTAL.matcher(cells(batch, record).get(1)).matches()) {
      return false;
    }
    int column = layout.column();
    int cells = cutter.cut(batch.bytes(), batch.start(record), batch.end(record), column + 1);
    if (column >= 0) {
      if (starts.length < batch.size()) {
        starts = Arrays.copyOf(starts, 2 * batch.size());
        ends = Arrays.copyOf(ends, starts.length);
      }
      starts[record] = column < cells ? cutter.start(column) : 0;
      ends[record] = column < cells ? cutter.end(column) : 0;
    }
    return cells <= layout.width();
  }

  int cellStart(int record) {
    return starts[record];
  }

  int cellEnd(int record) {
    return ends[record];
  }

  /** Refuses a record that {@link #accepts} did not accept. */
  void refuse(Line record, boolean isFirst, Refusals refusals) throws IOException {
    int cells = cutter.cut(record.bytes(), record.start(), record.end(), 0);
    if (cells <= layout.width()) {
      refusals.refuse(
          List.of(record),
          "the last row looks like the total of the others",
          "Set it aside with -D %s=skip or, if it is data, add -D %s=true"
              .formatted(InputSettings.BAD_LINES, InputSettings.CSV_TOTAL_IS_DATA));
      return;
    }
    String remedy =
        "Put quotes around a cell that holds the separator, or set such lines aside with -D "
            + InputSettings.BAD_LINES
            + "=skip";
    if (layout.width() == 1 && layout.separator() == ',') {
      remedy += "\nFor numbers with a decimal comma, add -D " + InputSettings.DECIMAL + "=comma";
    }
    if (isFirst && !record.toString().matches("(?s).*\\d.*")) {
      remedy +=
          "\nIf it is the header, and a title stands above it, add -D %s=%d"
              .formatted(InputSettings.SKIP_LINES, record.number() - 1);
    }
    String width =
        names.isEmpty()
            ? "the first row has " + layout.width()
            : "the header has %d (%s)".formatted(names.size(), CsvLayout.list(names));
    refusals.refuse(List.of(record), cells + " cells, but " + width, remedy);
  }

  Cells cells(LineScanner batch, int record) {
    return new Row(cutter.texts(batch.bytes(), batch.start(record), batch.end(record)));
  }

  private final class Row implements Cells {
    private final List<String> cells;

    Row(List<String> cells) {
      this.cells = cells;
    }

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
      return number <= cells.size() ? cells.get(number - 1) : "";
    }

    @Override
    public String get(String name) {
      Integer number = numberByName.get(name);
      number = number == null ? numberByName.get(CsvLayout.comparable(name)) : number;
      if (number == null || number == AMBIGUOUS) {
        throw new IllegalArgumentException(
            "%s column %s; the header has %s"
                .formatted(
                    number == null ? "no" : "more than one",
                    Printable.quote(name),
                    CsvLayout.list(names)));
      }
      return get(number);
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
}
