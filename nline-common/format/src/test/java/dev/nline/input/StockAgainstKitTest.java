package dev.nline.input;

import static dev.nline.input.Formats.lines;
import static dev.nline.input.Formats.numbers;
import static dev.nline.input.Formats.records;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nline.internal.decode.Archives;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.util.List;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.NLineInputFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each fault of Hadoop's own class, beside the kit's answer on the same input. */
class StockAgainstKitTest {
  private final NLineInputFormat stock = new NLineInputFormat();
  private final NLineInputFormat kit = new ExactNLineInputFormat();
  @TempDir java.nio.file.Path folder;

  private Job job(String name, byte[] content, int n, String... settings) throws IOException {
    Job job = Formats.jobFor(Files.write(folder.resolve(name), content), settings);
    NLineInputFormat.setNumLinesPerSplit(job, n);
    return job;
  }

  private Job job(String text, int n, String... settings) throws IOException {
    return job("in.txt", text.getBytes(UTF_8), n, settings);
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void onPlainInputTheyAgree(String end) throws Exception {
    Job job = job("\ufeff" + numbers(100, end) + "no line end", 7);
    assertThat(records(kit, job)).hasSize(15).isEqualTo(records(stock, job));
  }

  @Test
  void aSmallGzipFile() throws Exception {
    Job job = job("in.gz", Archives.GZIP.pack(numbers(19, "\n").getBytes(UTF_8)), 100);
    assertThat(lines(records(stock, job))).hasSizeLessThan(19);
    assertThat(lines(records(kit, job))).hasSize(19);
  }

  @Test
  void aGzipFileOfSeveralSplits() throws Exception {
    Job job = job("in.gz", Archives.GZIP.pack(numbers(200_000, "\n").getBytes(UTF_8)), 100);
    assertThatThrownBy(() -> records(stock, job)).hasMessageContaining("Cannot seek in GzipCodec");
    assertThat(records(kit, job)).hasSize(2000).allMatch(split -> split.size() == 100);
  }

  @Test
  void bzip2OfSeveralBlocks() throws Exception {
    Job job = job("in.bz2", Archives.BZIP2.pack(numbers(100_000, "\n").getBytes(UTF_8)), 1000);
    assertThat(stock.getSplits(job)).hasSizeLessThan(10);
    assertThat(records(kit, job)).hasSize(100).allMatch(split -> split.size() == 1000);
  }

  @Test
  void anEmptyFirstLine() throws Exception {
    Job job = job("\na\nb\nc\n", 1);
    assertThat(lines(records(stock, job))).hasSize(5);
    assertThat(lines(records(kit, job))).containsExactly("", "a", "b", "c");
  }

  @Test
  void aRecordDelimiter() throws Exception {
    Job job = job("a;b;c", 1, InputSettings.DELIMITER, ";");
    assertThat(lines(records(stock, job))).containsExactly("a;b;c");
    assertThat(lines(records(kit, job))).containsExactly("a", "b", "c");
  }

  @Test
  void aLineOverTheLimit() throws Exception {
    Job job = job("1\n000000000002\n3\n", 5, InputSettings.MAX_LINE_BYTES, "8");
    assertThat(lines(records(stock, job))).containsExactly("1", "3");
    assertThatThrownBy(() -> records(kit, job))
        .hasMessageContaining("in.txt:2: a line of more than 8 bytes");
  }

  @Test
  void utf16() throws Exception {
    Job job = job("in.txt", "\ufeff北京\r\n上海\r\n".getBytes(UTF_16LE), 5);
    assertThat(lines(records(stock, job))).doesNotContain("北京");
    assertThat(lines(records(kit, job))).containsExactly("北京", "上海");
  }

  @Test
  void gbk() throws Exception {
    Job job = job("in.txt", "ok\n北京\n".getBytes(Charset.forName("GBK")), 5);
    assertThat(lines(records(stock, job)).get(1)).contains("\ufffd");
    assertThatThrownBy(() -> records(kit, job))
        .hasMessageContainingAll("in.txt:2: not valid UTF-8", InputSettings.ENCODING);
    job.getConfiguration().set(InputSettings.ENCODING, "GBK");
    assertThat(lines(records(kit, job))).containsExactly("ok", "北京");
  }

  @Test
  void aFileThatChangesAfterPlanning() throws Exception {
    Job job = job(numbers(4, "\n"), 2);
    List<InputSplit> stockSplits = stock.getSplits(job);
    List<InputSplit> kitSplits = kit.getSplits(job);
    Files.writeString(folder.resolve("in.txt"), "1000\n2000\n3000\n4000\n");
    assertThat(lines(records(stock, stockSplits, job))).containsExactly("1000", "2000");
    assertThatThrownBy(() -> records(kit, kitSplits, job)).hasMessageContaining("in.txt: changed");
  }

  @Test
  void bracketsInAName() throws Exception {
    Files.writeString(folder.resolve("a1.txt"), "the other file\n");
    Job job = job("a[1].txt", "this file\n".getBytes(UTF_8), 1);
    assertThat(lines(records(stock, job))).containsExactly("the other file");
    assertThat(lines(records(kit, job))).containsExactly("this file");
  }

  @Test
  void aColonInAName() throws Exception {
    Job job = job("12:30.txt", "a\n".getBytes(UTF_8), 1);
    assertThatThrownBy(() -> records(stock, job)).hasMessageContaining("URISyntaxException");
    assertThat(lines(records(kit, job))).containsExactly("a");
  }

  @Test
  void noLinesInASplit() throws Exception {
    Job job = job("a\nb\n", 0);
    assertThat(stock.getSplits(job)).hasSize(1);
    assertThatThrownBy(() -> kit.getSplits(job)).hasMessageContaining("at least 1");
  }
}
