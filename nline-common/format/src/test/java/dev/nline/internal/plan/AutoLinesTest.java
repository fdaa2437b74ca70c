package dev.nline.internal.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nline.internal.files.BlockMap;
import dev.nline.internal.files.InputFile;
import dev.nline.internal.split.PlannedFile;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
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
    InputFile input =
        new InputFile("f", "file:/f", mebibytes * MIB, mebibytes * MIB, 0, 128 * MIB, false);
    PlannedFile file =
        new PlannedFile(
            input, input.length(), input.length() / 10, BlockMap.of(input, new Configuration()));
    assertThat(file.splits(AutoLines.choose(List.of(file), 128 * MIB, cores).linesPerSplit()))
        .isEqualTo(splits);
  }
}
