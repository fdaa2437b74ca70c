package dev.nline.internal.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nline.internal.scan.Swar;
import dev.nline.internal.scan.WhiteSpace;
import java.util.Arrays;
import java.util.List;

/** Finds the cells of one CSV record where it lies. One object is reused. */
final class CellCutter {
  /** A shorter record would fill too little of a block to pay for its bitmaps. */
  private static final int LEAST_BYTES_FOR_BLOCKS = 24;

  private static final int GAVE_UP = -1;

  private final CsvGrammar grammar;
  private final char separator;
  private final char escape;

  /** Where each cell starts, and one more: a cell ends a byte before the next one starts. */
  private int[] starts = new int[16];

  private int lastStart;
  private boolean isDamaged;
  private boolean hasIndentedQuote;

  CellCutter(CsvGrammar grammar) {
    this.grammar = grammar;
    separator = grammar.separator();
    escape = grammar.escape();
  }

  /** Returns how many cells a record has, and notes where the first {@code noted} of them lie. */
  int cut(byte[] bytes, int start, int end, int noted) {
    starts[0] = start;
    isDamaged = false;
    hasIndentedQuote = false;
    boolean suitsBlocks =
        grammar.hasStandardQuotes()
            && end - start >= LEAST_BYTES_FOR_BLOCKS
            && bytes.length - end >= Swar.BLOCK;
    int cells = suitsBlocks ? cutByBlocks(bytes, start, end, noted) : GAVE_UP;
    return cells == GAVE_UP ? cutByGrammar(bytes, start, end, noted) : cells;
  }

  /**
   * Cuts 64 bytes at a time, with one bit for each byte. A byte lies inside quotes if an odd number
   * of quotes has come so far:
   *
   * <pre>
   * record   7,"a,""b""",c
   * inside   0011101101000
   * cuts     0100000000010
   * </pre>
   *
   * That holds only if each quote that opens comes right after a separator or a quote, and each
   * that closes comes right before one. The record's ends count as separators. For any other record
   * this returns {@link #GAVE_UP}.
   */
  private int cutByBlocks(byte[] bytes, int start, int end, int noted) {
    int count = 0;
    int cellStart = start;
    // These carry the last bit of one block into the next.
    long wasInside = 0;
    long wasMark = 1;
    long wasClosing = 0;
    for (int block = start; block < end; block += Swar.BLOCK) {
      long inRecord = Swar.firstBits(-1, end - block);
      long quotes = Swar.bitmapOf(bytes, block, '"') & inRecord;
      long separators = Swar.bitmapOf(bytes, block, separator) & inRecord;
      long inside = Swar.runningParity(quotes) ^ -wasInside;
      long marks = quotes | separators;
      long closing = quotes & ~inside;
      long opensLate = quotes & inside & ~((marks << 1) | wasMark);
      long followsClosing = inRecord & ~marks & ((closing << 1) | wasClosing);
      if ((opensLate | followsClosing) != 0) {
        return GAVE_UP;
      }
      long cuts = separators & ~inside;
      cellStart = cuts == 0 ? cellStart : block + Swar.BLOCK - Long.numberOfLeadingZeros(cuts);
      for (; cuts != 0 && count < noted; cuts &= cuts - 1) {
        note(++count, block + Long.numberOfTrailingZeros(cuts) + 1, noted);
      }
      count += Long.bitCount(cuts);
      wasInside = inside >>> 63;
      wasMark = marks >>> 63;
      wasClosing = closing >>> 63;
    }
    lastStart = cellStart;
    note(++count, end + 1, noted);
    return count;
  }

  /** Cuts any record, and finds its faults, with a step for each separator, quote and escape. */
  private int cutByGrammar(byte[] bytes, int start, int end, int noted) {
    int count = 0;
    int state = CsvGrammar.CELL_START;
    int stepped = start;
    int cellStart = start;
    int afterQuote = start;
    for (int word = start; word < end; word += Long.BYTES) {
      for (long marks = marksIn(bytes, word, end); marks != 0; marks &= marks - 1) {
        int at = word + Swar.firstFlagged(marks);
        int before = grammar.skip(state, bytes, stepped, at);
        state = grammar.step(before, bytes[at]);
        stepped = at + 1;
        if (state == CsvGrammar.CELL_START) {
          endCell(before, bytes, afterQuote, at);
          cellStart = stepped;
          note(++count, cellStart, noted);
        } else if (state == CsvGrammar.AFTER_QUOTE) {
          afterQuote = stepped;
        } else if (state == CsvGrammar.PLAIN && grammar.opensQuotes(bytes[at])) {
          hasIndentedQuote |= WhiteSpace.isBlank(bytes, cellStart, at);
        }
      }
    }
    endCell(grammar.skip(state, bytes, stepped, end), bytes, afterQuote, end);
    lastStart = cellStart;
    note(++count, end + 1, noted);
    return count;
  }

  /** Flags the separators, quotes and escapes among the next eight bytes. */
  private long marksIn(byte[] bytes, int at, int end) {
    long eight = Swar.load(bytes, at);
    long marks = Swar.equal(eight, separator) | Swar.equal(eight, '"');
    return Swar.firstFlags(escape == '"' ? marks : marks | Swar.equal(eight, escape), end - at);
  }

  private void endCell(int state, byte[] bytes, int afterQuote, int end) {
    if (state == CsvGrammar.PAST_QUOTES && !WhiteSpace.isBlank(bytes, afterQuote, end)) {
      isDamaged = true;
    }
  }

  private void note(int cell, int start, int noted) {
    if (cell <= noted) {
      if (cell >= starts.length) {
        starts = Arrays.copyOf(starts, 2 * cell);
      }
      starts[cell] = start;
    }
  }

  /** Says whether the last record has text after a closing quote. */
  boolean isDamaged() {
    return isDamaged;
  }

  /** Says whether a cell of the last record starts with white space and then a quote. */
  boolean hasIndentedQuote() {
    return hasIndentedQuote;
  }

  /** Returns where a cell of the last record starts, with its quotes. */
  int start(int cell) {
    return starts[cell];
  }

  int end(int cell) {
    return starts[cell + 1] - 1;
  }

  /** Returns where its last cell starts, noted or not. */
  int lastStart() {
    return lastStart;
  }

  /** Says whether the cell that lies in this range is empty, or only white space. */
  boolean isBlank(byte[] bytes, int start, int end) {
    if (start == end || !grammar.opensQuotes(bytes[start])) {
      return WhiteSpace.isBlank(bytes, start, end);
    }
    byte[] text = grammar.textOf(bytes, start, end);
    return WhiteSpace.isBlank(text, 0, text.length);
  }

  /** Returns the text of each cell of a record. */
  List<String> texts(byte[] bytes, int start, int end) {
    String[] texts = new String[cut(bytes, start, end, Integer.MAX_VALUE)];
    for (int cell = 0; cell < texts.length; cell++) {
      int from = start(cell);
      int to = end(cell);
      texts[cell] =
          from < to && grammar.opensQuotes(bytes[from])
              ? new String(grammar.textOf(bytes, from, to), UTF_8)
              : new String(bytes, from, to - from, UTF_8);
    }
    return Arrays.asList(texts);
  }
}
