package dev.nline.text;

import java.io.IOException;

/** Takes words as they are cut. */
@FunctionalInterface
public interface WordSink {
  /** Takes one word. Its bytes are valid only during the call. */
  void accept(byte[] bytes, int start, int end) throws IOException, InterruptedException;
}
