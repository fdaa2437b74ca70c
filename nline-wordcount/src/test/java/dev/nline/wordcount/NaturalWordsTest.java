package dev.nline.wordcount;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nline.text.Span;
import dev.nline.text.WordSink;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class NaturalWordsTest {
  private static final List<String> PARTS =
      List.of(
          " ", " ", "\t", "\r", "a", "B", "3", ".", ",", "'", "_", ":", "\u00a0", "\u202f",
          "\u3000", "\u0301", "\u00ad", "\u200d", "\ufeff", "\uff9e", "\u0e31", "\u0e01", "我们", "カ",
          "א", "\"", "😀", "🇩");

  private final NaturalWords natural = new NaturalWords(false);

  @Test
  void thePiecesOfALineGiveTheWordsOfTheWholeLine() throws Exception {
    Random random = new Random(26);
    for (int i = 0; i < 30_000; i++) {
      String line =
          random
              .ints(random.nextInt(8), 0, PARTS.size())
              .mapToObj(PARTS::get)
              .collect(Collectors.joining());
      List<String> whole = new ArrayList<>();
      List<String> inPieces = new ArrayList<>();

      natural.cut(Span.of(line), into(whole));
      NaturalWords.cutAtSpaces(
          Span.of(line),
          (bytes, start, end) -> natural.cut(Span.of(bytes, start, end), into(inPieces)));

      assertThat(inPieces).as("%s", line).isEqualTo(whole);
    }
  }

  private static WordSink into(List<String> words) {
    return (bytes, start, end) -> words.add(new String(bytes, start, end - start, UTF_8));
  }
}
