package dev.nline.internal.plan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nline.input.BadLines;
import dev.nline.input.Cells;
import dev.nline.input.Formats;
import dev.nline.input.InputSettings;
import dev.nline.input.Line;
import dev.nline.internal.files.InputFile;
import dev.nline.internal.files.LocalFiles;
import dev.nline.internal.files.Scratch;
import dev.nline.internal.read.Refusals;
import dev.nline.internal.read.SplitReader;
import dev.nline.internal.split.PlannedSplit;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.statistics.Statistics;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.WritableUtils;

/** For any text, N, buffer and range, the splits' records equal a CSV library's sequential read. */
class CsvPropertyTest {
  record Seen(long line, long position, List<String> cells) {}

  @Provide
  Arbitrary<String> texts() {
    return Arbitraries.of(
            "\n",
            "\n",
            "\r\n",
            "\r",
            ",",
            ",",
            "\"",
            "\"",
            "\"\"",
            ",\"",
            "\"\n",
            "a",
            "北",
            " ",
            "x".repeat(70),
            ",".repeat(70))
        .list()
        .ofMaxSize(70)
        .map(pieces -> String.join("", pieces));
  }

  @Property(seed = "18", tries = 4000)
  void ofAnyRows(
      @ForAll("texts") String rows,
      @ForAll @IntRange(min = 1, max = 6) int n,
      @ForAll @IntRange(min = 1, max = 150) int bufferBytes,
      @ForAll @IntRange(min = 1, max = 300) int rangeBytes,
      @ForAll boolean hasHeader,
      @ForAll boolean isUtf16)
      throws IOException {
    String text = (hasHeader ? "\"the\nheader\",b" + ",".repeat(5000) + "\n" : "") + rows;
    Configuration conf = new Configuration(false);
    LocalFiles.configure(conf);
    conf.setBoolean(InputSettings.CSV, true);
    conf.setBoolean(InputSettings.CSV_HEADER, hasHeader);
    conf.set(InputSettings.CSV_SEPARATOR, ",");
    conf.setInt(InputSettings.LINES_PER_SPLIT, n);
    conf.setInt(InputSettings.BUFFER_BYTES, bufferBytes);
    java.nio.file.Path folder = Files.createTempDirectory("nline-property-");
    try {
      InputFile file =
          Formats.inputFile(
              Files.writeString(
                      folder.resolve("in"),
                      text,
                      isUtf16 && n == 1 ? StandardCharsets.UTF_16 : UTF_8)
                  .toFile(),
              rangeBytes);
      Planner planner = new Planner(conf, Scratch.under(new Path(folder.toUri()), conf));
      Optional<List<Seen>> expected = sequentialRead(text, hasHeader);
      Statistics.collect(expected.isPresent());
      if (expected.isEmpty()) {
        assertThatThrownBy(() -> planner.plan(List.of(file), Optional.empty(), false))
            .hasMessageContaining("never closes");
        return;
      }
      List<Seen> seen = new ArrayList<>();
      for (PlannedSplit split : planner.plan(List.of(file), Optional.empty(), false)) {
        assertThat(seen).hasSize(split.index() * n);
        read(WritableUtils.clone(split, conf), conf, seen);
      }
      assertThat(seen).isEqualTo(expected.get());
      Statistics.coverage(closed -> closed.check(true).percentage(share -> share > 30));
    } finally {
      FileUtils.deleteDirectory(folder.toFile());
    }
  }

  /** Returns nothing if a quote never closes. */
  private static Optional<List<Seen>> sequentialRead(String text, boolean hasHeader)
      throws IOException {
    List<Seen> rows = new ArrayList<>();
    CSVFormat excel = CSVFormat.RFC4180.builder().setTrailingData(true).build();
    try (CSVParser parser = CSVParser.parse(text, excel)) {
      for (CSVRecord row : parser) {
        if (!(hasHeader && row.getRecordNumber() == 1) && !row.stream().allMatch(String::isBlank)) {
          long line = 1 + text.substring(0, (int) row.getCharacterPosition()).lines().count();
          rows.add(new Seen(line, rows.size() + 1, row.toList()));
        }
      }
    } catch (UncheckedIOException e) {
      return Optional.empty();
    }
    return Optional.of(rows);
  }

  private static void read(PlannedSplit split, Configuration conf, List<Seen> seen)
      throws IOException {
    try (SplitReader reader =
        new SplitReader(split, conf, new Refusals(BadLines.FAIL, (entry, lines) -> {}))) {
      while (reader.nextBatch()) {
        for (int i = 0; i < reader.batchSize(); i++) {
          Line line = reader.batch().line(i);
          Cells cells = line.cells();
          seen.add(
              new Seen(
                  line.number(),
                  line.position(),
                  IntStream.rangeClosed(1, cells.size()).mapToObj(cells::get).toList()));
        }
      }
    }
  }
}
