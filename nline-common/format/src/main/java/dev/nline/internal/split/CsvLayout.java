package dev.nline.internal.split;

import dev.nline.text.Printable;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.Serializable;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * What the start of one CSV file says about the rest.
 *
 * @param separator what separates its cells
 * @param headerOffset where its header starts, or {@link #NONE}
 * @param headerHash tells one header from another
 * @param data where its records start
 * @param width the most cells that a record may have
 * @param column the index of the cell that mappers get, or {@link #NONE}
 */
public record CsvLayout(
    char separator, long headerOffset, long headerHash, Checkpoint data, int width, int column)
    implements Serializable {
  public static final int NONE = -1;

  static CsvLayout read(DataInput in) throws IOException {
    return new CsvLayout(
        in.readChar(),
        in.readLong(),
        in.readLong(),
        new Checkpoint(in.readLong(), in.readLong(), 0),
        in.readInt(),
        in.readInt());
  }

  void write(DataOutput out) throws IOException {
    out.writeChar(separator);
    for (long number : new long[] {headerOffset, headerHash, data.offset(), data.lines()}) {
      out.writeLong(number);
    }
    out.writeInt(width);
    out.writeInt(column);
  }

  /** Returns a column's name in the form in which names are compared. */
  public static String comparable(String name) {
    return Normalizer.normalize(
        name.replaceAll("^[\\p{IsWhite_Space}\\ufeff]+|\\p{IsWhite_Space}+$", "")
            .toUpperCase(Locale.ROOT)
            .toLowerCase(Locale.ROOT),
        Normalizer.Form.NFC);
  }

  /** Returns the names of columns for a message. */
  public static String list(List<String> names) {
    return names.stream().limit(30).map(Printable::quote).collect(Collectors.joining(", "))
        + (names.size() > 30 ? ", ..." : "");
  }
}
