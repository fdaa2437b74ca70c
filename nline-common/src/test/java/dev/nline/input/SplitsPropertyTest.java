package dev.nline.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nline.decode.Archives;
import dev.nline.run.LocalFiles;
import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.WritableUtils;

/** For any text and any settings, the splits, read in turn, equal one sequential read. */
class SplitsPropertyTest {
  private static final Pattern BLANK = Pattern.compile("\\p{IsWhite_Space}*");

  record Shape(int linesPerSplit, int bufferBytes, int blockBytes) {}

  record Rules(String delimiter, int skipLines, BlankLines blankLines) {}

  record Seen(long offset, long number, long position, String text) {}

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

  private static void check(
      String name, byte[] bytes, String encoding, String text, Shape shape, Rules rules)
      throws IOException {
    List<Seen> expected = sequentialRead(text, rules);
    Optional<Seen> ambiguous =
        expected.stream()
            .filter(line -> rules.blankLines == BlankLines.REFUSE && isBlank(line.text))
            .findFirst();
    Configuration conf = new Configuration(false);
    conf.setInt(InputSettings.LINES_PER_SPLIT, shape.linesPerSplit);
    conf.setInt(InputSettings.BUFFER_BYTES, shape.bufferBytes);
    conf.set(InputSettings.DELIMITER, rules.delimiter);
    conf.setInt(InputSettings.SKIP_LINES, rules.skipLines);
    conf.set(InputSettings.ENCODING, encoding);
    InputSettings.set(conf, InputSettings.BLANK_LINES, rules.blankLines);
    java.nio.file.Path folder = Files.createTempDirectory("nline-property-");
    try {
      File file = Files.write(folder.resolve(name), bytes).toFile();
      InputFile input =
          new InputFile(
              name, new Path(file.toURI()), bytes.length, file.lastModified(), shape.blockBytes);
      LocalFiles.install(conf);
      Scratch scratch = Scratch.under(new Path(folder.toUri()), conf);
      List<LineSplit> splits =
          new Planner(conf, scratch, Planner.Use.PREVIEW).plan(List.of(input)).splits();

      int n = shape.linesPerSplit;
      assertThat(splits).hasSize((expected.size() + n - 1) / n);
      for (LineSplit split : splits) {
        List<Seen> own =
            expected.subList(split.index() * n, Math.min(expected.size(), (split.index() + 1) * n));
        assertThat(split.getStart()).isEqualTo(own.get(0).offset);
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
  private static List<Seen> sequentialRead(String text, Rules rules) {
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
        lines.add(new Seen(offset, number, lines.size() + 1, line));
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

  private static List<Seen> read(LineSplit planned, Configuration conf) throws IOException {
    LineSplit split = WritableUtils.clone(planned, conf);
    List<Seen> seen = new ArrayList<>();
    try (SplitReader reader = new SplitReader(split, conf, rejected -> {})) {
      while (reader.nextBatch()) {
        for (int i = 0; i < reader.size(); i++) {
          Line line = reader.line(i);
          seen.add(new Seen(line.offset(), line.number(), line.position(), line.toString()));
        }
      }
    }
    return seen;
  }
}
