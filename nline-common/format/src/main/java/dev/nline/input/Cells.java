package dev.nline.input;

import dev.nline.text.BadLineException;
import java.math.BigDecimal;

/** The cells of one CSV record, without their quotes. It is safe to keep. */
public interface Cells {
  /** Returns how many cells the record has. That may be fewer than its header has. */
  int size();

  /** Returns the cell with this number, from 1. A cell that the record lacks is empty. */
  String get(int number);

  /** Returns the cell under this name in the header. Case and outer spaces do not matter. */
  String get(String name);

  /** Returns a cell as an exact number, or throws {@link BadLineException}. */
  BigDecimal number(int number);

  /** Returns a cell as an exact number, or throws {@link BadLineException}. */
  BigDecimal number(String name);
}
