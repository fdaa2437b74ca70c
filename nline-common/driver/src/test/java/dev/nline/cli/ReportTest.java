package dev.nline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class ReportTest extends CommandFixture {
  @Test
  void drawsEachSplitTaskAndReducer() throws IOException {
    write("in", "a\nb\nc\nd\ne\n");
    assertThat(run("@in @out -n 2 --reducers 2 --report @r.html")).isZero();
    assertThat(read("r.html"))
        .contains(
            "split 0: 2 lines, 4 bytes",
            "split 2: 1 line, 2 bytes",
            "<td>reducer 1<td>",
            "map input records")
        .containsPattern("<title>split 2: \\d+ ms")
        .doesNotContain("<script", "http", "NaN");
  }

  @Test
  void replacesAnEarlierReportButNoOtherFile() throws IOException {
    write("in", "a\n");
    write("mine.html", "<html>");
    assertThat(run("@in --plan --report @r.html")).isZero();
    assertThat(run("@in --plan --report @r.html")).isZero();
    assertThat(run("@in @out --report @mine.html")).isOne();
    assertThat(run("@in @out --report @in")).isOne();
    assertThat(read("mine.html") + read("in")).isEqualTo("<html>a\n");
    assertThat(folder.resolve("out")).doesNotExist();
  }
}
