package dev.nline.internal.scan;

import java.util.Arrays;

/** A delimiter of the user's choice. The leftmost match wins, as in Hadoop. */
final class DelimiterLineEnds extends LineEnds {
  private final byte[] delimiter;

  DelimiterLineEnds(byte[] delimiter) {
    this.delimiter = delimiter;
  }

  @Override
  public int lookBehind() {
    return delimiter.length;
  }

  @Override
  public boolean canBeFoundFromAnywhere() {
    int length = delimiter.length;
    for (int overlap = 1; overlap < length; overlap++) {
      if (Arrays.equals(delimiter, 0, overlap, delimiter, length - overlap, length)) {
        return false;
      }
    }
    return true;
  }

  @Override
  protected int find(byte[] bytes, int from, int to, boolean isLast, int[] starts) {
    int count = 0;
    int at = Swar.indexOf(bytes, from, to, delimiter);
    while (at < to) {
      starts[++count] = at + delimiter.length;
      at = Swar.indexOf(bytes, starts[count], to, delimiter);
    }
    return count;
  }

  @Override
  protected int textEnd(byte[] bytes, int start, int next) {
    return next - delimiter.length;
  }
}
