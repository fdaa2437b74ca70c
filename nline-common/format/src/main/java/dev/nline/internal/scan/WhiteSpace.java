package dev.nline.internal.scan;

/** The 25 characters with Unicode's White_Space property, as UTF-8. */
public final class WhiteSpace {
  private WhiteSpace() {}

  /** Says whether the range is empty or holds only white space. */
  public static boolean isBlank(byte[] bytes, int start, int end) {
    return start == end || (bytes[start] <= ' ' && skip(bytes, start, end) == end);
  }

  /** Returns the index of the first character that is not white space, or {@code end}. */
  public static int skip(byte[] bytes, int start, int end) {
    int at = start;
    for (int width; at < end && (width = widthAt(bytes, at, end)) > 0; ) {
      at += width;
    }
    return at;
  }

  /** Returns how many bytes the white space character at {@code at} has, or 0 if it is none. */
  public static int widthAt(byte[] bytes, int at, int end) {
    int first = bytes[at];
    if (first >= 0) {
      return first == ' ' || (first >= '\t' && first <= '\r') ? 1 : 0;
    }
    return wideWidthAt(bytes, at, end);
  }

  private static int wideWidthAt(byte[] bytes, int at, int end) {
    if (end - at < 2) {
      return 0;
    }
    int two = ((bytes[at] & 0xFF) << 8) | (bytes[at + 1] & 0xFF);
    if (two == 0xC285 || two == 0xC2A0) { // next line, no-break space
      return 2;
    }
    if (end - at < 3) {
      return 0;
    }
    int three = (two << 8) | (bytes[at + 2] & 0xFF);
    return switch (three) {
      // U+1680, U+2028, U+2029, U+202F, U+205F, U+3000
      case 0xE19A80, 0xE280A8, 0xE280A9, 0xE280AF, 0xE2819F, 0xE38080 -> 3;
      default -> three >= 0xE28080 && three <= 0xE2808A ? 3 : 0; // U+2000 to U+200A
    };
  }

  /** Returns a bit for each byte of a block where white space may start. It misses none. */
  public static long candidatesInBlock(byte[] bytes, int at) {
    long narrow = 0;
    long all = 0;
    for (int i = 0; i < Swar.BLOCK; i += 8) {
      long word = Swar.load(bytes, at + i);
      narrow |= Swar.pack(Swar.below(word, ' ' + 1)) << i;
      all |= word;
    }
    boolean mayHaveWide = (all & Swar.HIGH) != 0 && mayHaveWideInBlock(bytes, at);
    return mayHaveWide ? narrow | leadsInBlock(bytes, at) : narrow;
  }

  /** Looks for the lead bytes C2, E1 and E2, and for the pair E3 80, which leaves kana out. */
  private static boolean mayHaveWideInBlock(byte[] bytes, int at) {
    long found = 0;
    for (int i = 0; i < Swar.BLOCK; i += 8) {
      long word = Swar.load(bytes, at + i);
      long next = Swar.load(bytes, at + i + 1);
      found |=
          Swar.anyZero((word | (Swar.ONES * 0x20)) ^ (Swar.ONES * 0xE2))
              | Swar.anyZero(word ^ (Swar.ONES * 0xE1))
              | Swar.anyZero((word ^ (Swar.ONES * 0xE3)) | (next ^ Swar.HIGH));
    }
    return (found & Swar.HIGH) != 0;
  }

  /** Finds the lead bytes C0 to C3 and E0 to E3. */
  private static long leadsInBlock(byte[] bytes, int at) {
    long leads = 0;
    for (int i = 0; i < Swar.BLOCK; i += 8) {
      leads |= Swar.pack(Swar.equal(Swar.load(bytes, at + i) | (Swar.ONES * 0x23), 0xE3)) << i;
    }
    return leads;
  }
}
