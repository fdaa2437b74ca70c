package dev.nline.internal.settings;

import dev.nline.input.BlankLines;
import dev.nline.input.InputException;
import dev.nline.input.InputSettings;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * What a job says about its CSV files.
 *
 * @param hasHeader whether the first record names the columns
 * @param separator null if each file's header is to show it
 * @param column the one cell that mappers get, as the user named it; null for the whole record
 */
public record CsvSettings(
    boolean hasHeader, @Nullable Character separator, @Nullable String column) {
  /** Returns nothing for a job that reads plain lines. */
  public static Optional<CsvSettings> of(Configuration conf) throws InputException {
    String column = conf.getRaw(InputSettings.COLUMN);
    String separator = conf.getRaw(InputSettings.CSV_SEPARATOR);
    boolean hasHeader = conf.getBoolean(InputSettings.CSV_HEADER, true);
    if (column == null && !conf.getBoolean(InputSettings.CSV, false)) {
      if (separator != null || !hasHeader) {
        throw new InputException(
            "a separator or a header is for CSV files\nAdd -D " + InputSettings.CSV + "=true");
      }
      return Optional.empty();
    }
    if (!conf.get(InputSettings.DELIMITER, "").isEmpty()) {
      throw new InputException(
          "a CSV row ends at a line end, so it cannot have " + InputSettings.DELIMITER);
    }
    if (Settings.choice(conf, InputSettings.BLANK_LINES, BlankLines.SKIP) == BlankLines.COUNT) {
      throw new InputException(
          "an empty CSV row is no record, so it cannot have -D "
              + InputSettings.BLANK_LINES
              + "=count");
    }
    // job.xml cannot hold a tab alone, or most other control characters.
    String character =
        separator == null || !separator.matches("\\\\(t|[01][0-7]{2})")
            ? separator
            : separator.translateEscapes();
    if (character != null && !character.matches("[\\x01-\\x7f&&[^\"\\r\\n]]")) {
      throw Settings.refused(
          conf,
          InputSettings.CSV_SEPARATOR,
          "one of the ASCII characters, but no quote or line end");
    }
    return Optional.of(
        new CsvSettings(hasHeader, character == null ? null : character.charAt(0), column));
  }
}
