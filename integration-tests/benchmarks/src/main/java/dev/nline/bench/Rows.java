package dev.nline.bench;

import static java.util.Objects.requireNonNullElse;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.util.SplittableRandom;
import java.util.regex.Pattern;

/**
 * A result of any size, boiled down. The order of its rows does not count.
 *
 * @param count how many rows it has
 * @param total the sum of the numbers at their ends, where a row with none counts as 1
 * @param keys the sum of the hashes of their keys
 * @param checksum the sum of each value times a hash of its key
 */
record Rows(long count, long total, long keys, long checksum) {
  private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?");

  static Rows in(java.nio.file.Path folder) throws IOException {
    long count = 0;
    long total = 0;
    long keys = 0;
    long checksum = 0;
    for (File part :
        requireNonNullElse(
            folder.toFile().listFiles((parent, name) -> name.startsWith("part-")), new File[0])) {
      try (BufferedReader in = Files.newBufferedReader(part.toPath())) {
        for (String row; (row = in.readLine()) != null; count++) {
          int tab = row.lastIndexOf('\t');
          boolean hasValue =
              tab >= 0 && NUMBER.matcher(row).region(tab + 1, row.length()).matches();
          long value = hasValue ? millionths(row.substring(tab + 1)) : 1;
          total += value;
          long key = hash(hasValue ? row.substring(0, tab) : row);
          keys += key;
          checksum += value * key;
        }
      }
    }
    return new Rows(count, total, keys, checksum);
  }

  Rows times(int factor) {
    return new Rows(count, factor * total, keys, factor * checksum);
  }

  /** Peers print means to other numbers of digits. */
  private static long millionths(String number) {
    return new BigDecimal(number).setScale(6, RoundingMode.HALF_EVEN).unscaledValue().longValue();
  }

  private static long hash(String key) {
    return new SplittableRandom(
                key.chars().asLongStream().reduce(0, (hash, c) -> hash * 1_000_003 + c))
            .nextLong()
        | 1;
  }
}
