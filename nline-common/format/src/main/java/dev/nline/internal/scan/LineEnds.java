package dev.nline.internal.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

/** What ends a line. */
public abstract sealed class LineEnds permits StandardLineEnds, DelimiterLineEnds {
  LineEnds() {}

  /** Lines end at {@code delimiter} or, where that is empty, at LF, CRLF or CR. */
  public static LineEnds of(String delimiter) {
    return delimiter.isEmpty()
        ? new StandardLineEnds(true)
        : new DelimiterLineEnds(delimiter.getBytes(UTF_8));
  }

  /** Lines end at LF or CRLF, and any other CR is text. */
  public static LineEnds lineFeeds() {
    return new StandardLineEnds(false);
  }

  /** Returns how far before an offset a scan must start, to see whether a line starts there. */
  public abstract int lookBehind();

  /**
   * Says whether a scan may start in mid-file. It may not if the delimiter can overlap itself:
   * where {@code |||} is cut depends on all that came before.
   */
  public abstract boolean canBeFoundFromAnywhere();

  /**
   * Writes the index after each line end in the range to {@code starts}, from slot 1 on, and
   * returns their number. Unless {@code isLast}, leaves out one that more bytes could lengthen. The
   * array must have room for a block after the range.
   */
  abstract int find(byte[] bytes, int from, int to, boolean isLast, int[] starts);

  /** Returns where the text stops, of a line that ends just before {@code next}. */
  abstract int textEnd(byte[] bytes, int start, int next);
}
