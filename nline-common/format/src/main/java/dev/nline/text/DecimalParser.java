package dev.nline.text;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.nline.internal.scan.Swar;
import dev.nline.internal.scan.Utf8;
import dev.nline.internal.scan.WhiteSpace;
import java.math.BigDecimal;
import java.math.BigInteger;

/** Reads a number in any form that {@code ExactSum} takes, in one pass. One object is reused. */
final class DecimalParser {
  /** The most digits that one number may have, written out. */
  static final int MAX_DIGITS = 1000;

  /** Any number of this many digits fits a long. */
  static final int LONG_DIGITS = 18;

  /** Exponents stop growing here, far past the limit on digits and any line's length. */
  private static final long HUGE_EXPONENT = 1L << 40;

  private static final long UNICODE_MINUS = 0x9288E2; // U+2212, first byte lowest

  private byte[] bytes = new byte[0];
  private int at;
  private int end;

  // The value is the digits from firstDigit to lastDigit, times ten to the power.
  private boolean negative;
  private int firstDigit;
  private int lastDigit;
  private long digits;
  private long power;

  /** Reads the range, or throws {@link BadLineException}. */
  void parse(byte[] text, int start, int stop) {
    bytes = text;
    end = stop;
    at = Utf8.skipByteOrderMark(text, start, stop);
    boolean quoted = readQuote();
    negative = readSign();
    boolean wellFormed = readDigits() && readExponent();
    boolean atComma = wellFormed && at < end && text[at] == ',';
    if (!wellFormed || readQuote() != quoted || at != end) {
      throw new BadLineException(
          atComma
              ? "not a number (a comma could separate thousands or decimals: "
                  + Separators.ADVICE
                  + ")"
              : "not a number");
    }
    if (digits == 0) {
      power = 0;
    }
    if (writtenDigits() > MAX_DIGITS) {
      throw new BadLineException("a number of more than " + Printable.count(MAX_DIGITS, "digit"));
    }
  }

  boolean fitsLong() {
    return writtenDigits() <= LONG_DIGITS;
  }

  long unscaled() {
    long value = 0;
    for (int i = firstDigit; i <= lastDigit; i++) {
      if (bytes[i] != '.') {
        value = value * 10 + (bytes[i] - '0');
      }
    }
    for (long zeros = power; zeros > 0; zeros--) {
      value *= 10;
    }
    return negative ? -value : value;
  }

  int scale() {
    return (int) Math.max(0, -power);
  }

  BigDecimal toBigDecimal() {
    String text = new String(bytes, firstDigit, lastDigit + 1 - firstDigit, US_ASCII);
    BigDecimal value = new BigDecimal(new BigInteger(text.replace(".", "")), (int) -power);
    return negative ? value.negate() : value;
  }

  private long writtenDigits() {
    return power >= 0 ? digits + power : Math.max(digits, -power);
  }

  /** Passes white space, and any double quote in it: some programs quote every cell of a CSV. */
  private boolean readQuote() {
    at = WhiteSpace.skip(bytes, at, end);
    boolean found = at < end && bytes[at] == '"';
    if (found) {
      at = WhiteSpace.skip(bytes, at + 1, end);
    }
    return found;
  }

  private boolean readSign() {
    if (at < end && (bytes[at] == '+' || bytes[at] == '-')) {
      return bytes[at++] == '-';
    }
    if (end - at >= 3 && (Swar.load(bytes, at) & 0xFFFFFF) == UNICODE_MINUS) {
      at += 3;
      return true;
    }
    return false;
  }

  /** Reads up to the exponent, and notes the first and last digits that are not zero. */
  private boolean readDigits() {
    int start = at;
    int point = -1;
    firstDigit = 0;
    lastDigit = -1;
    for (; at < end; at++) {
      if (bytes[at] == '.' && point < 0) {
        point = at;
      } else if (!isDigit()) {
        break;
      } else if (bytes[at] != '0') {
        firstDigit = lastDigit < 0 ? at : firstDigit;
        lastDigit = at;
      }
    }
    boolean hasDigits = at - start > (point < 0 ? 0 : 1);
    point = point < 0 ? at : point;
    digits = lastDigit + 1L - firstDigit - (firstDigit < point && point < lastDigit ? 1 : 0);
    power = lastDigit < point ? point - lastDigit - 1 : point - lastDigit;
    return hasDigits;
  }

  private boolean readExponent() {
    if (at == end || (bytes[at] != 'e' && bytes[at] != 'E')) {
      return true;
    }
    at++;
    boolean downward = readSign();
    int start = at;
    long exponent = 0;
    for (; at < end && isDigit(); at++) {
      exponent = Math.min(HUGE_EXPONENT, exponent * 10 + (bytes[at] - '0'));
    }
    power += downward ? -exponent : exponent;
    return at > start;
  }

  private boolean isDigit() {
    return bytes[at] >= '0' && bytes[at] <= '9';
  }
}
