package dev.nline.internal.csv;

import dev.nline.input.ExactNLineInputFormat;
import dev.nline.input.Formats;
import dev.nline.input.InputSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;

/** Writes one CSV file, and reads it through the input format. */
abstract class CsvFixture {
  @TempDir Path folder;

  /** In the rows, a slash stands for a line end, and a tilde for a tab. */
  void write(String rows) throws IOException {
    Files.writeString(folder.resolve("in"), rows.replace('/', '\n').replace('~', '\t'));
  }

  /** Returns so many rows, where {@code %d} stands for the row's number. */
  static String repeat(String row, int times) {
    return IntStream.rangeClosed(1, times)
        .mapToObj(number -> row.replace("%d", String.valueOf(number)) + "/")
        .collect(Collectors.joining());
  }

  /** Returns what mappers get. The settings are pairs of a name and a value. */
  List<String> read(String... settings) throws Exception {
    List<String> all =
        new ArrayList<>(List.of(InputSettings.CSV, "true", InputSettings.LINES_PER_SPLIT, "3"));
    all.addAll(List.of(settings));
    return Formats.lines(
        Formats.records(
            new ExactNLineInputFormat(),
            Formats.jobFor(folder.resolve("in"), all.toArray(String[]::new))));
  }
}
