package dev.nline.internal.scan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import org.junit.jupiter.api.Test;

class Utf8Test {
  private static final int[] EDGES = {
    0x00, 0x7F, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC0, 0xC1, 0xC2, 0xDF, 0xE0, 0xE1, 0xEC, 0xED,
    0xEE, 0xEF, 0xF0, 0xF1, 0xF3, 0xF4, 0xF5, 0xFF
  };

  @Test
  void agreesWithTheJdkAtEveryEdgeOfTheEncoding() {
    byte[] bytes = "a run of ASCII first....".getBytes(UTF_8);
    CharBuffer out = CharBuffer.allocate(bytes.length);
    int n = EDGES.length;
    for (int combination = 0; combination < n * n * n * n; combination++) {
      for (int i = 0, rest = combination; i < 4; i++, rest /= n) {
        bytes[bytes.length - 1 - i] = (byte) EDGES[rest % n];
      }
      boolean valid =
          !UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes), out.clear(), true).isError();
      assertThat(Utf8.isValid(bytes, 0, bytes.length)).isEqualTo(valid);
    }
  }
}
