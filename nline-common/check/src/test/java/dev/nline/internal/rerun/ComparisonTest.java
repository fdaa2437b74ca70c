package dev.nline.internal.rerun;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nline.internal.disk.LocalFiles;
import dev.nline.internal.files.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ComparisonTest {
  @TempDir java.nio.file.Path folder;

  private Precision precision = new Precision(1e-9, false);

  private Optional<Comparison.Difference> compare(List<String> one, List<String> other)
      throws IOException {
    Configuration conf = new Configuration();
    LocalFiles.configure(conf);
    return new Comparison(conf, folder.toFile(), precision)
        .of(result("first", one), result("second", other));
  }

  private Path result(String name, List<String> rows) throws IOException {
    Files.write(Files.createDirectories(folder.resolve(name)).resolve("part-r-00000"), rows);
    return Storage.local(folder.resolve(name).toFile());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "a 1/b 2 | b 2/a 1 | same",
        "a 0.30000000000000004 | a 0.3 | same",
        "a 2.7E-17 | a -0.0 | same",
        "a 1.0E10 | a 9.999999999999998E9 | same",
        "1.0000000000001 5.0/1.0 7.0 | 1.0 5.0/1.0000000000001 7.0 | same",
        "a 1.00000001 | a 1.0 | differs",
        "a 10000000001 | a 10000000000 | differs",
        "a -1 | a 1 | differs",
        "10.0.0.1 | 10.0.0.2 | differs",
        "a 1/a 1 | a 1 | differs",
        "a 1/b 2 | a 2/b 1 | differs",
        "a x:1;y:2.5 | a y:2.5;x:1 | order",
        "a\t1-2 | a\t2-1 | order",
        "k\ta:b:c | k\tc:b:a | order",
        "k\tfiles: a.txt, b.txt, c.txt | k\tfiles: b.txt, c.txt, a.txt | order",
        "k\td1:1,5,9;d2:3 | k\td2:3;d1:9,5,1 | order",
        "k\tNew York:3,Paris:5/j\tRome:1 | k\tParis:5,New York:3/j\tRome:1 | order",
        "k\t[a=0.30000000000000004, b=1, c=2] | k\t[b=1, c=2, a=0.3] | order",
        "k\t2.5,10 | k\t10,2.5 | differs",
        "ann,bo | bo,ann | differs",
        "k\t2.5\t10 | k\t10\t2.5 | differs",
        "k\tann,10/j\tbo,7 | k\t10,ann/j\tbo,7 | differs",
        "k\t2.5\t10/j\t3 | k\t10\t2.5/j\t3 | order",
        "k\t2.5,10/j\t3 | k\t10,2.5/j\t3 | order",
        "k\t2\ta b/j\t1\tc | k\t2\tb a/j\t1\tc | order",
        "k\topen=2.5 close=10 | k\topen=10 close=2.5 | differs",
        "k\t{first: ann, last: bo} | k\t{first: bo, last: ann} | differs",
        "k\tann=1 bo=2 | k\tbo=1 ann=2 | differs",
        "a\tb | b\ta | differs",
        "k\t2020-01-02 | k\t2020-02-01 | differs",
        "k\t10:05 | k\t05:10 | differs",
        "k\t10:05;05:10 | k\t05:10;10:05 | order",
        "k\topen 27 close 13 | k\topen 13 close 27 | differs",
        "k\t3 stars, 5 stars, 4 stars | k\t5 stars, 4 stars, 3 stars | order",
        "k\tx 1 y 2; x 3 y 4 | k\tx 3 y 4; x 1 y 2 | order"
      })
  void rowsAreComparedInAnyOrderAndToNineDigits(String one, String other, String expected)
      throws IOException {
    assertThat(
            compare(List.of(one.split("/")), List.of(other.split("/")))
                .map(rows -> rows.isOnlyInOrder() ? "order" : "differs")
                .orElse("same"))
        .isEqualTo(expected);
  }

  @Test
  void aJobThatRoundsMayDifferByOneInItsLastDigit() throws IOException {
    precision = new Precision(1e-9, true);

    assertThat(compare(List.of("a 69.3"), List.of("a 69.31"))).isEmpty();
    assertThat(compare(List.of("a 69.3"), List.of("a 69.32"))).isPresent();
    assertThat(compare(List.of("a 1.0E7"), List.of("a 1.1E7"))).isPresent();
  }

  @Test
  void oneWrongRowIsFoundAmongManyThatDifferInTheirLastDigit() throws IOException {
    Random random = new Random(7);
    List<String> one = new ArrayList<>();
    List<String> other = new ArrayList<>();
    for (int i = 0; i < 5000; i++) {
      double number = i % 2 == 0 ? 0.5 : random.nextDouble();
      one.add("key" + i % 3 + "\t" + number);
      other.add(
          "key"
              + i % 3
              + "\t"
              + (random.nextBoolean() ? Math.nextUp(number) : Math.nextDown(number)));
    }
    Collections.shuffle(other, random);
    assertThat(compare(one, other)).isEmpty();

    one.add("pear\t35");
    other.add("pear\t36");
    assertThat(compare(one, other))
        .contains(new Comparison.Difference(false, "pear\t35", "pear\t36"));
  }

  @Test
  void aRowThatIsOnlyRepeatedLessOftenIsNotCalledMissing() throws IOException {
    assertThat(compare(List.of("title", "title", "a"), List.of("title", "a")).orElseThrow().other())
        .contains("less often");
  }
}
