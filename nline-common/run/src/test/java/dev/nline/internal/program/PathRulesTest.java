package dev.nline.internal.program;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PathRulesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          /home/author         | .           | /home/author/in/a.txt    | ./in/a.txt
          /home/author/        | data/       | /home/author/in          | data/in
          /home/author         | data        | /home/author             | data
          /home/author         | .           | /home/authors/in         | /home/authors/in
          /home/author         | .           | see /home/author/in      | see /home/author/in
          D:\\lab          | .           | D:\\lab\\in\\a     | ./in/a
          D:\\lab          | .           | D://lab/in            | ./in
          D:                | .           | D: is the drive       | D: is the drive
          hdfs://node:9000  | file:///tmp | hdfs://node:9000/in   | file:///tmp/in
          hdfs://node:900   | file:///tmp | hdfs://node:9000/in   | hdfs://node:9000/in
          """)
  void onlyWholeStepsAtTheStartAreReplaced(
      String old, String replacement, String text, String expected) {
    assertThat(new PathRules(Map.of(old, replacement)).apply(text)).isEqualTo(expected);
  }

  @Test
  void theLongestPathWins() {
    assertThat(new PathRules(Map.of("/a", "x", "/a/b", "y")).apply("/a/b/c")).isEqualTo("y/c");
  }
}
