package dev.nline.internal.resume;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nline.input.Formats;
import dev.nline.internal.files.RunException;
import dev.nline.internal.files.Scratch;
import dev.nline.internal.files.Storage;
import dev.nline.internal.output.LostTask;
import dev.nline.internal.plan.FileKind;
import dev.nline.internal.plan.Planner;
import dev.nline.internal.split.Plan;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SplitLogTest {
  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '|',
      value = {
        "=cmd\t1, '=cmd\\t1",
        "+1, '+1",
        "-a, '-a",
        "@a, '@a",
        "\"a, '\"a",
        "2024-01, '2024-01",
        "1a=b, 1a=b"
      })
  void theCellsStayTextInASpreadsheet(String text, String cell, @TempDir Path folder)
      throws IOException {
    File file = Files.writeString(folder.resolve(text), "a\n").toFile();
    Configuration conf = new Configuration();
    Planner planner =
        new Planner(
            conf, Scratch.under(Storage.local(folder.toFile()), conf), FileKind.Plain.INSTANCE);
    Plan plan =
        Plan.of(planner.plan(List.of(Formats.inputFile(file, 1024)), Optional.empty(), false));
    LostTask failed = new LostTask(true, 0, new RunException(text), 2, 1500);
    ByteArrayOutputStream log = new ByteArrayOutputStream();

    SplitLog.write(log, plan, Map.of(), Map.of(0, failed));

    assertThat(log.toString(UTF_8))
        .endsWith("\n" + cell + "\t1\t1\tfailed\t2\t1.500\t" + cell + "\n");
  }
}
