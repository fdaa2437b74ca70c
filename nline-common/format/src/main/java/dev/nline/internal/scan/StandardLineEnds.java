package dev.nline.internal.scan;

/** LF, CRLF or CR, found 64 bytes at a time. */
public final class StandardLineEnds extends LineEnds {
  private final boolean crEndsLine;

  StandardLineEnds(boolean crEndsLine) {
    this.crEndsLine = crEndsLine;
  }

  @Override
  public int lookBehind() {
    return 1;
  }

  @Override
  public boolean canBeFoundFromAnywhere() {
    return true;
  }

  @Override
  protected int find(byte[] bytes, int from, int to, boolean isLast, int[] starts) {
    boolean endsInReturn = crEndsLine && to > from && bytes[to - 1] == '\r';
    int stop = endsInReturn ? to - 1 : to;
    int count = 0;
    for (int at = from; at < stop; at += Swar.BLOCK) {
      long ends =
          Swar.firstBits(
              crEndsLine ? endsInBlock(bytes, at) : Swar.bitmapOf(bytes, at, '\n'), stop - at);
      for (; ends != 0; ends &= ends - 1) {
        starts[++count] = at + Long.numberOfTrailingZeros(ends) + 1;
      }
    }
    if (endsInReturn && isLast) {
      starts[++count] = to;
    }
    return count;
  }

  /** Returns a bit for each LF, and for each CR that no LF follows. */
  private static long endsInBlock(byte[] bytes, int at) {
    long feeds = 0;
    long anyReturn = 0;
    for (int i = 0; i < Swar.BLOCK; i += 8) {
      long word = Swar.loadWithin(bytes, at + i);
      feeds |= Swar.pack(Swar.equal(word, '\n')) << i;
      anyReturn |= Swar.anyZero(word ^ (Swar.ONES * '\r'));
    }
    if ((anyReturn & Swar.HIGH) == 0) {
      return feeds;
    }
    long beforeFeeds = (feeds >>> 1) | (Swar.equal(Swar.load(bytes, at + Swar.BLOCK), '\n') << 56);
    return feeds | (Swar.bitmapOf(bytes, at, '\r') & ~beforeFeeds);
  }

  @Override
  protected int textEnd(byte[] bytes, int start, int next) {
    return withoutLineEnd(bytes, start, next);
  }

  @Override
  protected boolean mayHaveBlank(byte[] bytes, int[] starts, int size) {
    // A blank line starts with white space or its own end. Bytes past ASCII are negative.
    int anyLow = 0;
    for (int line = 0; line < size; line++) {
      anyLow |= bytes[starts[line]] - (' ' + 1);
    }
    return anyLow < 0;
  }

  /** Returns where the text stops, of a line that ends just before {@code next}. */
  public static int withoutLineEnd(byte[] bytes, int start, int next) {
    // A CR in this place belongs to a CRLF: if it were alone, it would have ended the line.
    return next - start >= 2 && bytes[next - 2] == '\r' ? next - 2 : next - 1;
  }
}
