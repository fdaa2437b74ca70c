package dev.nline.internal.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nline.input.Cells;
import dev.nline.input.Line;
import dev.nline.text.NumberStyle;
import org.apache.commons.lang3.mutable.MutableBoolean;
import org.jspecify.annotations.Nullable;

/** A line with text of its own. */
@SuppressWarnings("ArrayRecordComponent") // a span shares its array
public record LineCopy(
    String file,
    long offset,
    long number,
    long position,
    byte[] bytes,
    @Nullable Cells ownCells,
    NumberStyle numberStyle,
    MutableBoolean offsetsRead)
    implements Line {
  /** The number and position of a line that cannot be traced back to its file. */
  public static final long UNKNOWN = -1;

  static boolean hasNumber(Line line) {
    return !(line instanceof LineCopy copy) || copy.number != UNKNOWN;
  }

  @Override
  public long offset() {
    offsetsRead.setTrue();
    return offset;
  }

  @Override
  public long number() {
    return known(number);
  }

  @Override
  public long position() {
    return known(position);
  }

  @Override
  public Cells cells() {
    return ownCells == null ? Line.super.cells() : ownCells;
  }

  @Override
  public Line copy() {
    return this;
  }

  @Override
  public int start() {
    return 0;
  }

  @Override
  public int end() {
    return bytes.length;
  }

  @Override
  public String toString() {
    return new String(bytes, UTF_8);
  }

  private static long known(long value) {
    if (value == UNKNOWN) {
      throw new IllegalStateException(
          "this line has no number and no position. Call job.setInputFormatClass(dev.nline.input.ExactNLineInputFormat.class), and let no earlier mapper change the line's key");
    }
    return value;
  }
}
