package dev.nline.internal.command;

import dev.nline.input.InputSettings;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rewords the library's messages, which name settings, for someone who has options. */
final class OptionNames {
  /** Settings whose option takes no value. They come first, since their names start like others. */
  private static final Map<String, String> FLAGS =
      Map.of(
          "-D " + InputSettings.CSV + "=true",
          "--csv",
          "-D " + InputSettings.CSV_HEADER + "=false",
          "--no-header",
          "-D " + InputSettings.CSV_HEADER + "=true",
          "--header");

  private static final Map<String, String> OPTIONS =
      Map.ofEntries(
          Map.entry(InputSettings.LINES_PER_SPLIT, "--lines-per-split"),
          Map.entry(InputSettings.SKIP_LINES, "--skip-lines"),
          Map.entry(InputSettings.BLANK_LINES, "--blank-lines"),
          Map.entry(InputSettings.BAD_LINES, "--bad-lines"),
          Map.entry(InputSettings.ENCODING, "--encoding"),
          Map.entry(InputSettings.NUMBERING, "--numbering"),
          Map.entry(InputSettings.DELIMITER, "--delimiter"),
          Map.entry(InputSettings.CSV, "--csv"),
          Map.entry(InputSettings.CSV_HEADER, "--header or --no-header"),
          Map.entry(InputSettings.CSV_QUOTES, "--quotes"),
          Map.entry(InputSettings.CSV_SEPARATOR, "--csv-separator"),
          Map.entry(InputSettings.COLUMN, "--column"),
          Map.entry(InputSettings.DECIMAL, "--decimal"),
          Map.entry("nline.pipe.command", "--command"),
          Map.entry("nline.pipe.output.header", "--output-header"));

  /** A wrong value came through -D, since an option checks its own. So that message stays. */
  private static final Pattern SETTING =
      Pattern.compile(
          "(-D )?([a-z]++(?:\\.[a-z]++){2,5}+)(?! must be (?:a whole|one of|a charset))(=)?");

  private OptionNames() {}

  static String reword(String message) {
    String reworded = message;
    for (Map.Entry<String, String> flag : FLAGS.entrySet()) {
      reworded = reworded.replace(flag.getKey(), flag.getValue());
    }
    return SETTING
        .matcher(reworded)
        .replaceAll(
            found ->
                Matcher.quoteReplacement(
                    OPTIONS.containsKey(found.group(2))
                        ? OPTIONS.get(found.group(2)) + (found.group(3) == null ? "" : " ")
                        : found.group()));
  }
}
