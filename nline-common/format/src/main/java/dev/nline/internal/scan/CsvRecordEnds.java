package dev.nline.internal.scan;

import java.util.OptionalLong;

/**
 * The line ends that lie outside quotes, by the rules of Excel and of Python's {@code csv}: a quote
 * opens only at the start of a cell. One object follows one stream, since it must remember whether
 * it is inside quotes.
 */
final class CsvRecordEnds extends LineEnds {
  private final byte separator;
  private final CsvCells cells;
  private boolean inQuotes;
  private boolean hasJustClosed;
  private long records;
  private long openQuoteLine;

  // The line ends inside quotes: so far, up to the last record's end, and before each record.
  private long breaks;
  private long breaksAtLastEnd;
  private long[] breaksBefore = new long[2];

  CsvRecordEnds(char separator, boolean startsInQuotes) {
    this.separator = (byte) separator;
    cells = new CsvCells(separator);
    inQuotes = startsInQuotes;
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
  int find(byte[] bytes, int from, int to, boolean isLast, int[] starts) {
    if (breaksBefore.length <= starts.length) {
      breaksBefore = new long[starts.length + 1];
    }
    breaksBefore[0] = breaksAtLastEnd;
    boolean endsInReturn = to > from && bytes[to - 1] == '\r';
    int stop = endsInReturn ? to - 1 : to;
    int closedAt = hasJustClosed ? from - 1 : -2;
    int count = 0;
    for (int block = from; block < stop; block += Swar.BLOCK) {
      long quotes = Swar.bitmapOf(bytes, block, '"');
      long marks =
          Swar.firstBits(quotes | StandardLineEnds.endsInBlock(bytes, block), stop - block);
      for (; marks != 0; marks &= marks - 1) {
        int at = block + Long.numberOfTrailingZeros(marks);
        if ((marks & -marks & quotes) == 0) {
          count = endLine(at + 1, starts, count);
        } else if (inQuotes) {
          inQuotes = false;
          closedAt = at;
        } else if (closedAt == at - 1) { // the second of two quotes that stand for one
          inQuotes = true;
        } else if (at == 0
            || bytes[at - 1] == separator
            || bytes[at - 1] == '\n'
            || bytes[at - 1] == '\r') {
          inQuotes = true;
          openQuoteLine = records + count + breaks;
        }
      }
    }
    if (endsInReturn && isLast) {
      count = endLine(to, starts, count);
    }
    hasJustClosed = closedAt == stop - 1;
    records += count;
    breaksAtLastEnd = breaksBefore[count];
    breaksBefore[count + 1] = breaks; // for a last record that has no line end
    return count;
  }

  private int endLine(int next, int[] starts, int count) {
    if (inQuotes) {
      breaks++;
      return count;
    }
    starts[count + 1] = next;
    breaksBefore[count + 1] = breaks;
    return count + 1;
  }

  @Override
  int resumeAt(byte[] bytes, int filled) {
    return filled > 0 && bytes[filled - 1] == '\r' ? filled - 1 : filled;
  }

  @Override
  int textEnd(byte[] bytes, int start, int next) {
    return StandardLineEnds.withoutLineEnd(bytes, start, next);
  }

  @Override
  long breaksBefore(int record) {
    return breaksBefore[record];
  }

  @Override
  OptionalLong openQuoteLine() {
    return inQuotes ? OptionalLong.of(openQuoteLine) : OptionalLong.empty();
  }

  @Override
  boolean mayHaveBlank(byte[] bytes, int[] starts, int size) {
    for (int record = 0; record < size; record++) {
      byte first = bytes[starts[record]];
      if (first <= '"' || first == separator) { // bytes past ASCII are negative
        return true;
      }
    }
    return false;
  }

  @Override
  boolean surelyHasText(byte[] bytes, int start, int end) {
    int at = start;
    while ((at = WhiteSpace.skip(bytes, at, end)) < end
        && (bytes[at] == separator || bytes[at] == '"')) {
      at++;
    }
    return at < end;
  }

  @Override
  boolean needsWholeLineToTellBlank() {
    return true;
  }

  @Override
  boolean isBlank(byte[] bytes, int start, int end) {
    return !surelyHasText(bytes, start, end)
        && cells.texts(bytes, start, end).stream()
            .allMatch(cell -> cell.matches("\\p{IsWhite_Space}*"));
  }
}
