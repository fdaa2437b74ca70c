package dev.nline.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nline.input.InputSettings;
import dev.nline.internal.decode.Archives;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine.Option;

class DriverTest extends CommandFixture {
  @Test
  void runsTheJobAndSumsItUp() throws IOException {
    write("in", "a\nb\n\u001b[2J\n");
    assertThat(run("@in @deep/out -n 2")).isZero();
    assertThat(read("deep/out/part-r-00000")).isEqualTo("1\ta\n2\tb\n3\t\u001b[2J\n");
    assertThat(err)
        .contains(
            "3 lines in in (9 bytes)", "2 splits with N = 2", "deep/out: 3 rows", "3  \\x1b[2J");
    assertThat(out).isEmpty();
  }

  @Test
  void drawsABarOnATerminalAndWipesIt() throws IOException {
    write("in", "a\nb\n");
    onTerminal = true;
    assertThat(run("@in @out -n 1")).isZero();
    assertThat(err)
        .containsPattern("\r(\\[[= ]{20}] 2 splits, \\d+%|counting lines)")
        .contains(" \recho: done");
  }

  @Test
  void printsThePlanAndWritesNothing() throws IOException {
    write("in", "head\na\nb\nc");
    assertThat(run("@in -n 2 --skip-lines 1 --plan --records")).isZero();
    assertThat(out)
        .isEqualTo(
            """
            split  first_line  lines  offset  bytes  hosts  file
                0           2      2       5      4  -      in
                   (5,a)
                   (7,b)
                1           4      1       9      1  -      in
                   (9,c)
            """);
    assertThat(folder.toFile().list()).containsExactly("in");
  }

  @Test
  void letsHadoopsOptionsStandAnywhereAndBeatTheJobsOwn() throws IOException {
    write("in", "a\u0001b\u0001c");
    write(
        "my.xml",
        "<configuration><property><name>mapreduce.job.reduces</name><value>2</value></property></configuration>");
    assertThat(
            run(
                "@in -conf @my.xml @out -D "
                    + InputSettings.LINES_PER_SPLIT
                    + "=1 -D"
                    + InputSettings.DELIMITER
                    + "=\u0001"))
        .isZero();
    assertThat(err).contains("3 splits");
    assertThat(read("out/part-r-00001")).isEqualTo("2\tb\n");
  }

  @ParameterizedTest
  @CsvSource({"per-file, 1", "continuous, 3"})
  void numbersSeveralFiles(String numbering, int position) throws IOException {
    write("in/a", "x\n\ny\n");
    write("in/b", "z\n");
    assertThat(run("@in @out -n 1 --blank-lines skip --numbering " + numbering)).isZero();
    assertThat(read("out/part-r-00000")).contains(position + "\tz\n");
  }

  @ParameterizedTest
  @CsvSource({
    "@in, OUTPUT",
    "@in @out -n 0, --lines-per-split",
    "@in @out -n x, --lines-per-split",
    "@in @out --reducers 0, --reducers",
    "@in @out -D mapreduce.job.reduces=0, --reducers",
    "@in @out --records, --plan",
    "@in @out --reducers 50000, 'at most 10,000'",
    "@in @out --jobs 0, --jobs",
    "@in @out --retries -1, --retries",
    "@in @out --resume, no reducers",
    "- - @out, only once",
    "@in @out --encoding Klingon, Klingon",
    "@in @out --skip-lines -1, --skip-lines",
    "@in @out --blank-lines maybe, count or skip",
    "@in @out --frobnicate, --frobnicate"
  })
  void exitsWithTwoOnWrongUsage(String words, String complaint) {
    assertThat(run(words)).isEqualTo(2);
    assertThat(err).contains(complaint);
  }

  @Test
  void givesHelpAndVersion() {
    assertThat(run("--help")).isZero();
    assertThat(out).contains("Usage: echo", "--lines-per-split");
    assertThat(run("--version")).isZero();
    assertThat(out).matches("echo \\(nline [\\d.]+, Hadoop [\\d.]+\\)\n");
  }

  @Test
  void refusesASettingsFileThatIsMissing() {
    assertThat(run("-conf @typo.xml @in @out")).isOne();
    assertThat(err).contains("typo.xml: no such file");
  }

  @Test
  void namesTheFirstBadLineAndLeavesNothing() throws IOException {
    // Hadoop starts with the largest split, so the later fault is met first.
    write("in", "a\nb\nbad\nc\n" + "long".repeat(50) + "\nbad\n");
    assertThat(run("@in @new/out -n 2")).isOne();
    assertThat(err).startsWith("echo: in:3: no good: \"bad\"").contains("--bad-lines skip");
    assertThat(folder.toFile().list()).containsExactly("in");
  }

  @Test
  void namesTheUsersFileNotItsDecodedCopy() throws IOException {
    Files.write(folder.resolve("in.gz"), Archives.GZIP.pack("bad\n".getBytes(UTF_8)));
    assertThat(run("@in.gz @out")).isOne();
    assertThat(err).contains("in.gz:1: no good", "--skip-lines 1");
  }

  @Test
  void refusesACutOffArchive() throws IOException {
    Files.write(folder.resolve("in.gz"), Arrays.copyOf(Archives.GZIP.pack(new byte[900_000]), 500));
    assertThat(run("@in.gz @out --encoding UTF-8")).isOne();
    assertThat(err).contains("in.gz: damaged, cut off");
  }

  @Test
  void doesNotTakeCompressedDataForBadLines() throws IOException {
    Files.write(
        folder.resolve("in.gz"), Archives.GZIP.pack(Archives.GZIP.pack("a\n".getBytes(UTF_8))));

    assertThat(run("@in.gz @out --bad-lines skip")).isOne();

    assertThat(err).contains("in.gz:1: gz data, not text", "Unpack it");
  }

  @Test
  void neverAdvisesTheEncodingThatHasJustFailed() throws IOException {
    Files.write(folder.resolve("in"), new byte[] {'a', '\n', (byte) 0xFF, '\n'});

    assertThat(run("@in @out --encoding GBK")).isOne();

    assertThat(err)
        .contains("in:2: not valid GBK", "--bad-lines skip")
        .doesNotContain("--encoding GBK");
  }

  @Test
  void aJobsOwnOptionWinsOverACommonOne() throws IOException {
    write("in", "a,b\n");
    class Own extends EchoJob {
      @Option(names = "--delimiter")
      String delimiter;

      Own() {
        super(job -> {});
      }
    }
    Own job = new Own();

    assertThat(run("@in @out --delimiter ,", job, OutputStream.nullOutputStream())).isZero();

    assertThat(job.delimiter + parts("out")).isEqualTo(",1\ta,b\n");
  }

  @Test
  void setsBadLinesAsideInTheirPositions() throws IOException {
    Files.write(folder.resolve("in"), "a\nbad\né\nb\n".getBytes(ISO_8859_1));
    assertThat(run("@in @out --bad-lines skip")).isZero();
    assertThat(read("out/part-r-00000")).isEqualTo("1\ta\n4\tb\n");
    assertThat(read("out/_rejected/split-00000"))
        .isEqualTo("in:2: no good: \"bad\"\nin:3: not valid UTF-8: \"\ufffd\"\n");
    assertThat(err).contains("2 bad lines rejected");
  }

  @ParameterizedTest
  @CsvSource({"bug, IllegalStateException: a bug in the mapper", "full, the disk is full"})
  void putsAnyFailureInPlainWords(String line, String words) throws IOException {
    write("in", line);
    assertThat(run("@in @out")).isOne();
    assertThat(err).contains(words);
  }

  @Test
  void hintsAtALargerNForManyTinyTasks() throws IOException {
    write("in", "abc\n".repeat(100));
    assertThat(run("@in @out -n 1")).isZero();
    assertThat(err).contains("hint: -n 1 makes 100 tasks of about 4 bytes each");
    assertThat(run("@in -n 2 --plan")).isZero();
    assertThat(err).doesNotContain("hint");
  }

  @Test
  void refusesTooManySplits() throws IOException {
    write("in", "a\n".repeat(190_000));
    assertThat(run("@in @out -n 1")).isOne();
    assertThat(err).contains("too many splits: 190,000", "--lines-per-split 2 or more");
  }
}
