package dev.nline.input;

import static dev.nline.input.Formats.lines;
import static dev.nline.input.Formats.numbers;
import static dev.nline.input.Formats.records;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nline.internal.decode.Archives;
import dev.nline.internal.files.InputFile;
import dev.nline.internal.files.Scratch;
import dev.nline.internal.plan.FileKind;
import dev.nline.internal.plan.Planner;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.NLineInputFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExactNLineInputFormatTest {
  private final NLineInputFormat format = new ExactNLineInputFormat();
  @TempDir java.nio.file.Path folder;

  private Job job(String text, String... settings) throws IOException {
    return Formats.jobFor(Files.writeString(folder.resolve("in.txt"), text), settings);
  }

  @Test
  void givesOneLineASplitUnlessToldOtherwise() throws Exception {
    assertThat(records(format, job("a\nbb\n"))).containsExactly(List.of("0:a"), List.of("2:bb"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"1\n2\n3\n4\n", "1234567\n", "1\n23\n456"})
  void noticesAnEditThatKeepsLengthAndTime(String edited) throws Exception {
    Job job = job("111\n222\n", InputSettings.LINES_PER_SPLIT, "2");
    List<InputSplit> splits = format.getSplits(job);
    java.nio.file.Path file = folder.resolve("in.txt");
    FileTime planned = Files.getLastModifiedTime(file);
    Files.setLastModifiedTime(Files.writeString(file, edited), planned);
    assertThatThrownBy(() -> records(format, splits, job)).hasMessageContaining("changed");
  }

  @Test
  void readsAFileThatWasEditedAfterHadoopWroteIt() throws Exception {
    try (LocalFileSystem checksummed = new LocalFileSystem()) {
      checksummed.initialize(URI.create("file:///"), new Configuration());
      try (OutputStream out = checksummed.create(new Path(folder.resolve("in.txt").toUri()))) {
        out.write("before\n".getBytes(UTF_8));
      }
    }
    assertThat(folder.resolve(".in.txt.crc")).exists();
    assertThat(lines(records(format, job("after!\n")))).containsExactly("after!");
  }

  @Test
  void setsBadLinesAsideEvenWithNoOutputFolder() throws Exception {
    Job job = job("", InputSettings.BAD_LINES, "skip");
    Files.write(folder.resolve("in.txt"), "a\né\nb\n".getBytes(ISO_8859_1));
    assertThat(lines(records(format, job))).containsExactly("a", "b");
  }

  @Test
  void namesALongLineByItsNumberWhicheverRangeItIsIn() throws Exception {
    File file =
        Files.writeString(folder.resolve("f"), numbers(500, "\n") + "x".repeat(9000)).toFile();
    Configuration conf = new Configuration(false);
    conf.setInt(InputSettings.MAX_LINE_BYTES, 5000);
    Planner planner = new Planner(conf, new Scratch(new Path("unused")), FileKind.Plain.INSTANCE);
    InputFile input = Formats.inputFile(file, 100);
    assertThatThrownBy(() -> planner.plan(List.of(input), Optional.empty(), false))
        .hasMessageContainingAll(
            "f:501: a line of more than 5,000 bytes: \"xxx", InputSettings.MAX_LINE_BYTES);
  }

  @Test
  void namesTheLeastNThatFits() throws Exception {
    Job job = job(numbers(100, "\n"), MRJobConfig.JOB_MAX_MAP, "7");
    assertThatThrownBy(() -> format.getSplits(job))
        .hasMessageContaining(InputSettings.LINES_PER_SPLIT + "=15 or more");
    NLineInputFormat.setNumLinesPerSplit(job, 15);
    assertThat(format.getSplits(job)).hasSize(7);
  }

  @Test
  void keepsWithinHadoopsLimitOnSplitMetadata() throws Exception {
    Job job = job(numbers(100, "\n"), MRJobConfig.SPLIT_METAINFO_MAXSIZE, "500");
    assertThatThrownBy(() -> format.getSplits(job))
        .hasMessageContaining(MRJobConfig.SPLIT_METAINFO_MAXSIZE);
  }

  @Test
  void decodesIntoAPrivateFolderWithinTheJobsOwn() throws Exception {
    java.nio.file.Path jobFolder = Files.createDirectory(folder.resolve("job"));
    java.nio.file.Path file =
        Files.write(folder.resolve("in.gz"), Archives.GZIP.pack("a\nb\n".getBytes(UTF_8)));
    List<InputSplit> splits =
        format.getSplits(Formats.jobFor(file, MRJobConfig.MAPREDUCE_JOB_DIR, jobFolder.toString()));

    assertThat(((FileSplit) splits.get(1)).getPath().getName()).isEqualTo("in.gz");
    File[] scratch = jobFolder.toFile().listFiles();
    assertThat(scratch).hasSize(1);
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(scratch[0].toPath())))
        .isEqualTo("rwx------");
    assertThat(scratch[0].list()).as("one copy serves all splits").hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        InputSettings.LINES_PER_SPLIT, InputSettings.SKIP_LINES, InputSettings.BLANK_LINES,
        InputSettings.BAD_LINES, InputSettings.NUMBERING, InputSettings.ENCODING
      })
  void namesASettingThatIsWrong(String key) throws Exception {
    Job job = job("a\n", key, "nonsense");
    assertThatThrownBy(() -> format.getSplits(job)).hasMessageContainingAll(key, "nonsense");
  }
}
