package dev.nline.input;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AutoLinesTest {
  private static final long MIB = 1 << 20;

  @ParameterizedTest(name = "{0} MiB on {1} cores: {2} splits")
  @CsvSource({
    "1, 8, 1",
    "9, 8, 2",
    "100, 8, 8",
    "1100, 8, 8",
    "2000, 8, 16",
    "100, 0, 1",
    "1280, 0, 10"
  })
  void fillsTheCoresOrTheBlocks(long mebibytes, int cores, long splits) throws IOException {
    InputFile input = new InputFile("f", new Path("file:/f"), mebibytes * MIB, 0, 128 * MIB);
    PlannedFile file =
        new PlannedFile(
            input, input.length(), input.length() / 10, BlockMap.of(input, new Configuration()));
    assertThat(file.splits(AutoLines.choose(List.of(file), 128 * MIB, cores).linesPerSplit()))
        .isEqualTo(splits);
  }
}
