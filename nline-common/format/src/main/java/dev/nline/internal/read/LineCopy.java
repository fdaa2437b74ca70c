package dev.nline.internal.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nline.input.Cells;
import dev.nline.input.Line;
import dev.nline.text.NumberStyle;
import dev.nline.text.Span;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A line with text of its own. */
public final class LineCopy implements Line {
  /** The number and position of a line that cannot be traced back to its file. */
  public static final long UNKNOWN = -1;

  private final String file;
  private final long offset;
  private final long number;
  private final long position;
  private final byte[] text;
  private final @Nullable Cells cells;
  private final NumberStyle numbers;
  private final AtomicBoolean offsetsRead;

  public LineCopy(
      String file,
      long offset,
      long number,
      long position,
      Span text,
      @Nullable Cells cells,
      NumberStyle numbers,
      AtomicBoolean offsetsRead) {
    this.cells = cells;
    this.numbers = numbers;
    this.offsetsRead = offsetsRead;
    this.file = file;
    this.offset = offset;
    this.number = number;
    this.position = position;
    this.text = Arrays.copyOfRange(text.bytes(), text.start(), text.end());
  }

  static boolean hasNumber(Line line) {
    return !(line instanceof LineCopy copy) || copy.number != UNKNOWN;
  }

  @Override
  public String file() {
    return file;
  }

  @Override
  public long offset() {
    offsetsRead.setPlain(true);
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
    return cells == null ? Line.super.cells() : cells;
  }

  @Override
  public NumberStyle numberStyle() {
    return numbers;
  }

  @Override
  public Line copy() {
    return this;
  }

  @Override
  public byte[] bytes() {
    return text;
  }

  @Override
  public int start() {
    return 0;
  }

  @Override
  public int end() {
    return text.length;
  }

  @Override
  public String toString() {
    return new String(text, UTF_8);
  }

  private static long known(long value) {
    if (value == UNKNOWN) {
      throw new IllegalStateException(
          "a line has a number and a position only if ExactNLineInputFormat planned its split and its key is still its offset");
    }
    return value;
  }
}
