package dev.nline.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nline.text.LineScanner;
import dev.nline.text.Span;
import dev.nline.text.WhiteSpace;

/**
 * The line that a mapper is looking at: its text, in place, and where it stands in its file. The
 * same object shows the next line afterwards, so keep {@link #toString} of it, never the object.
 */
public final class Line implements Span {
  private final LineSplit split;
  private final LineScanner batch;
  private int index;
  private int start;
  private int end;
  private long position;

  Line(LineSplit split, LineScanner batch) {
    this.split = split;
    this.batch = batch;
  }

  Line moveTo(int indexInBatch, long newPosition) {
    index = indexInBatch;
    start = batch.start(indexInBatch);
    end = batch.end(indexInBatch);
    position = newPosition;
    return this;
  }

  /** Returns its file as the user named it. */
  public String file() {
    return split.fileName();
  }

  /** Returns the offset of its first byte, which is the key that an ordinary mapper gets. */
  public long offset() {
    return batch.offset(index);
  }

  /** Returns its number in its file, from 1, as an editor shows it. */
  public long number() {
    return split.firstLine() + batch.linesBefore() + index;
  }

  /** Returns its position, from 1, among the lines that mappers get. It is right for any N. */
  public long position() {
    return position;
  }

  /** Says whether it is empty or holds only white space. */
  public boolean isBlank() {
    return WhiteSpace.isBlank(bytes(), start, end);
  }

  @Override
  public byte[] bytes() {
    return batch.bytes();
  }

  @Override
  public int start() {
    return start;
  }

  @Override
  public int end() {
    return end;
  }

  /** Returns its text, without the line end. */
  @Override
  public String toString() {
    return new String(bytes(), start(), end() - start(), UTF_8);
  }
}
