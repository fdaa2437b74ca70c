package dev.nline.internal.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nline.input.InputException;
import dev.nline.input.InputSettings;
import dev.nline.internal.decode.DecodedText;
import dev.nline.internal.scan.CsvCells;
import dev.nline.internal.scan.LineEnds;
import dev.nline.internal.scan.LineScanner;
import dev.nline.internal.scan.LineTooLongException;
import dev.nline.internal.scan.Utf8;
import dev.nline.internal.settings.CsvSettings;
import dev.nline.internal.split.Checkpoint;
import dev.nline.internal.split.CsvLayout;
import dev.nline.internal.split.LineRules;
import dev.nline.text.NumberStyle;
import dev.nline.text.Printable;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Reads the start of a CSV file: its separator, its header, and the column that was asked for. */
final class CsvProbe {
  private static final int MAX_HEADER_BYTES = 8 << 20;
  private static final int READ_BYTES = 4096;

  /** How far below a title the real header is looked for. */
  private static final int ROWS_AHEAD = 20;

  private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');

  /** Excel's way to name the separator. Saved again, it may have quotes or empty cells. */
  private static final Pattern SEP_LINE =
      Pattern.compile("(?i)\"?sep=([\\x01-\\x7f&&[^\"]])\"?[,;\\t| ]*");

  private record Row(
      long offset, long linesBefore, Checkpoint next, List<String> cells, boolean isValid) {
    long filledCells() {
      return cells.stream().filter(cell -> !cell.isBlank()).count();
    }
  }

  private final String file;
  private final LineRules rules;
  private final CsvSettings settings;
  private final InputStream in;
  private Checkpoint start = Checkpoint.START;
  private @Nullable Character separator;

  private CsvProbe(String file, LineRules rules, CsvSettings settings, InputStream text) {
    this.file = file;
    this.rules = rules;
    this.settings = settings;
    in = new BufferedInputStream(text);
    separator = settings.separator();
  }

  /** Returns null for a job that reads plain lines. */
  static @Nullable CsvLayout layoutOf(
      TextFile source, LineRules rules, Configuration conf, long memory) throws IOException {
    CsvSettings settings = CsvSettings.of(conf).orElse(null);
    if (settings == null) {
      return null;
    }
    try (DecodedText lines = source.open(conf, memory)) {
      CsvProbe probe = new CsvProbe(source.file().name(), rules, settings, lines.stream());
      probe.skipLeadingLines();
      return probe.layout();
    }
  }

  /** Passes the lines that the user skips, and a line that names the separator. */
  private void skipLeadingLines() throws IOException {
    for (boolean isSkipped = true; isSkipped; ) {
      in.mark(Integer.MAX_VALUE);
      LineScanner batch =
          LineScanner.reading(in, start.offset(), LineEnds.of(""), MAX_HEADER_BYTES, READ_BYTES);
      int line = 0;
      try {
        for (int size = batch.next() ? batch.size() : 0; line < size && isSkipped(batch, line); ) {
          line++;
        }
      } catch (LineTooLongException e) {
        // Reading the header will name it.
      }
      isSkipped = line > 0;
      Checkpoint next = new Checkpoint(batch.offset(line), start.lines() + line, 0);
      in.reset();
      in.skipNBytes(next.offset() - start.offset());
      start = next;
    }
    in.mark(Integer.MAX_VALUE);
  }

  private boolean isSkipped(LineScanner batch, int line) {
    long before = start.lines() + line;
    Matcher named =
        SEP_LINE.matcher(Printable.head(batch.bytes(), batch.start(line), batch.end(line), 1000));
    boolean namesSeparator = before <= rules.skipLines() && named.matches();
    if (namesSeparator && separator == null) {
      separator = named.group(1).charAt(0);
    }
    return namesSeparator || before < rules.skipLines();
  }

  private CsvLayout layout() throws IOException {
    char chosen = separator == null ? chooseSeparator() : separator;
    List<Row> rows = rows(chosen, 2, true);
    if (rows.isEmpty()) {
      return new CsvLayout(chosen, CsvLayout.NONE, 0, start, Integer.MAX_VALUE, CsvLayout.NONE);
    }
    Row first = rows.get(0);
    if (!settings.hasHeader()) {
      // Rows of any length do no harm until a cell is picked by its place.
      return new CsvLayout(
          chosen,
          CsvLayout.NONE,
          0,
          start,
          settings.column() == null ? Integer.MAX_VALUE : first.cells.size(),
          column(first));
    }
    if (!first.isValid) {
      throw refused(
          first,
          "the header is not valid text\nName the file's encoding, as in -D %s=windows-1252"
              .formatted(InputSettings.ENCODING));
    }
    if (rows.size() > 1 && isTitle(first, rows.get(1))) {
      throw refused(
          first,
          "this looks like a title, and not like a header: "
              + CsvLayout.list(first.cells)
              + skipAdvice(first)
              + (first.cells.size() > 1
                  ? "\nIf it is the header, give its other columns names"
                  : "\nIf the file has one column, add -D " + InputSettings.CSV_SEPARATOR + "=,"));
    }
    long hash =
        UUID.nameUUIDFromBytes(String.join("\0", first.cells).getBytes(UTF_8))
            .getMostSignificantBits();
    return new CsvLayout(chosen, first.offset, hash, first.next, first.cells.size(), column(first));
  }

  /** A spreadsheet saves a title with empty cells after it, or with no separator at all. */
  private boolean isTitle(Row first, Row second) throws IOException {
    if (first.cells.size() > 1 || separator != null) {
      return first.filledCells() == 1 && !first.cells.get(0).isBlank() && second.filledCells() > 1;
    }
    for (char other : SEPARATORS.subList(1, SEPARATORS.size())) {
      List<Row> rows = rows(other, 3, false);
      if (rows.size() > 1 && rows.stream().skip(1).allMatch(row -> row.cells.size() > 1)) {
        return true;
      }
    }
    return false;
  }

  private char chooseSeparator() throws IOException {
    List<Character> found = new ArrayList<>();
    List<Character> fitting = new ArrayList<>();
    Row first = null;
    for (char candidate : SEPARATORS) {
      List<Row> rows = rows(candidate, 2, false);
      if (!rows.isEmpty() && rows.get(0).cells.size() > 1) {
        first = rows.get(0);
        found.add(candidate);
        // A wrong separator cuts into quoted cells, or gives the next row another width.
        if (first.cells.stream().noneMatch(cell -> cell.matches("(?s).*[,;\\t|]\"[^\"]*"))
            && rows.get(rows.size() - 1).cells.size() == first.cells.size()) {
          fitting.add(candidate);
        }
      }
    }
    boolean commaMayBeDecimal = rules.numbers() == NumberStyle.COMMA;
    if (first == null) {
      return commaMayBeDecimal ? ';' : ',';
    }
    List<Character> left = found.size() == 1 ? found : fitting;
    if (commaMayBeDecimal && !settings.hasHeader()) {
      left.remove(Character.valueOf(','));
    }
    if (left.size() != 1) {
      throw refused(
          first,
          "it is not clear what separates the cells\nName it, as in -D %s=';'"
                  .formatted(InputSettings.CSV_SEPARATOR)
              + skipAdvice(first));
    }
    return left.get(0);
  }

  private int column(Row first) throws IOException {
    String wanted = settings.column();
    if (wanted == null) {
      return CsvLayout.NONE;
    }
    if (wanted.matches("[1-9]\\d{0,8}") && Integer.parseInt(wanted) <= first.cells.size()) {
      return Integer.parseInt(wanted) - 1;
    }
    int[] named = settings.hasHeader() ? named(first, wanted) : new int[0];
    if (named.length > 1) {
      throw refused(
          first,
          "columns %d and %d are both called %s\nGive the column's number"
              .formatted(named[0] + 1, named[1] + 1, Printable.quote(wanted)));
    }
    if (named.length == 0) {
      throw refused(
          first,
          "no column %s; the %s has %s"
                  .formatted(
                      Printable.quote(wanted),
                      settings.hasHeader() ? "header" : "first row",
                      CsvLayout.list(first.cells))
              + skipAdvice(first));
    }
    return named[0];
  }

  private static int[] named(Row row, String name) {
    String wanted = CsvLayout.comparable(name);
    return IntStream.range(0, row.cells.size())
        .filter(i -> CsvLayout.comparable(row.cells.get(i)).equals(wanted))
        .toArray();
  }

  /**
   * Points at a later row that has the column's name or, failing that, at the first that is wider.
   */
  private String skipAdvice(Row first) throws IOException {
    List<Row> later = new ArrayList<>();
    for (char candidate : separator == null ? SEPARATORS : List.of(separator)) {
      rows(candidate, ROWS_AHEAD, false).stream().skip(1).forEach(later::add);
    }
    String wanted = settings.column();
    return later.stream()
        .filter(row -> wanted != null && !wanted.matches("\\d+") && named(row, wanted).length > 0)
        .findFirst()
        .or(
            () ->
                later.stream()
                    .filter(row -> row.filledCells() > first.filledCells())
                    .min(Comparator.comparingLong(Row::offset)))
        .map(
            row ->
                "\nIf the header is line %d, with %s, add -D %s=%d"
                    .formatted(
                        row.linesBefore + 1,
                        CsvLayout.list(row.cells),
                        InputSettings.SKIP_LINES,
                        row.linesBefore))
        .orElse("");
  }

  /** Returns the first rows that are not empty, as far as they can be read. */
  private List<Row> rows(char by, int most, boolean needsFirst) throws IOException {
    in.reset();
    LineScanner batch =
        LineScanner.reading(
            in, start.offset(), LineEnds.ofCsv(by, false), MAX_HEADER_BYTES, READ_BYTES);
    CsvCells cells = new CsvCells(by);
    List<Row> rows = new ArrayList<>();
    try {
      while (rows.size() < most && batch.next()) {
        for (int i = 0; i < batch.size() && rows.size() < most; i++) {
          if (!batch.isBlank(i)) {
            rows.add(
                new Row(
                    batch.offset(i),
                    start.lines() + batch.linesBefore(i),
                    new Checkpoint(
                        batch.offset(i + 1), start.lines() + batch.linesBefore(i + 1), 0),
                    cells.texts(batch.bytes(), batch.start(i), batch.end(i)),
                    Utf8.isValid(batch.bytes(), batch.start(i), batch.end(i))));
          }
        }
      }
    } catch (LineTooLongException e) {
      if (needsFirst && rows.isEmpty()) {
        throw e.why() == LineTooLongException.Cause.QUOTE_OPEN_AT_END
            ? rules.tooLong(file, start.lines(), e)
            : InputException.at(
                file,
                start.lines() + e.linesBefore() + 1,
                "the first row has more than "
                    + Printable.size(MAX_HEADER_BYTES)
                    + ", or a quote that does not close");
      }
    }
    return rows;
  }

  private InputException refused(Row row, String why) {
    return InputException.at(file, row.linesBefore + 1, why);
  }
}
