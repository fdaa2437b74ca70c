package dev.nline.input;

import java.io.Serializable;

/**
 * The start of a line, or the end of a text.
 *
 * @param offset where it is
 * @param lines how many lines come before it
 * @param kept how many of those take a position
 */
record Mark(long offset, long lines, long kept) implements Serializable {
  static final Mark START = new Mark(0, 0, 0);

  /** Turns counts that start at {@code origin} into counts that start with the file. */
  Mark after(Mark origin) {
    return new Mark(offset, origin.lines + lines, origin.kept + kept);
  }
}
