package dev.nline.internal.csv;

import dev.nline.internal.scan.LineEnds;
import dev.nline.internal.scan.StandardLineEnds;
import dev.nline.internal.scan.Swar;
import dev.nline.internal.scan.WhiteSpace;
import java.util.List;
import java.util.OptionalLong;

/** The line ends that lie outside quotes. One object follows one stream, and keeps its state. */
final class CsvRecordEnds extends LineEnds {
  /** An XOR with this puts the quote right after the control characters, where the space was. */
  private static final long SWAP_QUOTE_AND_SPACE = Swar.ONES * ('"' ^ ' ');

  private final CsvGrammar grammar;
  private final byte separator;
  private final CellCutter cells;
  private int state;
  private long records;
  private long openQuoteLine;

  // The line ends inside quotes: so far, up to the last record's end, and before each record.
  private long breaks;
  private long breaksAtLastEnd;
  private long[] breaksBefore = new long[2];

  private CsvRecordEnds(CsvGrammar grammar, int state) {
    this.grammar = grammar;
    separator = (byte) grammar.separator();
    cells = new CellCutter(grammar);
    this.state = state;
  }

  /** For a stream that stands at the start of a record. */
  static CsvRecordEnds of(CsvGrammar grammar) {
    return new CsvRecordEnds(grammar, CsvGrammar.CELL_START);
  }

  /** For a stream that stands inside a quoted cell. */
  static CsvRecordEnds insideQuotes(CsvGrammar grammar) {
    return new CsvRecordEnds(grammar, CsvGrammar.QUOTED);
  }

  @Override
  public int lookBehind() {
    return 1;
  }

  @Override
  public boolean canBeFoundFromAnywhere() {
    return false;
  }

  @Override
  protected int find(byte[] bytes, int from, int to, boolean isLast, int[] starts) {
    if (breaksBefore.length <= starts.length) {
      breaksBefore = new long[starts.length + 1];
    }
    breaksBefore[0] = breaksAtLastEnd;
    // A CR at the very end may be half of a CRLF.
    boolean endsInReturn = to > from && bytes[to - 1] == '\r';
    int stop = endsInReturn ? to - 1 : to;
    int count = 0;
    int now = state;
    int stepped = from;
    for (int block = from; block < stop; block += Swar.BLOCK) {
      for (long marks = marksIn(bytes, block, stop); marks != 0; marks &= marks - 1) {
        int at = block + Long.numberOfTrailingZeros(marks);
        int before = grammar.skip(now, bytes, stepped, at);
        now = grammar.step(before, bytes[at]);
        stepped = at + 1;
        if (bytes[at] == '\n' || (bytes[at] == '\r' && bytes[at + 1] != '\n')) {
          count = endLine(now, stepped, starts, count);
        } else if (before == CsvGrammar.CELL_START) {
          openQuoteLine = records + count + breaks;
        }
      }
    }
    state = grammar.skip(now, bytes, stepped, Math.max(stepped, stop));
    if (endsInReturn && isLast) {
      state = grammar.step(state, bytes[stop]);
      count = endLine(state, to, starts, count);
    }
    records += count;
    breaksAtLastEnd = breaksBefore[count];
    breaksBefore[count + 1] = breaks; // for a last record that has no line end
    return count;
  }

  /**
   * Returns a bit for each LF, CR, quote and escape of a block. Other control characters get one
   * too. They do no harm, and one test for all is much faster than a test for each.
   */
  private long marksIn(byte[] bytes, int block, int stop) {
    long marks = 0;
    for (int i = 0; i < Swar.BLOCK; i += Long.BYTES) {
      long word = Swar.loadWithin(bytes, block + i) ^ SWAP_QUOTE_AND_SPACE;
      marks |= Swar.pack(Swar.below(word, ' ' + 1)) << i;
    }
    char escape = grammar.escape();
    return Swar.firstBits(
        escape == '"' ? marks : marks | Swar.bitmapOf(bytes, block, escape), stop - block);
  }

  private int endLine(int after, int next, int[] starts, int count) {
    if (after != CsvGrammar.CELL_START) {
      breaks++;
      return count;
    }
    starts[count + 1] = next;
    breaksBefore[count + 1] = breaks;
    return count + 1;
  }

  @Override
  protected int resumeAt(byte[] bytes, int filled) {
    return filled > 0 && bytes[filled - 1] == '\r' ? filled - 1 : filled;
  }

  @Override
  protected int textEnd(byte[] bytes, int start, int next) {
    return StandardLineEnds.withoutLineEnd(bytes, start, next);
  }

  @Override
  protected long breaksBefore(int record) {
    return breaksBefore[record];
  }

  @Override
  protected OptionalLong openQuoteLine() {
    return CsvGrammar.isInQuotes(state) ? OptionalLong.of(openQuoteLine) : OptionalLong.empty();
  }

  @Override
  protected boolean mayHaveBlank(byte[] bytes, int[] starts, int size) {
    for (int record = 0; record < size; record++) {
      byte first = bytes[starts[record]];
      if (first <= '"' || first == separator) { // bytes past ASCII are negative
        return true;
      }
    }
    return false;
  }

  @Override
  protected boolean surelyHasText(byte[] bytes, int start, int end) {
    int at = start;
    while ((at = WhiteSpace.skip(bytes, at, end)) < end
        && (bytes[at] == separator || grammar.opensQuotes(bytes[at]))) {
      at++;
    }
    return at < end;
  }

  @Override
  protected boolean needsWholeLineToTellBlank() {
    return true;
  }

  /** A lone pair of quotes is no empty row: it is how one missing value is written. */
  @Override
  protected boolean isBlank(byte[] bytes, int start, int end) {
    if (surelyHasText(bytes, start, end)) {
      return false;
    }
    List<String> texts = cells.texts(bytes, start, end);
    boolean isOneQuotedCell = texts.size() == 1 && start < end && grammar.opensQuotes(bytes[start]);
    return !isOneQuotedCell
        && !cells.isDamaged()
        && texts.stream().allMatch(cell -> cell.matches("\\p{IsWhite_Space}*"));
  }
}
