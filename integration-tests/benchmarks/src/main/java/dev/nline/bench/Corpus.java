package dev.nline.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/** The seeded inputs. */
enum Corpus {
  /** Signed integers of up to nine digits. */
  NUMBERS("parity", "parity"),
  /** Lines of 4 to 19 tab-separated words, Zipf-distributed over 200,000 ranks. */
  WORDS("wordcount", "word count"),
  /** The same, with six words in seven in accented Latin, Greek, Cyrillic, kana, Han or Hangul. */
  WORLD_WORDS("wordcount", "word count, non-ASCII"),
  /** The same lines, of 10 million different words of 11 letters, drawn evenly. */
  DISTINCT_WORDS("wordcount", "word count, 10 million distinct words"),
  /** The words of {@link #WORDS} as sentences: with spaces, a capital, commas and a full stop. */
  PROSE("wordcount", "word count, prose"),
  /** CSV with a header: one of 5,000 names, and a number with two decimals. */
  SCORES("recipes average", "scores"),
  /** FASTQ records of 100 bases. */
  READS("recipes fastq", "reads");

  static final int NAMES = 5000;

  private static final int RANKS = 200_000;

  /** Each script's first letter, and how many letters follow it. */
  private static final int[][] SCRIPTS = {
    {'a', 26}, {0xE0, 23}, {0x3B1, 25}, {0x430, 32}, {0x3041, 83}, {0x4E00, 3000}, {0xAC00, 2000}
  };

  final String job;
  final String title;

  Corpus(String job, String title) {
    this.job = job;
    this.title = title;
  }

  /** Writes whole lines until there are at least so many bytes. */
  void write(OutputStream out, long bytes) throws IOException {
    SplittableRandom random = new SplittableRandom(2027);
    Supplier<String> lines =
        switch (this) {
          case NUMBERS -> () -> random.nextInt(-999_999_999, 1_000_000_000) + "\n";
          case WORDS, WORLD_WORDS -> lines(random, zipfWords(random));
          case DISTINCT_WORDS -> lines(random, () -> spell(random.nextInt(10_000_000)));
          case PROSE -> sentences(random, lines(random, zipfWords(random)));
          case SCORES ->
              () ->
                  name(random.nextInt(NAMES))
                      + ","
                      + BigDecimal.valueOf(random.nextInt(100_000), 2)
                      + "\n";
          case READS ->
              () -> "@read\n" + letters(random, "ACGT") + "\n+\n" + letters(random, "5:?FI") + "\n";
        };
    if (this == SCORES) {
      out.write("name,score\n".getBytes(UTF_8));
    }
    for (long written = 0; written < bytes; ) {
      byte[] line = lines.get().getBytes(UTF_8);
      out.write(line);
      written += line.length;
    }
  }

  private static Supplier<String> lines(SplittableRandom random, Supplier<String> words) {
    return () -> {
      StringBuilder line = new StringBuilder();
      for (int left = random.nextInt(4, 20); left > 0; left--) {
        line.append(words.get()).append(left > 1 ? '\t' : '\n');
      }
      return line.toString();
    };
  }

  static String name(int number) {
    return spell(number + 1).substring(0, 8);
  }

  private static Supplier<String> sentences(SplittableRandom random, Supplier<String> lines) {
    return () -> {
      StringBuilder line = new StringBuilder();
      for (char next : lines.get().toCharArray()) {
        switch (next) {
          case '\t' -> line.append(random.nextInt(8) == 0 ? ", " : " ");
          case '\n' -> line.append(".\n");
          default -> line.append(line.isEmpty() ? Character.toUpperCase(next) : next);
        }
      }
      return line.toString();
    };
  }

  private static String letters(SplittableRandom random, String alphabet) {
    return new String(
        random.ints(100, 0, alphabet.length()).map(alphabet::charAt).toArray(), 0, 100);
  }

  /** The factor is prime to 26, so no two numbers have one spelling. */
  private static String spell(int number) {
    char[] letters = new char[11];
    long digits = number * 367_034_448_707L;
    for (int i = 0; i < letters.length; i++, digits /= 26) {
      letters[i] = (char) ('a' + digits % 26);
    }
    return new String(letters);
  }

  private Supplier<String> zipfWords(SplittableRandom random) {
    String[] words = vocabulary(random);
    double[] cumulative = new double[RANKS];
    Arrays.setAll(cumulative, rank -> 1.0 / (rank + 1));
    Arrays.parallelPrefix(cumulative, Double::sum);
    return () -> {
      int found = Arrays.binarySearch(cumulative, random.nextDouble(cumulative[RANKS - 1]));
      return words[found < 0 ? -found - 1 : found];
    };
  }

  /** As in real text, the frequent words are the shorter ones. */
  private String[] vocabulary(SplittableRandom random) {
    Set<String> words = new LinkedHashSet<>();
    while (words.size() < RANKS) {
      int[] script = SCRIPTS[this == WORLD_WORDS ? random.nextInt(SCRIPTS.length) : 0];
      int letters =
          2 + (31 - Integer.numberOfLeadingZeros(words.size() + 1)) / 3 + random.nextInt(4);
      int length = script[1] > 100 ? letters / 2 : letters;
      words.add(
          new String(random.ints(length, script[0], script[0] + script[1]).toArray(), 0, length));
    }
    return words.toArray(String[]::new);
  }
}
