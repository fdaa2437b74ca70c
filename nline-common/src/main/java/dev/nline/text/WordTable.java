package dev.nline.text;

import java.io.IOException;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Counts byte strings in bounded memory. When it is full it hands its totals on and starts afresh,
 * so one word may be reported several times, with counts that add up.
 *
 * <p>A slot is three longs: two of key, one of count. A word of up to 15 bytes is its own key, so
 * counting it touches one place in memory. A longer word's key is its hash, its length and where
 * its bytes lie. Hashes are seeded at random, so no input can be crafted to collide.
 */
public final class WordTable implements WordSink {
  /** Takes the totals of a table that is being emptied. */
  @FunctionalInterface
  public interface Totals {
    /** Takes one word and its count. The bytes are valid only during the call. */
    void accept(byte[] bytes, int start, int end, long count)
        throws IOException, InterruptedException;
  }

  private static final int SLOT = 3;
  private static final int FIRST_CAPACITY = 1 << 8;
  private static final int LONGEST_INLINE = 15;
  private static final int LONGEST_STORED = 1 << 16;
  private static final long[] KEEP_LOW = new long[LONGEST_INLINE + 1];
  private static final long[] KEEP_HIGH = new long[LONGEST_INLINE + 1];

  static {
    for (int length = 0; length <= LONGEST_INLINE; length++) {
      KEEP_LOW[length] = length >= 8 ? -1L : (1L << (8 * length)) - 1;
      KEEP_HIGH[length] = length <= 8 ? 0 : (1L << (8 * (length - 8))) - 1;
    }
  }

  private final long lowSeed = ThreadLocalRandom.current().nextLong();
  private final long highSeed = ThreadLocalRandom.current().nextLong();
  private final long halfBudget;
  private final Totals totals;

  private long[] slots = new long[SLOT * FIRST_CAPACITY];
  private int capacity = FIRST_CAPACITY;
  private int words;
  private byte[] longWords = new byte[0];
  private int longWordBytes;

  /** Makes a table that holds about {@code maxBytes} at most, and empties into {@code totals}. */
  public WordTable(long maxBytes, Totals totals) {
    this.halfBudget = Math.min(maxBytes / 2, 1 << 29);
    this.totals = totals;
  }

  /** Counts one word. */
  @Override
  public void accept(byte[] bytes, int start, int end) throws IOException, InterruptedException {
    int length = end - start;
    if (length > LONGEST_INLINE) {
      acceptLong(bytes, start, end);
      return;
    }
    long low = Swar.load(bytes, start) & KEEP_LOW[length];
    // The top byte holds the length plus one, so that zero can mean a free slot.
    long high = (Swar.load(bytes, start + 8) & KEEP_HIGH[length]) | ((length + 1L) << 56);
    long[] table = slots;
    for (int slot = home(low, high); ; slot = after(slot)) {
      if (((table[slot] ^ low) | (table[slot + 1] ^ high)) == 0) {
        table[slot + 2]++;
        return;
      }
      if (table[slot + 1] == 0) {
        insert(slot, low, high);
        return;
      }
    }
  }

  /** Hands on every total, and leaves the table empty. */
  public void flush() throws IOException, InterruptedException {
    byte[] inline = new byte[16];
    for (int slot = 0; slot < slots.length; slot += SLOT) {
      long high = slots[slot + 1];
      if (high > 0) {
        Swar.store(inline, 0, slots[slot]);
        Swar.store(inline, 8, high);
        totals.accept(inline, 0, inline[15] - 1, slots[slot + 2]);
      } else if (high < 0) {
        totals.accept(longWords, (int) high, (int) high + lengthOf(high), slots[slot + 2]);
      }
    }
    Arrays.fill(slots, 0);
    words = 0;
    longWordBytes = 0;
  }

  private void acceptLong(byte[] bytes, int start, int end)
      throws IOException, InterruptedException {
    int length = end - start;
    if (length > LONGEST_STORED) {
      totals.accept(bytes, start, end, 1);
      return;
    }
    long hash = hash(bytes, start, end);
    int slot = home(hash, 0);
    for (long high; (high = slots[slot + 1]) != 0; slot = after(slot)) {
      if (slots[slot] == hash
          && high < 0
          && Arrays.equals(longWords, (int) high, (int) high + lengthOf(high), bytes, start, end)) {
        slots[slot + 2]++;
        return;
      }
    }
    if (longWordBytes + length > longWords.length) {
      if (longWords.length >= Math.max(halfBudget, LONGEST_STORED)) {
        flush();
        slot = home(hash, 0);
      } else {
        long grown = Math.min(2L * longWords.length, halfBudget);
        longWords = Arrays.copyOf(longWords, (int) Math.max(grown, longWordBytes + LONGEST_STORED));
      }
    }
    System.arraycopy(bytes, start, longWords, longWordBytes, length);
    long high = Long.MIN_VALUE | ((long) length << 32) | longWordBytes;
    longWordBytes += length;
    insert(slot, hash, high);
  }

  private static int lengthOf(long longWordKey) {
    return (int) (longWordKey >>> 32) & Integer.MAX_VALUE;
  }

  private void insert(int slot, long low, long high) throws IOException, InterruptedException {
    slots[slot] = low;
    slots[slot + 1] = high;
    slots[slot + 2] = 1;
    if (++words > capacity / 2) {
      if (2L * slots.length * Long.BYTES <= halfBudget) {
        grow();
      } else {
        flush();
      }
    }
  }

  private void grow() {
    long[] old = slots;
    capacity *= 2;
    slots = new long[SLOT * capacity];
    for (int from = 0; from < old.length; from += SLOT) {
      if (old[from + 1] != 0) {
        int to = home(old[from], Math.max(old[from + 1], 0));
        while (slots[to + 1] != 0) {
          to = after(to);
        }
        System.arraycopy(old, from, slots, to, SLOT);
      }
    }
  }

  private int home(long low, long high) {
    return SLOT * ((int) (mix(low ^ lowSeed, high ^ highSeed) >>> 29) & (capacity - 1));
  }

  private int after(int slot) {
    return slot + SLOT == slots.length ? 0 : slot + SLOT;
  }

  private long hash(byte[] bytes, int start, int end) {
    long hash = highSeed + (end - start);
    for (int at = start; at < end - 16; at += 16) {
      hash = mix(Swar.load(bytes, at) ^ lowSeed, Swar.load(bytes, at + 8) ^ hash);
    }
    return mix(Swar.load(bytes, end - 16) ^ lowSeed, Swar.load(bytes, end - 8) ^ hash);
  }

  /** Folds the two halves of a 128-bit product, so that every input bit reaches every output. */
  private static long mix(long a, long b) {
    return (a * b) ^ Math.multiplyHigh(a, b);
  }
}
