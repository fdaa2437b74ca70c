package dev.nline.internal.words;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nline.text.Span;
import dev.nline.text.Texts;
import java.text.Normalizer;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class NfcTest {
  @Provide
  Arbitrary<String> accentedWords() {
    return Texts.joinedFrom(
        40,
        "a",
        "\u1ec7",
        "\u0301",
        "\u0323",
        "\u0344",
        "\u0f73",
        "\u034f",
        "\u0b47\u0b3e",
        "\u0302\u0323\u0301\u0334".repeat(10));
  }

  @Property(seed = "6", tries = 300)
  void agreesWithTheJdk(@ForAll("accentedWords") String word) {
    assertThat(nfc(word)).isEqualTo(Normalizer.normalize(word, Normalizer.Form.NFC));
  }

  @Test
  void agreesWithTheJdkOnLongRunsOfAnyMarks() {
    int[] marks =
        IntStream.rangeClosed(0, Character.MAX_CODE_POINT)
            .filter(
                c ->
                    Character.getType(c) == Character.NON_SPACING_MARK
                        || Character.getType(c) == Character.COMBINING_SPACING_MARK)
            .toArray();
    StringBuilder word = new StringBuilder("e");
    new Random(7).ints(50_000, 0, marks.length).forEach(i -> word.appendCodePoint(marks[i]));

    assertThat(nfc(word.toString())).isEqualTo(Normalizer.normalize(word, Normalizer.Form.NFC));
  }

  @Test
  void ordersAMegabyteOfAccentsOnOneLetter() {
    int each = 250_000;

    assertThat(nfc("a" + "\u0301".repeat(each) + "\u0323".repeat(each)))
        .isEqualTo("\u1ea1" + "\u0323".repeat(each - 1) + "\u0301".repeat(each));
  }

  private static String nfc(String word) {
    Span span = Texts.among("\u0301", word);
    byte[] composed = Nfc.of(span.bytes(), span.start(), span.end());
    return composed == null ? word : new String(composed, UTF_8);
  }
}
