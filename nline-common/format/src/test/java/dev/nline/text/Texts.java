package dev.nline.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;

/** Generated text for the properties. */
public final class Texts {
  private Texts() {}

  public static Arbitrary<String> joinedFrom(int maxPieces, String... pieces) {
    return Arbitraries.of(pieces).list().ofMaxSize(maxPieces).map(list -> String.join("", list));
  }

  /** Returns a span in mid-array, among bytes that would change the answer if they were read. */
  public static Span among(String noise, String text) {
    byte[] bytes = (noise + text + noise).getBytes(UTF_8);
    int margin = noise.getBytes(UTF_8).length;
    return Span.of(bytes, margin, bytes.length - margin);
  }
}
