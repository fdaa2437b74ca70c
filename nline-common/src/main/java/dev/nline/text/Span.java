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

  /** Returns a span over a string's UTF-8 bytes. */
  static Span of(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return new Span() {
      @Override
      public byte[] bytes() {
        return bytes;
      }

      @Override
      public int start() {
        return 0;
      }

      @Override
      public int end() {
        return bytes.length;
      }
    };
  }
}
