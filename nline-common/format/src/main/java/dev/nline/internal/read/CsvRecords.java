package dev.nline.internal.read;

import static java.util.Objects.requireNonNull;

import dev.nline.input.Cells;
import dev.nline.input.InputSettings;
import dev.nline.input.Line;
import dev.nline.internal.scan.CsvCells;
import dev.nline.internal.scan.CsvGrammar;
import dev.nline.internal.scan.LineScanner;
import dev.nline.internal.scan.Quotes;
import dev.nline.internal.scan.Utf8;
import dev.nline.internal.settings.CsvSettings;
import dev.nline.internal.settings.Settings;
import dev.nline.internal.split.CellText;
import dev.nline.internal.split.CsvLayout;
import dev.nline.internal.split.Piece;
import dev.nline.internal.split.Totals;
import dev.nline.text.NumberStyle;
import dev.nline.text.Printable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;

/** Checks and cuts the records of one piece of a CSV file. */
public final class CsvRecords {
  private static final String SKIP_THEM = "-D " + InputSettings.BAD_LINES + "=skip";

  private final CsvLayout layout;
  private final CsvGrammar grammar;
  private final NumberStyle numbers;
  private final CsvCells cutter;
  private final CsvHeader header;
  private final int cellsToNote;
  private final boolean takesAnyBytes;

  // The part of each record of a batch that mappers get: its picked cell, with its quotes, or all
  // but the separator at its end.
  private int[] starts = new int[0];
  private int[] ends = new int[0];

  CsvRecords(Piece piece, NumberStyle numbers, Configuration conf) throws IOException {
    this.numbers = numbers;
    layout = requireNonNull(piece.csv());
    grammar = layout.grammar();
    cutter = new CsvCells(grammar);
    header = new CsvHeader(piece, conf);
    cellsToNote = Math.max(layout.column() + 1, header.cellsToNote());
    takesAnyBytes = Settings.readsBytes(conf);
  }

  /** Says whether mappers get less than the whole of each record. */
  boolean showsPart() {
    return layout.column() != CsvLayout.NONE || layout.endsInSeparator();
  }

  /**
   * Says whether a record is a row of data that fits its file, and notes the part that mappers get.
   */
  boolean accepts(LineScanner batch, int record) {
    byte[] bytes = batch.bytes();
    int start = batch.start(record);
    int end = batch.end(record);
    int cells = cutter.cut(bytes, start, end, cellsToNote);
    if (starts.length < batch.size()) {
      starts = Arrays.copyOf(starts, 2 * batch.size());
      ends = Arrays.copyOf(ends, starts.length);
    }
    int column = layout.column();
    if (column == CsvLayout.NONE) {
      starts[record] = start;
      ends[record] = cutter.lastStart() - 1;
    } else {
      starts[record] = column < cells ? cutter.start(column) : 0;
      ends[record] = column < cells ? cutter.end(column) : 0;
    }
    return !cutter.isDamaged()
        && hasRightWidth(cells, bytes, end)
        && !header.isRepeatedBy(cutter, cells, bytes, start, end)
        && !isTotal(batch.offset(record), bytes, start, end)
        && !(cutter.hasIndentedQuote() && cutsIndentedQuotes(cutter.texts(bytes, start, end)));
  }

  private boolean isTotal(long offset, byte[] bytes, int start, int end) {
    return layout.totals().include(offset, bytes, start, end, layout);
  }

  /**
   * After a space, a quote is text. It was meant to guard a separator if its partner is in a later
   * cell.
   */
  private static boolean cutsIndentedQuotes(List<String> cells) {
    return IntStream.range(0, cells.size())
        .dropWhile(cell -> !cells.get(cell).matches("\\s+\"[^\"]*"))
        .skip(1)
        .anyMatch(cell -> cells.get(cell).stripTrailing().endsWith("\""));
  }

  private boolean hasRightWidth(int cells, byte[] bytes, int end) {
    if (!layout.endsInSeparator()) {
      return cells <= layout.width();
    }
    return cells == layout.width() + 1 && cutter.isBlank(bytes, cutter.lastStart(), end);
  }

  int partStart(int record) {
    return starts[record];
  }

  int partEnd(int record) {
    return ends[record];
  }

  boolean isQuotedCell(byte[] bytes, int start, int end) {
    return layout.column() != CsvLayout.NONE && start < end && grammar.opensQuotes(bytes[start]);
  }

  byte[] textOf(byte[] bytes, int start, int end) {
    return grammar.textOf(bytes, start, end);
  }

  Cells cells(LineScanner batch, int record) {
    int start = batch.start(record);
    int end = batch.end(record);
    List<String> cells = cutter.texts(batch.bytes(), start, end);
    return new CsvRow(
        cells.subList(0, Math.min(cells.size(), layout.width())),
        !takesAnyBytes || Utf8.isValid(batch.bytes(), start, end),
        layout,
        header,
        numbers);
  }

  /** Refuses a record that {@link #accepts} did not accept. */
  void refuse(Line record, long offset, boolean isFirst, Refusals refusals) throws IOException {
    byte[] bytes = record.bytes();
    List<String> cells = cutter.texts(bytes, record.start(), record.end());
    List<Line> lines = List.of(record);
    if (cutter.isDamaged()) {
      long spanned = record.toString().lines().count();
      refusals.refuse(
          lines,
          "text follows a closing quote"
              + (spanned > 1 ? ", in a record of " + spanned + " lines" : ""),
          CsvSettings.ADVICE_ON_QUOTES);
    } else if (cutter.hasIndentedQuote() && cutsIndentedQuotes(cells)) {
      refusals.refuse(
          lines,
          "a separator cuts a cell in two",
          CsvSettings.adviceOnSpaces(cells, layout.quotes()).orElseThrow());
    } else if (isTotal(offset, bytes, record.start(), record.end())) {
      refusals.refuse(lines, Totals.REASON, "Set it aside with " + SKIP_THEM);
    } else if (header.isRepeatedBy(cutter, cells.size(), bytes, record.start(), record.end())) {
      refusals.refuse(
          lines,
          "the header again, as when files are joined",
          "Name each file as an input of its own, or remove this row");
    } else if (layout.endsInSeparator()) {
      refusals.refuse(
          lines,
          "%s, but the other rows have %d and then a separator"
              .formatted(Printable.count(cells.size(), "cell"), layout.width()),
          "Fix the row, or set such rows aside with " + SKIP_THEM);
    } else {
      List<String> names = header.names();
      String width =
          names.isEmpty()
              ? "the first row has " + layout.width()
              : "the header has %d (%s)".formatted(names.size(), CsvLayout.list(names));
      refusals.refuse(
          lines, cells.size() + " cells, but " + width, adviceOnWidth(record, cells, isFirst));
    }
  }

  private String adviceOnWidth(Line record, List<String> cells, boolean isFirst) {
    Optional<String> space = CsvSettings.adviceOnSpaces(cells, layout.quotes());
    if (space.isPresent()) {
      return space.get();
    }
    List<String> advice = new ArrayList<>();
    boolean hasOneMore = cells.size() == layout.width() + 1 && !header.names().isEmpty();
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
    if (header.names().isEmpty() && layout.mostRowsAreWider()) {
      advice.add("If the data starts here, below a title, " + skip);
    } else if (!header.names().isEmpty()
        && (isFirst || layout.mostRowsAreWider())
        && !CellText.hasFigure(cells)) {
      advice.add("If it is the header, and a title stands above it, " + skip);
    }
    return String.join("\n", advice);
  }
}
