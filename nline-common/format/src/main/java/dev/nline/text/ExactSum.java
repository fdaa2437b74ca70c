package dev.nline.text;

import dev.nline.internal.scan.Swar;
import java.math.BigDecimal;

/**
 * Adds up numbers written as text, with no overflow and no rounding.
 *
 * <p>A number may have white space and double quotes around it, a sign, leading zeros, a decimal
 * point and an exponent. Its {@link Span#numberStyle} may allow a decimal comma and thousands
 * separators. Written out in plain digits, it may have {@value #MAX_DIGITS} of them.
 */
public final class ExactSum {
  /** The most digits that one number may have, written out. */
  public static final int MAX_DIGITS = DecimalParser.MAX_DIGITS;

  /** A total below this cannot overflow when a number of up to 18 digits is added. */
  private static final long SAFE_TOTAL = 1L << 62;

  private static final long ZEROS = Swar.ONES * '0';

  /** Added to eight digit values, this sets the high bit of any that is ten or more. */
  private static final long TEN_TO_HIGH_BIT = Swar.ONES * (0x80 - 10);

  private final DecimalParser parser = new DecimalParser();

  /** Totals by digits after the point. Each moves into {@link #rest} before it can overflow. */
  private final long[] totals = new long[DecimalParser.LONG_DIGITS + 1];

  private BigDecimal rest = BigDecimal.ZERO;

  /**
   * Adds the number that {@code text} spells.
   *
   * @throws BadLineException if it spells none; the sum is then unchanged
   */
  public void add(Span text) {
    byte[] bytes = text.bytes();
    int start = text.start();
    int end = text.end();
    if (!addPlainInteger(bytes, start, end)) {
      NumberStyle style = text.numberStyle();
      if (style == NumberStyle.PLAIN) {
        addAnyNumber(bytes, start, end);
      } else {
        addInStyle(Span.of(bytes, start, end), style);
      }
    }
  }

  /** Returns the number that {@code text} spells, or throws {@link BadLineException}. */
  public static BigDecimal parse(Span text, NumberStyle style) {
    Span plain = Separators.toPlain(text, style);
    DecimalParser parser = new DecimalParser();
    parser.parse(plain.bytes(), plain.start(), plain.end());
    return parser.fitsLong()
        ? BigDecimal.valueOf(parser.unscaled(), parser.scale())
        : BigDecimal.ZERO.add(parser.toBigDecimal());
  }

  private void addInStyle(Span text, NumberStyle style) {
    Span plain = Separators.toPlain(text, style);
    addAnyNumber(plain.bytes(), plain.start(), plain.end());
  }

  /** Returns the sum so far. */
  public BigDecimal value() {
    BigDecimal sum = rest;
    for (int scale = 0; scale < totals.length; scale++) {
      if (totals[scale] != 0) {
        sum = sum.add(BigDecimal.valueOf(totals[scale], scale));
      }
    }
    return sum;
  }

  /** The usual case, a minus or none and up to 16 digits, with no branch on sign or length. */
  private boolean addPlainInteger(byte[] bytes, int start, int end) {
    if (start == end) {
      return false;
    }
    int minus = (((bytes[start] & 0xFF) ^ '-') - 1) >>> 31;
    int first = start + minus;
    int digits = end - first;
    if (digits < 1 || digits > 16) {
      return false;
    }
    int lowDigits = Math.min(digits, 8);
    long high = digitsAt(bytes, first, digits - lowDigits);
    long low = digitsAt(bytes, end - lowDigits, lowDigits);
    if ((((high + TEN_TO_HIGH_BIT) | (low + TEN_TO_HIGH_BIT) | high | low) & Swar.HIGH) != 0) {
      return false;
    }
    long magnitude = valueOf(high) * 100_000_000 + valueOf(low);
    add((magnitude ^ -minus) + minus, 0);
    return true;
  }

  /** Returns up to eight characters as digit values, with zeros put before them. */
  private static long digitsAt(byte[] bytes, int at, int count) {
    int halfShift = 32 - 4 * count; // Java would take one shift by 64 for a shift by 0
    return (Swar.load(bytes, at) ^ ZEROS) << halfShift << halfShift;
  }

  /** Joins eight digits into pairs, the pairs into fours, and the fours into one number. */
  private static long valueOf(long digits) {
    long pairs = ((digits * ((10 << 8) + 1)) >>> 8) & 0x00FF00FF00FF00FFL;
    long fours = ((pairs * ((100 << 16) + 1)) >>> 16) & 0x0000FFFF0000FFFFL;
    return (fours * ((10_000L << 32) + 1)) >>> 32;
  }

  private void addAnyNumber(byte[] bytes, int start, int end) {
    parser.parse(bytes, start, end);
    if (parser.fitsLong()) {
      add(parser.unscaled(), parser.scale());
    } else {
      rest = rest.add(parser.toBigDecimal());
    }
  }

  private void add(long unscaled, int scale) {
    long total = totals[scale] + unscaled;
    if (total + SAFE_TOTAL < 0) { // also when it is too large, since this sum then overflows
      rest = rest.add(BigDecimal.valueOf(total, scale));
      total = 0;
    }
    totals[scale] = total;
  }
}
