package dev.nline.internal.shuffle;

import java.io.IOException;
import java.util.List;

/**
 * Reads sorted segments as one, by a tree of losers (Knuth, volume 3, section 5.4.1). Among equal
 * keys, the earlier segment comes first.
 */
final class Merge implements RecordCursor {
  /** The prefix of a segment that has ended. No key has it. */
  private static final long ENDED = -1;

  private final KeyOrder order;
  private final RecordCursor[] readers;
  private final long[] high;
  private final long[] low;
  private final int[] losers;
  private final HeldKeys keys;
  private int winner = -1;

  private Merge(List<? extends RecordCursor> segments, KeyOrder order) {
    this.order = order;
    readers = segments.toArray(RecordCursor[]::new);
    high = new long[readers.length];
    low = new long[readers.length];
    losers = new int[readers.length];
    keys = new HeldKeys(order, readers.length);
  }

  static RecordCursor of(List<? extends RecordCursor> sorted, KeyOrder order) {
    return sorted.size() == 1 ? sorted.get(0) : new Merge(sorted, order);
  }

  static RecordCursor of(List<Segment> segments, KeyOrder order, int bufferBytes) {
    return of(segments.stream().map(segment -> segment.open(bufferBytes)).toList(), order);
  }

  @Override
  public byte[] bytes() {
    return readers[winner].bytes();
  }

  @Override
  public int record() {
    return readers[winner].record();
  }

  @Override
  public boolean advance() throws IOException {
    if (readers.length == 0) {
      return false;
    }
    if (winner < 0) {
      winner = play(1);
    } else {
      int best = winner;
      advance(best);
      for (int node = (best + readers.length) >>> 1; node > 0; node >>>= 1) {
        int other = losers[node];
        if (beats(other, best)) {
          losers[node] = best;
          best = other;
        }
      }
      winner = best;
    }
    return low[winner] != ENDED;
  }

  /** Fills the tree below a node, and returns the winner there. */
  private int play(int node) throws IOException {
    if (node >= readers.length) {
      advance(node - readers.length);
      return node - readers.length;
    }
    int left = play(2 * node);
    int right = play(2 * node + 1);
    losers[node] = beats(left, right) ? right : left;
    return left + right - losers[node];
  }

  private void advance(int index) throws IOException {
    RecordCursor reader = readers[index];
    boolean hasMore = reader.advance();
    high[index] = hasMore ? order.high(reader.bytes(), reader.record()) : ENDED;
    low[index] = hasMore ? order.low(reader.bytes(), reader.record()) : ENDED;
    if (hasMore && KeyOrder.isPartial(low[index])) {
      keys.put(index, reader.bytes(), reader.record());
    }
  }

  private boolean beats(int one, int other) {
    if (high[one] != high[other]) {
      return Long.compareUnsigned(high[one], high[other]) < 0;
    }
    if (low[one] != low[other]) {
      return Long.compareUnsigned(low[one], low[other]) < 0;
    }
    int sign = KeyOrder.isPartial(low[one]) && low[one] != ENDED ? keys.compare(one, other) : 0;
    return sign == 0 ? one < other : sign < 0;
  }
}
