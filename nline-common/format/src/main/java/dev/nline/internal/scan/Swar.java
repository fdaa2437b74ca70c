package dev.nline.internal.scan;

import java.util.Arrays;

/**
 * Tests eight bytes at once, inside one {@code long}. A test answers with <i>flags</i>: the high
 * bit of each byte that passed.
 */
public final class Swar {
  public static final long ONES = 0x0101010101010101L;
  public static final long HIGH = 0x8080808080808080L;
  private static final long LOW = ~HIGH;

  /** The bytes that one bitmap covers. */
  public static final int BLOCK = 64;

  private Swar() {}

  /** Returns eight bytes, the first one lowest. Bytes past the array's end read as zero. */
  public static long load(byte[] bytes, int at) {
    return at < bytes.length - 7 ? ByteViews.getLong(bytes, at) : loadTail(bytes, at);
  }

  /** Like {@link #load}, and quicker, for an array that is known to have room. */
  public static long loadWithin(byte[] bytes, int at) {
    return ByteViews.getLong(bytes, at);
  }

  private static long loadTail(byte[] bytes, int at) {
    long word = 0;
    for (int i = bytes.length - 1; i >= at; i--) {
      word = (word << 8) | (bytes[i] & 0xFF);
    }
    return word;
  }

  public static void store(byte[] bytes, int at, long word) {
    ByteViews.putLong(bytes, at, word);
  }

  /** Flags the bytes equal to {@code value}. No carry crosses a byte, so every flag is exact. */
  public static long equal(long word, int value) {
    return below(word ^ (ONES * value), 1);
  }

  /** Flags the bytes below {@code bound}, which is at most 0x80. */
  public static long below(long word, int bound) {
    return ~(((word & LOW) + ONES * (0x80 - bound)) | word) & HIGH;
  }

  /** Has a high bit set if some byte is zero. It is cheap, but does not tell which byte. */
  public static long anyZero(long word) {
    return (word - ONES) & ~word;
  }

  /** Packs eight flags into the low eight bits. */
  public static long pack(long flags) {
    return (flags * 0x0002040810204081L) >>> 56;
  }

  /**
   * Returns a bit for each byte of the block at {@code at} that equals {@code value}. The array
   * must hold the whole block.
   */
  public static long bitmapOf(byte[] bytes, int at, int value) {
    long bitmap = 0;
    for (int i = 0; i < BLOCK; i += 8) {
      bitmap |= pack(equal(loadWithin(bytes, at + i), value)) << i;
    }
    return bitmap;
  }

  /** Sets each bit that has an odd number of set bits at or below it. */
  public static long runningParity(long bitmap) {
    long parity = bitmap ^ (bitmap << 1);
    parity ^= parity << 2;
    parity ^= parity << 4;
    parity ^= parity << 8;
    parity ^= parity << 16;
    return parity ^ (parity << 32);
  }

  /** Keeps the lowest {@code count} bits; {@code count} is at least 1. */
  public static long firstBits(long bitmap, int count) {
    return bitmap & (-1L >>> Math.max(0, BLOCK - count));
  }

  /** Keeps the flags of the first {@code count} bytes; {@code count} is at least 1. */
  public static long firstFlags(long flags, int count) {
    return firstBits(flags, 8 * Math.min(count, 8));
  }

  /** Returns the index of the first byte that is flagged. */
  public static int firstFlagged(long flags) {
    return Long.numberOfTrailingZeros(flags) >>> 3;
  }

  /** Returns where {@code pattern} first lies wholly within the range, or {@code to}. */
  public static int indexOf(byte[] bytes, int from, int to, byte[] pattern) {
    int lastStart = to - pattern.length;
    for (int at = from; at <= lastStart; at += 8) {
      for (long hits = equal(load(bytes, at), pattern[0] & 0xFF); hits != 0; hits &= hits - 1) {
        int start = at + firstFlagged(hits);
        if (start <= lastStart
            && Arrays.equals(bytes, start, start + pattern.length, pattern, 0, pattern.length)) {
          return start;
        }
      }
    }
    return to;
  }
}
