package dev.nline.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Locale;

/** Makes users' text safe to show: nothing in it can steer a terminal or hide itself. */
public final class Printable {
  private static final int QUOTED_CHARACTERS = 60;

  private Printable() {}

  /** Returns the text with control and invisible characters, other than tabs, spelled out. */
  public static String escape(String text) {
    StringBuilder out = new StringBuilder(text.length());
    for (int at = 0; at < text.length(); ) {
      int c = text.codePointAt(at);
      at += Character.charCount(c);
      if (c == '\n') {
        out.append("\\n");
      } else if (c == '\r') {
        out.append("\\r");
      } else if (c != '\t' && isInvisible(c)) {
        out.append(String.format(c < 0x100 ? "\\x%02x" : "\\u%04x", c));
      } else {
        out.appendCodePoint(c);
      }
    }
    return out.toString();
  }

  /** Returns the start of the text, escaped, with an ellipsis if there is more. */
  public static String shorten(String text, int characters) {
    boolean fits = text.codePointCount(0, text.length()) <= characters;
    return escape(fits ? text : text.substring(0, text.offsetByCodePoints(0, characters)) + "...");
  }

  /** Returns the start of a UTF-8 range in double quotes, for a message. */
  public static String quote(byte[] bytes, int start, int end) {
    return quote(head(bytes, start, end, QUOTED_CHARACTERS));
  }

  /** Returns the start of a text in double quotes, for a message. */
  public static String quote(String text) {
    return '"' + shorten(text, QUOTED_CHARACTERS).replace("\t", "\\t") + '"';
  }

  /** Decodes enough of a UTF-8 range to show whether it has more than so many characters. */
  public static String head(byte[] bytes, int start, int end, int characters) {
    return new String(bytes, start, Math.min(end - start, 4 * (characters + 1)), UTF_8);
  }

  /** Returns a count with its noun: "1 line", "1,200 lines". */
  public static String count(long count, String noun) {
    return number(count) + " " + noun + (count == 1 ? "" : "s");
  }

  /** Returns a number with commas between its thousands, in any locale. */
  public static String number(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }

  /** Returns a size in the largest binary unit that it fills. */
  public static String size(long bytes) {
    int power = (63 - Long.numberOfLeadingZeros(bytes | 1)) / 10;
    if (power == 0) {
      return count(bytes, "byte");
    }
    double scaled = (double) bytes / (1L << (10 * power));
    return String.format(Locale.ROOT, "%.1f %ciB", scaled, "KMGTPE".charAt(power - 1));
  }

  private static boolean isInvisible(int c) {
    return switch (Character.getType(c)) {
      case Character.CONTROL, Character.LINE_SEPARATOR, Character.PARAGRAPH_SEPARATOR -> true;
      // The two joiners are part of ordinary spelling in several scripts.
      case Character.FORMAT -> c != 0x200C && c != 0x200D;
      default -> false;
    };
  }
}
