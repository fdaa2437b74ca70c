package dev.nline.internal.split;

import java.io.Serializable;

/**
 * The start of a line, or the end of a text.
 *
 * @param offset where it is
 * @param lines how many lines come before it, as an editor counts them
 * @param kept how many lines or CSV records before it take a position, and so count towards N
 */
public record Checkpoint(long offset, long lines, long kept) implements Serializable {
  public static final Checkpoint START = new Checkpoint(0, 0, 0);

  /** Turns counts that start at {@code origin} into counts that start with the file. */
  public Checkpoint after(Checkpoint origin) {
    return new Checkpoint(offset, origin.lines + lines, origin.kept + kept);
  }
}
