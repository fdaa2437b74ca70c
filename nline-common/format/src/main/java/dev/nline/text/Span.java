package dev.nline.text;

import static java.nio.charset.StandardCharsets.UTF_8;

/** A stretch of UTF-8 text inside an array that someone else owns and will reuse. */
public interface Span {
  /** Returns the array that holds the text. Do not change it or keep it. */
  byte[] bytes();

  /** Returns the index of the first byte. */
  int start();

  /** Returns the index after the last byte. */
  int end();

  /**
   * Returns how numbers are written in it. A line of the input knows that from its job and its
   * file.
   */
  default NumberStyle numberStyle() {
    return NumberStyle.PLAIN;
  }

  /** Returns a span over a string's UTF-8 bytes. */
  static Span of(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return of(bytes, 0, bytes.length);
  }

  /**
   * Returns a span over a range of UTF-8 bytes, with no copy. Its {@code toString} gives the text.
   */
  static Span of(byte[] bytes, int start, int end) {
    @SuppressWarnings("ArrayRecordComponent") // sharing the array is the point
    record Range(byte[] bytes, int start, int end) implements Span {
      @Override
      public String toString() {
        return new String(bytes, start, end - start, UTF_8);
      }
    }
    return new Range(bytes, start, end);
  }
}
