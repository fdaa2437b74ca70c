package dev.nline.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class WordCutterTest {
  private static final Pattern WHITE_SPACE = Pattern.compile("\\p{IsWhite_Space}");

  @Provide
  Arbitrary<String> lines() {
    return Texts.joinedFrom(
        120, "a", "word", "é", "北", "あ", "😀", "§", "—", ",", ",,", " ", "\t", "\u000b", "\0",
        "\u001c", "\u0085", "\u00a0", "\u1680", "\u2003", "\u200b", "\u2028", "\u205f", "\u3000",
        "\u3001", "\n");
  }

  @Property(seed = "1")
  void cutsAsARegularExpressionDoes(@ForAll("lines") String line) throws Exception {
    assertThat(cut(WordCutter.atWhiteSpace(), line)).isEqualTo(split(WHITE_SPACE, line));
  }

  @Property(seed = "2", tries = 300)
  void cutsAtASeparatorAsARegularExpressionDoes(@ForAll("lines") String line) throws Exception {
    for (String separator : List.of(",", ",,", "\t", "北", "a,")) {
      Pattern breaks = Pattern.compile(Pattern.quote(separator) + "|[\r\n]");
      assertThat(cut(WordCutter.at(separator), line)).isEqualTo(split(breaks, line));
    }
  }

  @Test
  void agreesWithUnicodeOnEveryCharacter() throws Exception {
    for (int c = 0; c <= Character.MAX_VALUE; c++) {
      String line = "a" + (Character.isSurrogate((char) c) ? "" : Character.toString(c)) + "b";
      assertThat(cut(WordCutter.atWhiteSpace(), line)).isEqualTo(split(WHITE_SPACE, line));
    }
  }

  private static List<String> split(Pattern breaks, String line) {
    return breaks.splitAsStream(line).filter(word -> !word.isEmpty()).toList();
  }

  private static List<String> cut(WordCutter cutter, String line) throws Exception {
    List<String> words = new ArrayList<>();
    cutter.cut(
        Texts.among(",x ,", line),
        (bytes, start, end) -> words.add(new String(bytes, start, end - start, UTF_8)));
    return words;
  }
}
