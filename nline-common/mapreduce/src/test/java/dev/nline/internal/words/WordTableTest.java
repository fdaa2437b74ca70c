package dev.nline.internal.words;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.nline.text.Span;
import dev.nline.text.Texts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WordTableTest {
  private final Map<String, Long> totals = new HashMap<>();
  private int reports;

  @ParameterizedTest
  @ValueSource(ints = {1, 100_000, 100_000_000})
  void countsAsAMapDoesInAnyMemory(int maxBytes) throws Exception {
    WordTable table = table(maxBytes);
    Map<String, Long> expected = new HashMap<>();
    Random random = new Random(3);
    for (int i = 0; i < 100_000; i++) {
      String word = Integer.toString(random.nextInt(3000), 36) + "\0".repeat(random.nextInt(40));
      expected.merge(word, 1L, Long::sum);
      add(table, word);
    }
    table.flush();
    assertThat(totals).isEqualTo(expected);
  }

  @Test
  void reportsEachWordOnceWhileThereIsRoom() throws Exception {
    WordTable table = table(1 << 24);
    for (int i = 0; i < 30_000; i++) {
      add(table, "word".repeat(i % 10) + (i % 10_000));
    }
    assertThat(reports).isZero();
    table.flush();
    assertThat(reports).isEqualTo(10_000);
  }

  @Test
  void losesNoCountWhenItChoosesItsFrequentWordsAnew() throws Exception {
    WordTable table = table(1 << 26);
    for (int i = 0; i < 3_000_000; i++) {
      add(table, Integer.toString(i % 300_000));
    }
    table.flush();
    assertThat(totals).hasSize(300_000);
    assertThat(Set.copyOf(totals.values())).containsExactly(10L);
  }

  @Test
  void emptiesItselfWhenFull() throws Exception {
    WordTable table = table(1 << 16);
    for (int i = 0; i < 200_000; i++) {
      add(table, "w" + i);
    }
    assertThat(reports).isGreaterThan(180_000);
  }

  @Test
  void passesAHugeWordStraightOn() throws Exception {
    add(table(1 << 24), "x".repeat(1 << 20));
    assertThat(totals).containsOnly(entry("x".repeat(1 << 20), 1L));
  }

  /** A table reports shard by shard, so the same order would mean the same hashes. */
  @ParameterizedTest
  @ValueSource(strings = {"", "a prefix that makes them long"})
  void placesWordsDifferentlyEachTimeSoThatNoneCanBeCraftedToCollide(String prefix)
      throws Exception {
    assertThat(order(prefix)).isNotEqualTo(order(prefix)).hasSameElementsAs(order(prefix));
  }

  private static List<String> order(String prefix) throws Exception {
    List<String> order = new ArrayList<>();
    WordTable table =
        new WordTable(
            1 << 24, (b, start, end, n) -> order.add(new String(b, start, end - start, UTF_8)));
    for (int i = 0; i < 100; i++) {
      add(table, prefix + i);
    }
    table.flush();
    return order;
  }

  private WordTable table(long maxBytes) {
    return new WordTable(
        maxBytes,
        (bytes, start, end, count) -> {
          reports++;
          totals.merge(new String(bytes, start, end - start, UTF_8), count, Long::sum);
        });
  }

  private static void add(WordTable table, String word) throws Exception {
    Span span = Texts.among("noise", word);
    table.accept(span.bytes(), span.start(), span.end());
  }
}
