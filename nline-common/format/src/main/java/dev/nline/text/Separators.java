package dev.nline.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rewrites a number of some {@link NumberStyle} in the plain one. */
final class Separators {
  private static final String SETTING = "-D nline.input.decimal";
  static final String ADVICE =
      "say how numbers are written, with %1$s=point or %1$s=comma".formatted(SETTING);

  private static final String SIGN = "([\\p{IsWhite_Space}\\ufeff\"+−-]*+)";
  private static final String SPACES_AND_TICKS = " \u00a0\u2009\u202f'’";

  /** Groups of three digits; with commas, also the groups of two that India uses. */
  private static final Pattern GROUPED_BEFORE_POINT =
      Pattern.compile(
          SIGN
              + "([1-9]\\d{0,2}([,"
              + SPACES_AND_TICKS
              + "])\\d{3}(?:\\3\\d{3}){0,400}|[1-9]\\d?(?:,\\d\\d){1,9},\\d{3})(?!\\d)");

  private static final Pattern GROUPED_BEFORE_COMMA =
      Pattern.compile(
          SIGN + "([1-9]\\d{0,2}([." + SPACES_AND_TICKS + "])\\d{3}(?:\\3\\d{3}){0,400})(?!\\d)");
  private static final Pattern EITHER =
      Pattern.compile(SIGN + "[1-9]\\d{0,2}\\.\\d{3}(\\.\\d{3}){0,400}[\\p{IsWhite_Space}\"]*");

  private Separators() {}

  static Span toPlain(Span number, NumberStyle style) {
    if (style == NumberStyle.PLAIN) {
      return number;
    }
    String text = new String(number.bytes(), number.start(), number.end() - number.start(), UTF_8);
    if (style == NumberStyle.DOUBTFUL) {
      if (EITHER.matcher(text).matches()) {
        throw new BadLineException(
            "among semicolons, the point could separate thousands or decimals (" + ADVICE + ")");
      }
      return number;
    }
    boolean hasPoint = style == NumberStyle.POINT;
    Matcher grouped = (hasPoint ? GROUPED_BEFORE_POINT : GROUPED_BEFORE_COMMA).matcher(text);
    if (grouped.lookingAt()) {
      text =
          grouped.group(1) + grouped.group(2).replaceAll("\\D", "") + text.substring(grouped.end());
    }
    if (text.contains(hasPoint ? "," : ".") || text.indexOf(',') != text.lastIndexOf(',')) {
      throw new BadLineException(
          "not a number as "
              + SETTING
              + (hasPoint
                  ? "=point has them, such as 1,234.5"
                  : "=comma has them, such as 1.234,5"));
    }
    return Span.of(text.replace(',', '.'));
  }
}
