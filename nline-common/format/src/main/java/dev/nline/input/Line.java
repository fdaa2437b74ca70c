package dev.nline.input;

import dev.nline.internal.scan.Utf8;
import dev.nline.internal.scan.WhiteSpace;
import dev.nline.text.Span;

/**
 * The line that a mapper is looking at: its text, and where it stands in its file. The text lies in
 * a buffer that is used again, so a line works only during the call that it was given to, and
 * throws afterwards. To keep it, keep its {@link #copy}.
 */
public interface Line extends Span {
  /** Returns its file as the user named it. */
  String file();

  /** Returns the offset of its first byte, which is the key that an ordinary mapper gets. */
  long offset();

  /** Returns its number in its file, from 1, as an editor shows it. */
  long number();

  /** Returns its position, from 1, among the lines that mappers get. It is right for any N. */
  long position();

  /**
   * Returns all the cells of its CSV record, also if {@link InputSettings#COLUMN} has picked one.
   */
  default Cells cells() {
    throw new IllegalStateException(
        "a line has cells only with --csv, which sets " + InputSettings.CSV);
  }

  /** Returns the same line with text of its own, which is safe to keep. */
  Line copy();

  /** Says whether it is empty or holds only white space. */
  default boolean isBlank() {
    return WhiteSpace.isBlank(bytes(), start(), end());
  }

  /** Says whether it holds a NUL, which is valid UTF-8 but is seldom meant as text. */
  default boolean hasNul() {
    return Utf8.hasNul(bytes(), start(), end());
  }

  /** Returns its text, without the line end. */
  @Override
  String toString();
}
