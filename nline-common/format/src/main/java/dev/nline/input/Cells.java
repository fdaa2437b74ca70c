package dev.nline.input;

import dev.nline.text.BadLineException;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.IntStream;

/** The cells of one CSV record, without their quotes. It is safe to keep. */
public interface Cells {
  /** Returns how many cells the record has. That may be fewer than its header has. */
  int size();

  /** Returns the cell with this number, from 1. A cell that the record lacks is empty. */
  String get(int number);

  /**
   * Returns the cell under this name in the header. Outer spaces do not matter, and case only if
   * two names differ in it.
   */
  String get(String name);

  /**
   * Returns a cell for each column of the file, but for the one that {@code --column} has picked.
   */
  default List<String> others() {
    return IntStream.rangeClosed(1, size()).mapToObj(this::get).toList();
  }

  /** Returns a cell as an exact number, or throws {@link BadLineException}. */
  BigDecimal number(int number);

  /** Returns a cell as an exact number, or throws {@link BadLineException}. */
  BigDecimal number(String name);
}
