package dev.nline.internal.scan;

/** Checks UTF-8 where it lies, with no decoding. */
public final class Utf8 {
  static final int BOM_BYTES = 3;
  private static final long BOM = 0xBFBBEF; // U+FEFF, first byte lowest

  // The states of an automaton for table 3-7 of the Unicode standard. A state is also the shift at
  // which a row of STEPS holds its successor, so one step is one shift. State 0 is the dead end.
  private static final int COMPLETE = 6;
  private static final int ONE_MORE = 12;
  private static final int TWO_MORE = 18;
  private static final int THREE_MORE = 24;
  private static final int AFTER_E0 = 30;
  private static final int AFTER_ED = 36;
  private static final int AFTER_F0 = 42;
  private static final int AFTER_F4 = 48;

  private static final long[] STEPS = new long[256];

  static {
    allow(COMPLETE, 0x00, 0x7F, COMPLETE);
    allow(COMPLETE, 0xC2, 0xDF, ONE_MORE);
    allow(COMPLETE, 0xE0, 0xE0, AFTER_E0);
    allow(COMPLETE, 0xE1, 0xEC, TWO_MORE);
    allow(COMPLETE, 0xED, 0xED, AFTER_ED);
    allow(COMPLETE, 0xEE, 0xEF, TWO_MORE);
    allow(COMPLETE, 0xF0, 0xF0, AFTER_F0);
    allow(COMPLETE, 0xF1, 0xF3, THREE_MORE);
    allow(COMPLETE, 0xF4, 0xF4, AFTER_F4);
    allow(ONE_MORE, 0x80, 0xBF, COMPLETE);
    allow(TWO_MORE, 0x80, 0xBF, ONE_MORE);
    allow(THREE_MORE, 0x80, 0xBF, TWO_MORE);
    allow(AFTER_E0, 0xA0, 0xBF, ONE_MORE);
    allow(AFTER_ED, 0x80, 0x9F, ONE_MORE);
    allow(AFTER_F0, 0x90, 0xBF, TWO_MORE);
    allow(AFTER_F4, 0x80, 0x8F, TWO_MORE);
  }

  private Utf8() {}

  private static void allow(int state, int firstByte, int lastByte, int next) {
    for (int b = firstByte; b <= lastByte; b++) {
      STEPS[b] |= (long) next << state;
    }
  }

  /** Says whether the range is well-formed UTF-8. */
  public static boolean isValid(byte[] bytes, int start, int end) {
    long state = COMPLETE;
    for (int at = skipAscii(bytes, start, end); at < end; at++) {
      state = STEPS[bytes[at] & 0xFF] >>> state;
    }
    return (state & 63) == COMPLETE;
  }

  /** Returns the index after a byte-order mark at {@code start}, or {@code start} if none is. */
  public static int skipByteOrderMark(byte[] bytes, int start, int end) {
    boolean found = end - start >= BOM_BYTES && (Swar.load(bytes, start) & 0xFFFFFF) == BOM;
    return found ? start + BOM_BYTES : start;
  }

  public static int skipAscii(byte[] bytes, int start, int end) {
    int at = start;
    while (at < end - 15 && ((Swar.load(bytes, at) | Swar.load(bytes, at + 8)) & Swar.HIGH) == 0) {
      at += 16;
    }
    while (at < end && bytes[at] >= 0) {
      at++;
    }
    return at;
  }

  /** Says whether the range holds a NUL. */
  public static boolean hasNul(byte[] bytes, int start, int end) {
    long zeros = 0;
    int at = start;
    for (; at < end - 7; at += 8) {
      zeros |= Swar.anyZero(Swar.loadWithin(bytes, at));
    }
    for (; at < end; at++) {
      zeros |= bytes[at] == 0 ? Swar.HIGH : 0;
    }
    return (zeros & Swar.HIGH) != 0;
  }

  /** Steps back from {@code at} to the first byte of its character. */
  public static int characterStart(byte[] bytes, int at) {
    int start = at;
    while (start > 0 && at - start < 3 && (bytes[start] & 0xC0) == 0x80) {
      start--;
    }
    return start;
  }
}
