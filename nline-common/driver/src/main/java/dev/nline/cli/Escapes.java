package dev.nline.cli;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads Java's escapes in an option's text, such as {@code \t} and {@code \001}. Any other
 * backslash is itself. Use it as {@code @Option(converter = Escapes.class)}.
 */
public final class Escapes implements picocli.CommandLine.ITypeConverter<String> {
  private static final Pattern ESCAPE =
      Pattern.compile("\\\\(u\\p{XDigit}{4}|[0-3][0-7]{2}|[0-7]{1,2}|[btnfrs\"'\\\\])");

  /** Makes the converter. picocli calls this. */
  public Escapes() {}

  @Override
  public String convert(String typed) {
    return ESCAPE
        .matcher(typed)
        .replaceAll(
            escape ->
                Matcher.quoteReplacement(
                    escape.group(1).startsWith("u")
                        ? Character.toString(Integer.parseInt(escape.group(1).substring(1), 16))
                        : escape.group().translateEscapes()));
  }
}
