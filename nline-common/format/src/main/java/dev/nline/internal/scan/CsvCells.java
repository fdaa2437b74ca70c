package dev.nline.internal.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds the cells of one CSV record where it lies, by the rules of {@link CsvRecordEnds}. One
 * object is reused.
 */
public final class CsvCells {
  private final char separator;

  /** Where each cell starts, and one more: a cell ends a byte before the next one starts. */
  private int[] starts = new int[16];

  public CsvCells(char separator) {
    this.separator = separator;
  }

  /** Returns how many cells a record has, and notes where the first {@code noted} of them lie. */
  public int cut(byte[] bytes, int start, int end, int noted) {
    int count = 0;
    int cellStart = start;
    int closedAt = -2;
    boolean inQuotes = false;
    starts[0] = start;
    for (int word = start; word < end; word += Long.BYTES) {
      long eight = Swar.load(bytes, word);
      for (long marks = Swar.equal(eight, separator) | Swar.equal(eight, '"');
          marks != 0;
          marks &= marks - 1) {
        int at = word + (Long.numberOfTrailingZeros(marks) >>> 3);
        if (at >= end) {
          break;
        } else if (bytes[at] == '"') {
          boolean wasInQuotes = inQuotes;
          inQuotes = !inQuotes && (at == cellStart || at == closedAt + 1);
          closedAt = wasInQuotes ? at : closedAt;
        } else if (!inQuotes) {
          cellStart = at + 1;
          note(++count, cellStart, noted);
        }
      }
    }
    note(++count, end + 1, noted);
    return count;
  }

  private void note(int cell, int start, int noted) {
    if (cell <= noted) {
      starts = cell < starts.length ? starts : Arrays.copyOf(starts, 2 * cell);
      starts[cell] = start;
    }
  }

  /** Returns where a cell of the last record starts, with its quotes. */
  public int start(int cell) {
    return starts[cell];
  }

  public int end(int cell) {
    return starts[cell + 1] - 1;
  }

  /** Returns the text of each cell of a record. */
  public List<String> texts(byte[] bytes, int start, int end) {
    return IntStream.range(0, cut(bytes, start, end, Integer.MAX_VALUE))
        .mapToObj(cell -> new String(unquote(bytes, start(cell), end(cell)), UTF_8))
        .toList();
  }

  /** Returns a cell's text. What follows its closing quote is text as it stands. */
  public static byte[] unquote(byte[] bytes, int start, int end) {
    boolean inQuotes = start < end && bytes[start] == '"';
    byte[] text = new byte[end - start];
    int length = 0;
    for (int at = inQuotes ? start + 1 : start; at < end; at++) {
      if (!inQuotes || bytes[at] != '"') {
        text[length++] = bytes[at];
      } else if (at + 1 < end && bytes[at + 1] == '"') {
        text[length++] = bytes[at++];
      } else {
        inQuotes = false;
      }
    }
    return Arrays.copyOf(text, length);
  }
}
