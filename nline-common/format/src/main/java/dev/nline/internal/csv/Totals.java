package dev.nline.internal.csv;

import dev.nline.internal.split.Piece;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * The rows of a file that tasks set aside as totals: each row with a {@link TotalLabel}, from the
 * first total on.
 *
 * @param first the offset of the first total
 * @param exceptions the offsets of later rows that have a label, but are data
 */
public record Totals(long first, List<Long> exceptions) implements Serializable {
  static final Totals NONE = new Totals(Long.MAX_VALUE, List.of());

  /** Why such a row is refused. */
  static final String REASON = "this row looks like the total of the others";

  /** Says whether the row that starts at this offset of the file is one of them. */
  boolean include(long offset, byte[] bytes, int start, int end, CsvLayout layout) {
    return offset >= first
        && !exceptions.contains(offset)
        && !LabelledRow.of(bytes, start, end, layout).labels().isEmpty();
  }

  /**
   * Returns a text that is the same for two pieces with the same bytes only if they set the same
   * rows aside. Kept work stores it, so its form must stay.
   */
  public String within(Piece piece) {
    long start = piece.start().offset();
    StringBuilder text = new StringBuilder();
    text.append(first < piece.end() ? Math.max(0, first - start) : CsvLayout.NONE);
    exceptions.stream()
        .filter(offset -> offset >= start && offset < piece.end())
        .forEach(offset -> text.append(" but ").append(offset - start));
    return text.toString();
  }

  static Totals read(DataInput in) throws IOException {
    long first = in.readLong();
    List<Long> exceptions = new ArrayList<>();
    for (int left = in.readByte(); left > 0; left--) {
      exceptions.add(in.readLong());
    }
    return new Totals(first, exceptions);
  }

  void write(DataOutput out) throws IOException {
    out.writeLong(first);
    out.writeByte(exceptions.size());
    for (long offset : exceptions) {
      out.writeLong(offset);
    }
  }
}
