package dev.nline.internal.split;

import dev.nline.internal.scan.LineEnds;
import dev.nline.internal.scan.LineTooLongException;
import dev.nline.text.NumberStyle;
import java.io.DataOutput;
import java.io.IOException;
import java.io.Serializable;
import java.util.Optional;

/**
 * What planning has learned about one file, and a task needs in order to read a piece of it. A file
 * of ordinary lines has the {@link PlainLayout}.
 *
 * <p>A layout travels inside its split. Any but the plain one needs a public constructor that takes
 * a {@link java.io.DataInput}, and reads what {@link #write} wrote.
 */
public interface FileLayout extends Serializable {
  /** Returns where counting starts. What comes before, such as a header, reaches no mapper. */
  Checkpoint data();

  /** Returns what ends a line in this file, unless the job's settings decide that. */
  Optional<LineEnds> ends();

  /** Returns how this file writes numbers, given what the job's settings say. */
  NumberStyle numberStyle(NumberStyle ofJob);

  /** Returns the message for a line that does not end within the limit. */
  String whyTooLong(LineTooLongException e, int maxLineBytes);

  /** Returns the option to change if a refused first line, with this number, is really a header. */
  Optional<String> adviceOnHeader(long lineNumber);

  void write(DataOutput out) throws IOException;

  default boolean isPlain() {
    return false;
  }
}
