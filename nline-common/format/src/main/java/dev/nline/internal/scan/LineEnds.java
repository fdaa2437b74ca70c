package dev.nline.internal.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.OptionalLong;

/**
 * What ends a line. The methods with a body are for a subclass with rules of its own for quotes or
 * for blank lines.
 */
public abstract class LineEnds {
  protected LineEnds() {}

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
  protected abstract int find(byte[] bytes, int from, int to, boolean isLast, int[] starts);

  /** Returns where the text stops, of a line that ends just before {@code next}. */
  protected abstract int textEnd(byte[] bytes, int start, int next);

  /** Returns where {@link #find} goes on, in an array whose bytes it has all seen. */
  protected int resumeAt(byte[] bytes, int filled) {
    return Math.max(0, filled - lookBehind());
  }

  /** Returns how many line ends lay inside quotes, before one of the lines that were last found. */
  protected long breaksBefore(int line) {
    return 0;
  }

  /** Returns how many lines come before a quote that is still open, if one is. */
  protected OptionalLong openQuoteLine() {
    return OptionalLong.empty();
  }

  /** Returns false if none of these lines is blank. */
  protected boolean mayHaveBlank(byte[] bytes, int[] starts, int size) {
    return true;
  }

  protected boolean isBlank(byte[] bytes, int start, int end) {
    return WhiteSpace.isBlank(bytes, start, end);
  }

  /** Says whether a line with this part in it cannot be blank. */
  protected boolean surelyHasText(byte[] bytes, int start, int end) {
    return !WhiteSpace.isBlank(bytes, start, end);
  }

  protected boolean needsWholeLineToTellBlank() {
    return false;
  }
}
