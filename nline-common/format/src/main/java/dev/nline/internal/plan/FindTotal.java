package dev.nline.internal.plan;

import static java.util.Objects.requireNonNull;

import dev.nline.input.BadLines;
import dev.nline.input.InputException;
import dev.nline.input.InputSettings;
import dev.nline.internal.files.RunException;
import dev.nline.internal.scan.CsvCells;
import dev.nline.internal.scan.LineScanner;
import dev.nline.internal.settings.Settings;
import dev.nline.internal.split.Checkpoint;
import dev.nline.internal.split.CsvLayout;
import dev.nline.internal.split.LineRules;
import dev.nline.internal.split.Totals;
import dev.nline.text.Printable;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/**
 * Looks for rows of sums, which a job would count twice. It goes upward from the last row that has
 * a value in the picked column, past totals and notes, to the first row of data.
 */
record FindTotal(CountedText counted, LineRules rules, Configuration conf) {
  private static final int ROWS_SEARCHED = 20;

  private record Row(long offset, long line, boolean hasAmount, boolean hasLabel, String quoted) {}

  static boolean isNeeded(CountedText counted, Configuration conf) {
    CsvLayout csv = counted.csv();
    return csv != null
        && csv.column() != CsvLayout.NONE
        && csv.width() > 1
        && !conf.getBoolean(InputSettings.CSV_TOTAL_IS_DATA, false);
  }

  /** Returns the same text, whose layout names the first total if there is one. */
  CountedText run() throws IOException {
    CsvLayout csv = requireNonNull(counted.csv());
    List<Row> rows = lastRows(csv);
    Row total = null;
    for (int i = 0; i < rows.size(); i++) {
      Row row = rows.get(i);
      if (row.hasLabel && (row.hasAmount || i == 0)) {
        total = row;
      } else if (row.hasAmount) {
        break;
      }
    }
    if (total == null) {
      return counted;
    }
    if (Settings.badLines(conf) == BadLines.FAIL) {
      throw InputException.at(
          counted.text().name(),
          total.line,
          "%s: %s\nSet it aside with -D %s=skip or, if it is data, add -D %s=true\nOnly the file's end was searched, so remove any subtotals among the data"
              .formatted(
                  Totals.REASON,
                  total.quoted,
                  InputSettings.BAD_LINES,
                  InputSettings.CSV_TOTAL_IS_DATA));
    }
    return new CountedText(
        counted.text(), counted.encoding(), counted.counts(), csv.withTotalAt(total.offset));
  }

  /** Returns the last rows that have a value in the picked column, from the last one upward. */
  private List<Row> lastRows(CsvLayout csv) throws IOException {
    List<Checkpoint> checkpoints = counted.counts().checkpoints();
    List<Row> rows = new ArrayList<>();
    long stop = counted.text().length();
    for (int i = checkpoints.size() - 1; i >= 0 && rows.size() < ROWS_SEARCHED; i--) {
      Checkpoint from = checkpoints.get(i);
      int later = rows.size();
      try (InputStream in = counted.text().open(conf, from.offset(), stop)) {
        LineScanner batch =
            rules.within(csv).withBufferFor(stop - from.offset()).reading(in, from.offset());
        while (batch.next()) {
          rows.addAll(later, lastRows(batch, from.lines(), csv));
          rows.subList(Math.min(rows.size(), ROWS_SEARCHED), rows.size()).clear();
        }
      } catch (OutOfMemoryError e) {
        throw RunException.about(counted.text().name(), RunException.OUT_OF_MEMORY);
      }
      stop = from.offset();
    }
    return rows;
  }

  private static List<Row> lastRows(LineScanner batch, long linesBefore, CsvLayout csv) {
    CsvCells cells = new CsvCells(csv.grammar());
    byte[] bytes = batch.bytes();
    int column = csv.column();
    List<Row> rows = new ArrayList<>();
    for (int row = batch.size() - 1; row >= 0 && rows.size() < ROWS_SEARCHED; row--) {
      int start = batch.start(row);
      int end = batch.end(row);
      if (cells.cut(bytes, start, end, column + 1) > column
          && !cells.isBlank(bytes, cells.start(column), cells.end(column))) {
        String value = Printable.head(bytes, cells.start(column), cells.end(column), 100);
        rows.add(
            new Row(
                batch.offset(row),
                linesBefore + batch.linesBefore(row) + 1,
                value.matches("\\P{L}*\\d\\P{L}*"),
                Totals.hasLabel(Arrays.copyOfRange(bytes, start, end), csv),
                Printable.quote(bytes, start, end)));
      }
    }
    return rows;
  }
}
