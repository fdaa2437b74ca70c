package dev.nline.internal.split;

import dev.nline.internal.scan.CsvGrammar;
import dev.nline.internal.scan.Quotes;
import dev.nline.text.Printable;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.Serializable;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.io.WritableUtils;

/**
 * What the start of one CSV file says about the rest.
 *
 * @param separator what separates its cells
 * @param quotes how they are quoted
 * @param headerOffset where its header starts, or {@link #NONE}
 * @param headerHash tells one header from another
 * @param data where its records start
 * @param width the most cells that a record may have
 * @param column the index of the cell that mappers get, or {@link #NONE}
 * @param endsInSeparator whether each record has one empty cell more, which is dropped
 * @param mostRowsAreWider whether most of its first rows have too many cells
 * @param totals the rows that tasks set aside as totals
 */
public record CsvLayout(
    char separator,
    Quotes quotes,
    long headerOffset,
    long headerHash,
    Checkpoint data,
    int width,
    int column,
    boolean endsInSeparator,
    boolean mostRowsAreWider,
    Totals totals)
    implements Serializable {
  public static final int NONE = -1;

  public CsvGrammar grammar() {
    return CsvGrammar.of(separator, quotes);
  }

  public CsvLayout withTotals(Totals found) {
    return new CsvLayout(
        separator,
        quotes,
        headerOffset,
        headerHash,
        data,
        width,
        column,
        endsInSeparator,
        mostRowsAreWider,
        found);
  }

  static CsvLayout read(DataInput in) throws IOException {
    return new CsvLayout(
        in.readChar(),
        WritableUtils.readEnum(in, Quotes.class),
        in.readLong(),
        in.readLong(),
        new Checkpoint(in.readLong(), in.readLong(), 0),
        in.readInt(),
        in.readInt(),
        in.readBoolean(),
        in.readBoolean(),
        Totals.read(in));
  }

  void write(DataOutput out) throws IOException {
    out.writeChar(separator);
    WritableUtils.writeEnum(out, quotes);
    for (long number : new long[] {headerOffset, headerHash, data.offset(), data.lines()}) {
      out.writeLong(number);
    }
    out.writeInt(width);
    out.writeInt(column);
    out.writeBoolean(endsInSeparator);
    out.writeBoolean(mostRowsAreWider);
    totals.write(out);
  }

  /**
   * Returns the indexes of the columns that have a name. Case counts only to tell several apart.
   */
  public static int[] columnsNamed(String wanted, List<String> names) {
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
  public static String comparable(String name) {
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
