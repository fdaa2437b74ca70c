package dev.nline.internal.plan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.nline.input.InputException;
import dev.nline.input.InputSettings;
import dev.nline.internal.files.InputFile;
import dev.nline.internal.files.RunException;
import dev.nline.internal.read.CsvRecords;
import dev.nline.internal.read.Refusals;
import dev.nline.internal.scan.CsvCells;
import dev.nline.internal.scan.LineScanner;
import dev.nline.internal.scan.Utf8;
import dev.nline.internal.split.Checkpoint;
import dev.nline.internal.split.CsvLayout;
import dev.nline.internal.split.LineRules;
import dev.nline.text.Span;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.util.Progressable;
import org.jspecify.annotations.Nullable;

/**
 * Looks for a row of sums, which a job would count twice: the last row that has a value in the
 * picked column, if another of its cells starts or ends with a word such as "Total".
 *
 * @param name what the user calls the file
 * @param stopsJob whether such a row is an error; if not, its task sets it aside
 */
record FindTotal(String name, CountedText counted, LineRules rules, boolean stopsJob)
    implements PlanTask<CountedText> {
  private static final String WORDS =
      "(sub)?total(s|e|es)?|totaux|(eind|sub)?totaal|sum|(zwischen|end)?summe|insgesamt|gesamt(ergebnis|summe|betrag)?|итого?|всего|합계";

  /** These scripts put no space around a word. */
  private static final String UNSPACED = "[合总總総小][计計]|[汇匯彙][总總]|总和";

  private static final Pattern LABEL =
      Pattern.compile(
          "(?iuU)^\\W*+((%1$s)\\b|%2$s)|(\\b(%1$s)|%2$s)\\W*+$".formatted(WORDS, UNSPACED));

  private record Row(long offset, long line, Span text) {}

  static boolean isNeeded(CountedText counted, Configuration conf) {
    CsvLayout csv = counted.csv();
    return csv != null
        && csv.column() != CsvLayout.NONE
        && csv.width() > 1
        && !conf.getBoolean(InputSettings.CSV_TOTAL_IS_DATA, false);
  }

  /** Returns the same text, whose layout names the total if there is one. */
  @Override
  public CountedText run(Configuration conf, Progressable progress) throws IOException {
    CsvLayout csv = requireNonNull(counted.csv());
    List<Checkpoint> checkpoints = counted.counts().checkpoints();
    Row last = null;
    long stop = file().length();
    for (int i = checkpoints.size() - 1; i >= 0 && last == null; i--) {
      last = lastWithValue(checkpoints.get(i), stop, csv, conf);
      stop = checkpoints.get(i).offset();
    }
    if (last == null || !hasLabel(last.text.bytes(), csv)) {
      return counted;
    }
    if (stopsJob) {
      throw InputException.at(
          name,
          last.line,
          "%s: %s\nSet it aside with -D %s=skip or, if it is data, add -D %s=true"
              .formatted(
                  CsvRecords.TOTAL,
                  Refusals.quote(last.text),
                  InputSettings.BAD_LINES,
                  InputSettings.CSV_TOTAL_IS_DATA));
    }
    return new CountedText(
        counted.text(), counted.encoding(), counted.counts(), csv.withTotalAt(last.offset));
  }

  @Override
  public InputFile file() {
    return counted.text();
  }

  @Override
  public long bytes() {
    return 0;
  }

  private @Nullable Row lastWithValue(Checkpoint from, long stop, CsvLayout csv, Configuration conf)
      throws IOException {
    CsvCells cells = new CsvCells(csv.grammar());
    Row last = null;
    try (InputStream in = file().open(conf, from.offset(), stop)) {
      LineScanner batch =
          rules.within(csv).withBufferFor(stop - from.offset()).reading(in, from.offset());
      while (batch.next()) {
        for (int row = batch.size() - 1; row >= 0; row--) {
          if (hasValue(batch, row, cells, csv)) {
            last =
                new Row(
                    batch.offset(row),
                    from.lines() + batch.linesBefore(row) + 1,
                    Span.of(
                        Arrays.copyOfRange(batch.bytes(), batch.start(row), batch.end(row)),
                        0,
                        batch.end(row) - batch.start(row)));
            break;
          }
        }
      }
    } catch (OutOfMemoryError e) {
      throw RunException.about(name, RunException.OUT_OF_MEMORY);
    }
    return last;
  }

  private static boolean hasValue(LineScanner batch, int row, CsvCells cells, CsvLayout csv) {
    int column = csv.column();
    if (cells.cut(batch.bytes(), batch.start(row), batch.end(row), column + 1) <= column) {
      return false;
    }
    return !cells.isBlank(batch.bytes(), cells.start(column), cells.end(column));
  }

  private static boolean hasLabel(byte[] row, CsvLayout csv) {
    // Most files that are read as bytes are Chinese. A wrong guess finds no label.
    byte[] text =
        Utf8.isValid(row, 0, row.length)
            ? row
            : new String(row, Charset.forName("GB18030")).getBytes(UTF_8);
    List<String> cells = new CsvCells(csv.grammar()).texts(text, 0, text.length);
    return IntStream.range(0, cells.size())
        .anyMatch(cell -> cell != csv.column() && LABEL.matcher(cells.get(cell)).find());
  }
}
