package dev.nline.internal.csv;

import dev.nline.input.InputException;
import dev.nline.internal.files.RunException;
import dev.nline.internal.scan.LineEnds;
import dev.nline.internal.scan.LineScanner;
import dev.nline.internal.scan.LineTooLongException;
import dev.nline.internal.scan.Utf8;
import dev.nline.internal.split.Checkpoint;
import dev.nline.internal.split.LineRules;
import dev.nline.text.Printable;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the first rows of a CSV file again and again, by any separator. */
final class FirstRows {
  /** How many rows show what most rows of a file look like. */
  static final int SAMPLED_ROWS = 100;

  private static final List<Character> USUAL_SEPARATORS = List.of(',', ';', '\t', '|');
  private static final int MAX_HEADER_BYTES = 8 << 20;
  private static final int READ_BYTES = 4096;

  /** Excel's way to name the separator. Saved again, it may have quotes or empty cells. */
  private static final Pattern SEP_LINE =
      Pattern.compile("(?i)\"?sep=([\\x01-\\x7f&&[^\"]])\"?[,;\\t| ]*");

  /**
   * A row that is not empty.
   *
   * @param whole the start of its text, not cut into cells
   * @param isValid whether that is UTF-8
   * @param isDamaged whether text follows a closing quote
   */
  record Row(
      long offset,
      long linesBefore,
      Checkpoint next,
      String whole,
      List<String> cells,
      boolean isValid,
      boolean isDamaged) {
    long filledCells() {
      return cells.stream().filter(cell -> !cell.isBlank()).count();
    }

    boolean hasFigure() {
      return CellText.hasFigure(cells);
    }

    /** Returns how many cells it has, without the blank ones at its end. */
    int width() {
      int width = cells.size();
      while (width > 0 && cells.get(width - 1).isBlank()) {
        width--;
      }
      return width;
    }
  }

  private final String file;
  private final LineRules rules;
  private final CsvSettings settings;
  private final InputStream in;
  private Checkpoint start = Checkpoint.START;
  private @Nullable Character separator;

  FirstRows(String file, LineRules rules, CsvSettings settings, InputStream text)
      throws IOException {
    this.file = file;
    this.rules = rules;
    this.settings = settings;
    in = new BufferedInputStream(text);
    separator = settings.separator();
    skipLeadingLines();
  }

  /** Returns where the first row may start. */
  Checkpoint start() {
    return start;
  }

  /** Returns the separator that the user or the file has named, if any. */
  @Nullable Character namedSeparator() {
    return separator;
  }

  /** Returns the named separator alone, or else the usual ones. */
  List<Character> possibleSeparators() {
    return separator == null ? USUAL_SEPARATORS : List.of(separator);
  }

  /**
   * Returns up to so many rows, as far as they can be read. With {@code needsFirst}, it is an error
   * if none can.
   */
  List<Row> read(char by, int most, boolean needsFirst) throws IOException {
    in.reset();
    CsvGrammar grammar = CsvGrammar.of(by, settings.quotes());
    int longest = settings.hasHeader() ? MAX_HEADER_BYTES : rules.maxLineBytes();
    LineScanner batch =
        LineScanner.reading(in, start.offset(), CsvRecordEnds.of(grammar), longest, READ_BYTES);
    CellCutter cutter = new CellCutter(grammar);
    List<Row> rows = new ArrayList<>();
    try {
      while (rows.size() < most && !hasReadEnough(rows) && batch.next()) {
        for (int i = 0; i < batch.size() && rows.size() < most; i++) {
          if (!batch.isBlank(i)) {
            rows.add(row(batch, i, cutter));
          }
        }
      }
    } catch (LineTooLongException e) {
      if (needsFirst && rows.isEmpty()) {
        throw tooLong(e);
      }
    } catch (OutOfMemoryError e) {
      throw RunException.about(
          file + ":" + (start.lines() + batch.linesBefore(0) + 1), RunException.OUT_OF_MEMORY);
    }
    return rows;
  }

  /** Makes an error that names a row's file and line. */
  InputException refused(Row row, String why) {
    return InputException.at(file, row.linesBefore() + 1, why);
  }

  /** Says whether most of these rows have more than so many cells. */
  static boolean mostAreWider(List<Row> rows, int width) {
    return 2 * rows.stream().filter(row -> row.width() > width).count() > rows.size();
  }

  private static boolean hasReadEnough(List<Row> rows) {
    return !rows.isEmpty()
        && rows.get(rows.size() - 1).next.offset() - rows.get(0).offset > MAX_HEADER_BYTES;
  }

  private Row row(LineScanner batch, int i, CellCutter cutter) {
    byte[] bytes = batch.bytes();
    List<String> cells = cutter.texts(bytes, batch.start(i), batch.end(i));
    return new Row(
        batch.offset(i),
        start.lines() + batch.linesBefore(i),
        new Checkpoint(batch.offset(i + 1), start.lines() + batch.linesBefore(i + 1), 0),
        Printable.head(bytes, batch.start(i), batch.end(i), READ_BYTES),
        cells,
        Utf8.isValid(bytes, batch.start(i), batch.end(i)),
        cutter.isDamaged());
  }

  private InputException tooLong(LineTooLongException e) {
    if (!settings.hasHeader() || e.why() == LineTooLongException.Cause.QUOTE_OPEN_AT_END) {
      return InputException.at(
          file,
          start.lines() + e.linesBefore() + 1,
          CsvLayout.whyRecordIsTooLong(e, rules.maxLineBytes()));
    }
    return InputException.at(
        file,
        start.lines() + e.linesBefore() + 1,
        "the header has more than %s\n%s"
            .formatted(
                Printable.size(MAX_HEADER_BYTES),
                e.why() == LineTooLongException.Cause.LONG_LINE
                    ? "If the file has no header, add " + CsvSettings.HAS_NO_HEADER
                    : CsvSettings.ADVICE_ON_QUOTES));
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
}
