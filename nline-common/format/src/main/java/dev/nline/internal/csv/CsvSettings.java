package dev.nline.internal.csv;

import dev.nline.input.BlankLines;
import dev.nline.input.InputException;
import dev.nline.input.InputSettings;
import dev.nline.internal.settings.Settings;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * What a job says about its CSV files.
 *
 * @param hasHeader whether the first record names the columns
 * @param isHeaderCertain whether the user has said so, or said the opposite
 * @param quotes how cells are quoted
 * @param separator null if each file's header is to show it
 * @param column the one cell that mappers get, as the user named it; null for the whole record
 */
public record CsvSettings(
    boolean hasHeader,
    boolean isHeaderCertain,
    Quotes quotes,
    @Nullable Character separator,
    @Nullable String column)
    implements Serializable {
  static final String HAS_HEADER = "-D " + InputSettings.CSV_HEADER + "=true";
  static final String HAS_NO_HEADER = "-D " + InputSettings.CSV_HEADER + "=false";

  /** The way out for a file that breaks the rules of its quotes. */
  static final String ADVICE_ON_QUOTES =
      "Say how the file uses quotes: -D %1$s=none if they are just text, -D %1$s=backslash if it writes \\\" as Spark does, or -D %1$s=standard if it writes \"\" as Excel does. Or fix the row"
          .formatted(InputSettings.CSV_QUOTES);

  /** Names the cause if a cell was meant to be quoted, but has a space before its quote. */
  static Optional<String> adviceOnSpaces(List<String> cells, Quotes quotes) {
    return Optional.of(
            "A space stands before an opening quote, so that quote is text. Remove the spaces after the separators")
        .filter(
            advice ->
                quotes != Quotes.NONE
                    && cells.stream().anyMatch(cell -> cell.matches("(?s)\\s+\".*")));
  }

  /**
   * Returns the index of the picked column, if it is picked by a number that rows this wide have.
   */
  OptionalInt numberOfColumn(int width) {
    return column != null && column.matches("[1-9]\\d{0,8}") && Integer.parseInt(column) <= width
        ? OptionalInt.of(Integer.parseInt(column) - 1)
        : OptionalInt.empty();
  }

  /** Says whether the column is picked by something that cannot be its number. */
  boolean picksByName() {
    return column != null && numberOfColumn(Integer.MAX_VALUE).isEmpty();
  }

  public static Quotes quotes(Configuration conf) throws InputException {
    return Settings.choice(conf, InputSettings.CSV_QUOTES, Quotes.STANDARD);
  }

  /** Returns nothing for a job that reads plain lines. */
  public static Optional<CsvSettings> of(Configuration conf) throws InputException {
    String column = conf.getRaw(InputSettings.COLUMN);
    String separator = conf.getRaw(InputSettings.CSV_SEPARATOR);
    boolean hasHeader = conf.getBoolean(InputSettings.CSV_HEADER, true);
    boolean isHeaderCertain = conf.get(InputSettings.CSV_HEADER) != null;
    if (column == null && !conf.getBoolean(InputSettings.CSV, false)) {
      if (separator != null || isHeaderCertain || conf.get(InputSettings.CSV_QUOTES) != null) {
        throw new InputException(
            "a separator, a header and quotes are for CSV files\nAdd -D "
                + InputSettings.CSV
                + "=true");
      }
      return Optional.empty();
    }
    if (!conf.get(InputSettings.DELIMITER, "").isEmpty()) {
      throw new InputException(
          "a CSV row ends at a line end, so it cannot have "
              + InputSettings.DELIMITER
              + "\nIf the job sets that itself, it works on lines, and reads no CSV");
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
            : separator.equals("\\t")
                ? "\t"
                : Character.toString(Integer.parseInt(separator.substring(1), 8));
    if (character != null && !character.matches("[\\x01-\\x7f&&[^\"\\r\\n]]")) {
      throw Settings.refused(
          conf,
          InputSettings.CSV_SEPARATOR,
          "one of the ASCII characters, but no quote or line end");
    }
    return Optional.of(
        new CsvSettings(
            hasHeader,
            isHeaderCertain,
            quotes(conf),
            character == null ? null : character.charAt(0),
            column));
  }
}
