package dev.nline.internal.csv;

import dev.nline.text.Printable;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Compares and lists the names in a header. */
public final class ColumnNames {
  private ColumnNames() {}

  /**
   * Returns the indexes of the columns that have a name. Case counts only to tell several apart.
   */
  static int[] indexesOf(String wanted, List<String> names) {
    String exact = trimmed(wanted);
    String folded = comparable(wanted);
    int[] same =
        IntStream.range(0, names.size()).filter(i -> trimmed(names.get(i)).equals(exact)).toArray();
    return same.length > 0
        ? same
        : IntStream.range(0, names.size())
            .filter(i -> comparable(names.get(i)).equals(folded))
            .toArray();
  }

  /** Returns a column's name without regard to case. */
  private static String comparable(String name) {
    return trimmed(name.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT));
  }

  private static String trimmed(String name) {
    return Normalizer.normalize(
        name.replaceAll("^[\\p{IsWhite_Space}\\ufeff]+|\\p{IsWhite_Space}+$", ""),
        Normalizer.Form.NFC);
  }

  /** Returns the names of columns for a message. */
  public static String list(List<String> names) {
    return names.stream().limit(30).map(Printable::quote).collect(Collectors.joining(", "))
        + (names.size() > 30 ? ", ..." : "");
  }
}
