package dev.nline.internal.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nline.input.BadLines;
import dev.nline.input.Cells;
import dev.nline.input.Formats;
import dev.nline.input.InputSettings;
import dev.nline.input.Line;
import dev.nline.input.QuickFiles;
import dev.nline.internal.files.InputFile;
import dev.nline.internal.files.Scratch;
import dev.nline.internal.plan.Planner;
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
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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
  /** A damaged record has no cells. */
  record Seen(long line, List<String> cells) {}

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
            "\\",
            "\\\"",
            "\",",
            "a",
            "北",
            " ",
            "\t",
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
      @ForAll Quotes quotes,
      @ForAll boolean hasHeader,
      @ForAll boolean isUtf16)
      throws IOException {
    String text =
        (hasHeader
                ? (quotes == Quotes.NONE ? "\"the header,b" : "\"the\nheader\",b")
                    + ",".repeat(5000)
                    + "\n"
                : "")
            + rows;
    Configuration conf = new Configuration(false);
    QuickFiles.configure(conf);
    conf.setBoolean(InputSettings.CSV, true);
    conf.setBoolean(InputSettings.CSV_HEADER, hasHeader);
    conf.set(InputSettings.CSV_SEPARATOR, ",");
    InputSettings.set(conf, InputSettings.CSV_QUOTES, quotes);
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
      Planner planner =
          new Planner(
              conf,
              Scratch.under(new Path(folder.toUri()), conf),
              new CsvFiles(CsvSettings.of(conf).orElseThrow()));
      Optional<List<Seen>> expected = sequentialRead(text, quotes, hasHeader);
      Statistics.collect(expected.isPresent());
      if (expected.isEmpty()) {
        assertThatThrownBy(() -> planner.plan(List.of(file), Optional.empty(), false))
            .hasMessageContaining("never closes");
        return;
      }
      List<Seen> seen = new ArrayList<>();
      for (PlannedSplit split : planner.plan(List.of(file), Optional.empty(), false)) {
        assertThat(seen).hasSize(split.index() * n);
        read(WritableUtils.clone(split, conf), conf, seen, expected.get());
      }

      assertThat(seen).isEqualTo(expected.get());
      Statistics.coverage(closed -> closed.check(true).percentage(share -> share > 30));
    } finally {
      FileUtils.deleteDirectory(folder.toFile());
    }
  }

  /** Returns nothing if a quote never closes. */
  private static Optional<List<Seen>> sequentialRead(String text, Quotes quotes, boolean hasHeader)
      throws IOException {
    List<Seen> rows = new ArrayList<>();
    String standard = quotes == Quotes.BACKSLASH ? inStandardQuotes(text) : text;
    CSVFormat strict =
        quotes == Quotes.NONE
            ? CSVFormat.RFC4180.builder().setQuote(null).build()
            : CSVFormat.RFC4180;
    List<CSVRecord> records;
    try (CSVParser parser =
        CSVParser.parse(standard, strict.builder().setTrailingData(true).build())) {
      records = parser.getRecords();
    } catch (UncheckedIOException neverCloses) {
      return Optional.empty();
    }
    for (int i = hasHeader ? 1 : 0; i < records.size(); i++) {
      int start = (int) records.get(i).getCharacterPosition();
      int end =
          i + 1 < records.size()
              ? (int) records.get(i + 1).getCharacterPosition()
              : standard.length();
      List<String> cells = strictCells(standard.substring(start, end), strict);
      boolean isOneQuotedCell =
          quotes != Quotes.NONE && cells.size() == 1 && standard.startsWith("\"", start);
      if (cells.isEmpty() || isOneQuotedCell || !cells.stream().allMatch(String::isBlank)) {
        rows.add(new Seen(1 + standard.substring(0, start).lines().count(), cells));
      }
    }
    return Optional.of(rows);
  }

  private static List<String> strictCells(String record, CSVFormat strict) throws IOException {
    try (CSVParser parser = CSVParser.parse(record, strict)) {
      return parser.getRecords().get(0).toList();
    } catch (UncheckedIOException textAfterAClosingQuote) {
      return List.of();
    }
  }

  /**
   * The library also takes a backslash for an escape outside quotes, as Spark does not. So each
   * quoted cell is rewritten for it. A quote right after a closing one must stay damage.
   */
  private static String inStandardQuotes(String text) {
    return Pattern.compile("(?s)(?<![^,\r\n])\"((?:[^\"\\\\]|\\\\.?)*+)(\"\"|\"|\\z)")
        .matcher(text)
        .replaceAll(
            cell -> {
              String inner =
                  Pattern.compile("\\\\([\"\\\\])")
                      .matcher(cell.group(1))
                      .replaceAll(escape -> escape.group(1).equals("\"") ? "\"\"" : "\\\\");
              return Matcher.quoteReplacement('"' + inner + cell.group(2).replace("\"\"", "\"x"));
            });
  }

  private static void read(
      PlannedSplit split, Configuration conf, List<Seen> seen, List<Seen> expected)
      throws IOException {
    Refusals damaged =
        new Refusals(
            BadLines.SKIP,
            (entry, lines) -> {
              List<String> cells = List.of();
              if (!entry.contains("text follows a closing quote")) {
                // The library takes a quote after a space for text. The kit refuses it around a
                // separator.
                cells = expected.get(seen.size()).cells();
                assertThat(String.join(",", cells)).as(entry).containsPattern("(^|,)[ \t]+\"");
              }
              seen.add(new Seen(Long.parseLong(entry.split(":", -1)[1]), cells));
            });
    try (SplitReader reader = new SplitReader(split, conf, damaged)) {
      while (reader.nextLine()) {
        Line line = reader.line();
        assertThat(line.position()).isEqualTo(seen.size() + 1);
        Cells cells = line.cells();
        seen.add(
            new Seen(
                line.number(),
                IntStream.rangeClosed(1, cells.size()).mapToObj(cells::get).toList()));
      }
    }
  }
}
