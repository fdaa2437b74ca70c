package dev.nline.input;

import static dev.nline.input.Formats.lines;
import static dev.nline.input.Formats.records;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What Spark and Hive do with a format's splits. */
class OtherEnginesTest {
  @TempDir java.nio.file.Path folder;

  private Job job(byte[] content, String... settings) throws IOException {
    return Formats.jobFor(Files.write(folder.resolve("in"), content), settings);
  }

  private FileSplit range(long start, long length) {
    return new FileSplit(new Path(folder.resolve("in").toUri()), start, length, null);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a", "\na\n"})
  void noSplitLooksEmpty(String text) throws Exception {
    for (InputSplit split : new ExactNLineInputFormat().getSplits(job(text.getBytes(UTF_8)))) {
      assertThat(split.getLength()).isPositive();
    }
  }

  @Test
  void aPlainSplitIsReadWithTheSettings() throws Exception {
    Job job =
        job(
            "head|a| |b|c".getBytes(UTF_8),
            InputSettings.DELIMITER,
            "|",
            InputSettings.SKIP_LINES,
            "1",
            InputSettings.BLANK_LINES,
            "skip");

    assertThat(records(new ExactNLineInputFormat(), List.of(range(0, 9), range(9, 3)), job))
        .containsExactly(List.of("5:a", "9:b"), List.of("11:c"));
  }

  @Test
  void aPlainSplitOfAFileThatMustBeDecodedIsWholeOrRefused() throws Exception {
    Job job = job("\ufeffa\nb\n".getBytes(UTF_16LE));

    assertThat(lines(records(new ExactNLineInputFormat(), List.of(range(0, 10)), job)))
        .containsExactly("a", "b");
    assertThatThrownBy(() -> records(new ExactNLineInputFormat(), List.of(range(0, 4)), job))
        .hasMessageContaining("only whole");
  }

  @Test
  void theOldApiReadsAPlainSplitWithTheSettingsToo() throws Exception {
    JobConf conf =
        new JobConf(
            job("head\na\n".getBytes(UTF_8), InputSettings.SKIP_LINES, "1").getConfiguration());
    Text line = new Text();
    try (var reader =
        new dev.nline.mapred.ExactNLineInputFormat()
            .getRecordReader(
                new org.apache.hadoop.mapred.FileSplit(range(0, 7)), conf, Reporter.NULL)) {
      assertThat(reader.next(new LongWritable(), line)).isTrue();
    }
    assertThat(line).hasToString("a");
  }
}
