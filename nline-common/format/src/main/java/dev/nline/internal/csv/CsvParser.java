package dev.nline.internal.csv;

import dev.nline.input.Cells;
import dev.nline.input.Line;
import dev.nline.internal.read.LineParser;
import dev.nline.internal.scan.LineScanner;
import dev.nline.internal.scan.Utf8;
import dev.nline.text.NumberStyle;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Checks the records of one piece of a CSV file, and finds the text that mappers get. */
final class CsvParser implements LineParser {
  /** In place of a start, this says that a record's text is in {@link #unquoted}. */
  private static final int COPIED = -1;

  private final LineScanner batch;
  private final CsvLayout layout;
  private final CsvHeader header;
  private final NumberStyle numbers;
  private final boolean takesAnyBytes;
  private final CsvGrammar grammar;
  private final CellCutter cutter;
  private final int cellsToNote;

  // What mappers get of each record of the batch: a range of it, or a copy of a quoted cell.
  private int[] starts = new int[0];
  private int[] ends = new int[0];
  private byte[][] unquoted = new byte[0][];

  CsvParser(
      LineScanner batch,
      CsvLayout layout,
      CsvHeader header,
      NumberStyle numbers,
      boolean takesAnyBytes) {
    this.batch = batch;
    this.layout = layout;
    this.header = header;
    this.numbers = numbers;
    this.takesAnyBytes = takesAnyBytes;
    grammar = layout.grammar();
    cutter = new CellCutter(grammar);
    cellsToNote = Math.max(layout.column() + 1, header.cellsToNote());
  }

  @Override
  public int parse(int from, int to) {
    if (starts.length < batch.size()) {
      starts = Arrays.copyOf(starts, 2 * batch.size());
      ends = Arrays.copyOf(ends, starts.length);
      unquoted = Arrays.copyOf(unquoted, starts.length);
    }
    if (from == 0) {
      Arrays.fill(unquoted, null); // a cell of an earlier batch may be very long
    }
    int record = from;
    while (record < to && accepts(record)) {
      record++;
    }
    return record;
  }

  /** Says whether a record is a row of data that fits its file, and notes what mappers get. */
  private boolean accepts(int record) {
    byte[] bytes = batch.bytes();
    int start = batch.start(record);
    int end = batch.end(record);
    int cells = cutter.cut(bytes, start, end, cellsToNote);
    int column = layout.column();
    if (column == CsvLayout.NONE) {
      note(record, start, layout.endsInSeparator() ? cutter.lastStart() - 1 : end);
    } else if (column >= cells) {
      note(record, 0, 0);
    } else {
      noteCell(record, bytes, cutter.start(column), cutter.end(column));
    }
    return !cutter.isDamaged()
        && hasRightWidth(cells, bytes, end)
        && !header.isRepeatedBy(cutter, cells, bytes, start, end)
        && !layout.totals().include(batch.offset(record), bytes, start, end, layout)
        && !(cutter.hasIndentedQuote() && cutsIndentedQuotes(cutter.texts(bytes, start, end)));
  }

  private void noteCell(int record, byte[] bytes, int start, int end) {
    if (start < end && grammar.opensQuotes(bytes[start])) {
      unquoted[record] = grammar.textOf(bytes, start, end);
      note(record, COPIED, unquoted[record].length);
    } else {
      note(record, start, end);
    }
  }

  private void note(int record, int start, int end) {
    starts[record] = start;
    ends[record] = end;
  }

  /**
   * After a space, a quote is text. It was meant to guard a separator if its partner is in a later
   * cell.
   */
  private static boolean cutsIndentedQuotes(List<String> cells) {
    boolean isOpen = false;
    for (String cell : cells) {
      if (isOpen && cell.stripTrailing().endsWith("\"")) {
        return true;
      }
      isOpen |= cell.matches("\\s+\"[^\"]*");
    }
    return false;
  }

  private boolean hasRightWidth(int cells, byte[] bytes, int end) {
    if (!layout.endsInSeparator()) {
      return cells <= layout.width();
    }
    return cells == layout.width() + 1 && cutter.isBlank(bytes, cutter.lastStart(), end);
  }

  @Override
  public byte[] bytes(int record) {
    return starts[record] == COPIED ? unquoted[record] : batch.bytes();
  }

  @Override
  public int start(int record) {
    return Math.max(0, starts[record]);
  }

  @Override
  public int end(int record) {
    return ends[record];
  }

  @Override
  public Optional<Cells> cells(int record) {
    int start = batch.start(record);
    int end = batch.end(record);
    List<String> cells = cutter.texts(batch.bytes(), start, end);
    return Optional.of(
        new CsvRow(
            cells.subList(0, Math.min(cells.size(), layout.width())),
            !takesAnyBytes || Utf8.isValid(batch.bytes(), start, end),
            layout,
            header,
            numbers));
  }

  @Override
  public Fault faultOf(int record, Line whole, boolean isFirst) {
    byte[] bytes = batch.bytes();
    int start = batch.start(record);
    int end = batch.end(record);
    List<String> cells = cutter.texts(bytes, start, end);
    if (cutter.isDamaged()) {
      return RowFaults.textAfterQuote(whole);
    }
    if (cutter.hasIndentedQuote() && cutsIndentedQuotes(cells)) {
      return RowFaults.cutCell(cells, layout);
    }
    if (layout.totals().include(batch.offset(record), bytes, start, end, layout)) {
      return RowFaults.TOTAL;
    }
    return header.isRepeatedBy(cutter, cells.size(), bytes, start, end)
        ? RowFaults.REPEATED_HEADER
        : RowFaults.wrongWidth(whole, cells, isFirst, layout, header.names());
  }
}
