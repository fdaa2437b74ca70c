package dev.nline.text;

import java.io.IOException;

/** Makes words of a word, for example by taking away its case or its punctuation. */
@FunctionalInterface
public interface WordStep {
  /** Hands {@code sink} no word, one or several. The word's {@code toString} gives its text. */
  void apply(Span word, WordSink sink) throws IOException, InterruptedException;
}
