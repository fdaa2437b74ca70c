package dev.nline.internal.command;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.text.StringEscapeUtils;

/** Reads Java's escapes in an option's text. Any other backslash is itself. */
public final class JavaEscapes {
  private static final Pattern ESCAPE =
      Pattern.compile("\\\\(u\\p{XDigit}{4}|[0-3][0-7]{2}|[0-7]{1,2}|[btnfrs\"'\\\\])");

  private JavaEscapes() {}

  public static String read(String typed) {
    return ESCAPE
        .matcher(typed)
        .replaceAll(
            escape ->
                Matcher.quoteReplacement(
                    escape.group(1).equals("s")
                        ? " "
                        : StringEscapeUtils.unescapeJava(escape.group())));
  }
}
