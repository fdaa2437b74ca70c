package dev.nline.internal.plan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nline.input.BadLines;
import dev.nline.input.BlankLines;
import dev.nline.input.Formats;
import dev.nline.input.InputSettings;
import dev.nline.input.Line;
import dev.nline.input.Numbering;
import dev.nline.input.QuickFiles;
import dev.nline.internal.decode.Archives;
import dev.nline.internal.files.InputFile;
import dev.nline.internal.files.Scratch;
import dev.nline.internal.read.Refusals;
import dev.nline.internal.read.SplitReader;
import dev.nline.internal.split.PlannedSplit;
import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.statistics.Statistics;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapreduce.MRJobConfig;

/** For any text and any settings, the splits, read in turn, equal one sequential read. */
class SplitsPropertyTest {
  private static final Pattern BLANK = Pattern.compile("\\p{IsWhite_Space}*");

  record Shape(int linesPerSplit, int bufferBytes, int blockBytes) {}

  record Rules(String delimiter, int skipLines, BlankLines blankLines) {}

  record Seen(String file, long offset, long number, long position, String text) {}

  @Provide
  Arbitrary<String> texts() {
    return Arbitraries.of(
            "\n",
            "\n",
            "\r",
            "\r\n",
            "\u000b",
            " ",
            "\u3000",
            "a",
            "北",
            "|",
            "||",
            "<>",
            "\ufeff",
            "x".repeat(70),
            " ".repeat(70),
            "\u3000".repeat(20))
        .list()
        .ofMaxSize(60)
        .map(pieces -> String.join("", pieces));
  }

  @Provide
  Arbitrary<Shape> shapes() {
    return Combinators.combine(
            Arbitraries.integers().between(1, 9),
            Arbitraries.integers().between(1, 200),
            Arbitraries.integers().between(1, 200))
        .as(Shape::new);
  }

  @Provide
  Arbitrary<Rules> rules() {
    return Combinators.combine(
            Arbitraries.of("", "", "", "|", "||", "<>", "\n\n", "\r\n", "北"),
            Arbitraries.integers().between(0, 4),
            Arbitraries.of(BlankLines.class))
        .as(Rules::new);
  }

  @Provide
  Arbitrary<String> encodings() {
    return Arbitraries.of("UTF-8", "UTF-16", "UTF-32BE", "GB18030");
  }

  @Property(seed = "6", tries = 2500)
  void ofPlainText(
      @ForAll("texts") String text, @ForAll("shapes") Shape shape, @ForAll("rules") Rules rules)
      throws IOException {
    check("in.txt", text.getBytes(UTF_8), "UTF-8", text, shape, rules);
  }

  @Property(seed = "7", tries = 500)
  void ofAnyCodecAndEncoding(
      @ForAll("texts") String marked,
      @ForAll("shapes") Shape shape,
      @ForAll("rules") Rules rules,
      @ForAll Optional<Archives> archive,
      @ForAll("encodings") String encoding)
      throws IOException {
    String text = marked.replace("\ufeff", "");
    byte[] bytes = text.getBytes(Charset.forName(encoding));
    if (archive.isPresent()) {
      int half = bytes.length / 2;
      bytes =
          archive
              .get()
              .pack(Arrays.copyOf(bytes, half), Arrays.copyOfRange(bytes, half, bytes.length));
    }
    check("in" + archive.map(a -> a.suffix).orElse(""), bytes, encoding, text, shape, rules);
  }

  @Provide
  Arbitrary<List<String>> folders() {
    return texts().list().ofMinSize(1).ofMaxSize(8);
  }

  @Property(seed = "8", tries = 400)
  void ofPackedFiles(
      @ForAll("folders") List<String> texts,
      @ForAll("shapes") Shape shape,
      @ForAll("rules") Rules rules,
      @ForAll boolean hasReducers)
      throws IOException {
    Assume.that(rules.blankLines != BlankLines.REFUSE);
    Configuration conf = settings(shape, rules, "UTF-8");
    conf.set(InputSettings.LINES_PER_SPLIT, InputSettings.AUTO);
    conf.setBoolean(InputSettings.PACK_FILES, true);
    conf.setInt(MRJobConfig.NUM_REDUCES, hasReducers ? 1 : 0);
    InputSettings.set(conf, InputSettings.NUMBERING, Numbering.CONTINUOUS);
    java.nio.file.Path folder = Files.createTempDirectory("nline-property-");
    try {
      List<InputFile> files = new ArrayList<>();
      List<Seen> expected = new ArrayList<>();
      for (String text : texts) {
        String name = "f" + files.size();
        files.add(
            Formats.inputFile(
                Files.writeString(folder.resolve(name), text).toFile(), 10L * shape.blockBytes));
        for (Seen line : sequentialRead(name, text, rules)) {
          expected.add(new Seen(name, line.offset, line.number, expected.size() + 1, line.text));
        }
      }

      List<Seen> seen = new ArrayList<>();
      for (PlannedSplit split :
          new Planner(conf, new Scratch(new Path("unused")), FileKind.Plain.INSTANCE)
              .plan(files, Optional.empty(), true)) {
        Statistics.collect(split.pieces().size() > 1);
        seen.addAll(read(split, conf));
      }

      if (hasReducers) {
        seen.sort(Comparator.comparingLong(Seen::position));
      }
      assertThat(seen).isEqualTo(expected);
      Statistics.coverage(packed -> packed.check(true).count(count -> count > 50));
    } finally {
      FileUtils.deleteDirectory(folder.toFile());
    }
  }

  private static Configuration settings(Shape shape, Rules rules, String encoding) {
    Configuration conf = new Configuration(false);
    conf.setInt(InputSettings.LINES_PER_SPLIT, shape.linesPerSplit);
    conf.setInt(InputSettings.BUFFER_BYTES, shape.bufferBytes);
    conf.set(InputSettings.DELIMITER, rules.delimiter);
    conf.setInt(InputSettings.SKIP_LINES, rules.skipLines);
    conf.set(InputSettings.ENCODING, encoding);
    InputSettings.set(conf, InputSettings.BLANK_LINES, rules.blankLines);
    return conf;
  }

  private static void check(
      String name, byte[] bytes, String encoding, String text, Shape shape, Rules rules)
      throws IOException {
    List<Seen> expected = sequentialRead(name, text, rules);
    Optional<Seen> ambiguous =
        expected.stream()
            .filter(line -> rules.blankLines == BlankLines.REFUSE && isBlank(line.text))
            .findFirst();
    Configuration conf = settings(shape, rules, encoding);
    java.nio.file.Path folder = Files.createTempDirectory("nline-property-");
    try {
      File file = Files.write(folder.resolve(name), bytes).toFile();
      InputFile input = Formats.inputFile(file, shape.blockBytes);
      QuickFiles.configure(conf);
      Scratch scratch = Scratch.under(new Path(folder.toUri()), conf);
      List<PlannedSplit> splits =
          new Planner(conf, scratch, FileKind.Plain.INSTANCE)
              .plan(List.of(input), Optional.empty(), false);

      int n = shape.linesPerSplit;
      assertThat(splits).hasSize((expected.size() + n - 1) / n);
      for (PlannedSplit split : splits) {
        List<Seen> own =
            expected.subList(split.index() * n, Math.min(expected.size(), (split.index() + 1) * n));
        assertThat(split.offset()).isEqualTo(own.get(0).offset);
        if (ambiguous.isPresent() && own.contains(ambiguous.get())) {
          assertThatThrownBy(() -> read(split, conf))
              .hasMessageStartingWith(name + ":" + ambiguous.get().number + ": a blank");
          return;
        }
        assertThat(read(split, conf)).isEqualTo(own);
      }
    } finally {
      FileUtils.deleteDirectory(folder.toFile());
    }
  }

  /** The rules for lines, written in the plainest way. */
  private static List<Seen> sequentialRead(String file, String text, Rules rules) {
    Matcher ends =
        Pattern.compile(rules.delimiter.isEmpty() ? "\r\n|\r|\n" : Pattern.quote(rules.delimiter))
            .matcher(text);
    List<Seen> lines = new ArrayList<>();
    int number = 0;
    for (int at = text.startsWith("\ufeff") ? 1 : 0; at < text.length(); ) {
      boolean ended = ends.find(at);
      String line = text.substring(at, ended ? ends.start() : text.length());
      long offset = number++ == 0 ? 0 : text.substring(0, at).getBytes(UTF_8).length;
      if (number > rules.skipLines && !(rules.blankLines == BlankLines.SKIP && isBlank(line))) {
        lines.add(new Seen(file, offset, number, lines.size() + 1, line));
      }
      at = ended ? ends.end() : text.length();
    }
    while (rules.blankLines == BlankLines.REFUSE
        && !lines.isEmpty()
        && isBlank(lines.get(lines.size() - 1).text)) {
      lines.remove(lines.size() - 1);
    }
    return lines;
  }

  private static boolean isBlank(String line) {
    return BLANK.matcher(line).matches();
  }

  private static List<Seen> read(PlannedSplit planned, Configuration conf) throws IOException {
    PlannedSplit split = WritableUtils.clone(planned, conf);
    List<Seen> seen = new ArrayList<>();
    try (SplitReader reader =
        new SplitReader(split, conf, new Refusals(BadLines.FAIL, (entry, lines) -> {}))) {
      while (reader.nextBatch()) {
        for (int i = 0; i < reader.batch().size(); i++) {
          Line line = reader.batch().line(i);
          seen.add(
              new Seen(
                  line.file(), line.offset(), line.number(), line.position(), line.toString()));
        }
      }
    }
    return seen;
  }
}
