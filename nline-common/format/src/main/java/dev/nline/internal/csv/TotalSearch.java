package dev.nline.internal.csv;

import static java.util.stream.Collectors.joining;

import dev.nline.input.BadLines;
import dev.nline.input.InputException;
import dev.nline.input.InputSettings;
import dev.nline.internal.csv.LastRows.Row;
import dev.nline.internal.plan.CountedText;
import dev.nline.internal.settings.Settings;
import dev.nline.internal.split.LineRules;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** Looks for totals at a file's end, which a job would count twice, before any task starts. */
record TotalSearch(CountedText counted, LineRules rules, Configuration conf) {
  /** So many rows at the end show which labels ordinary rows have. */
  private static final int COMPARED_ROWS = 1000;

  /** Refuses a total or, if bad lines are set aside, notes it in the text's layout. */
  CountedText run() throws IOException {
    CsvLayout layout = (CsvLayout) counted.layout();
    LastRows end = new LastRows(counted, layout, rules, conf);
    if (end.read(TotalRules.LAST_ROWS).stream().allMatch(row -> row.content().labels().isEmpty())) {
      return counted;
    }
    List<Row> rows = end.read(COMPARED_ROWS);
    List<Row> totals = new TotalRules(rows).totals();
    if (totals.isEmpty()) {
      return counted;
    }
    long first = totals.get(0).offset();
    List<Row> dataBelow =
        rows.stream()
            .filter(row -> row.offset() > first && row.content().hasNumber())
            .filter(row -> !totals.contains(row))
            .toList();
    if (Settings.badLines(conf) == BadLines.FAIL) {
      throw refused(totals, dataBelow);
    }
    List<Long> labelledData =
        dataBelow.stream()
            .filter(row -> !row.content().labels().isEmpty())
            .map(Row::offset)
            .toList();
    return counted.withLayout(layout.withTotals(new Totals(first, labelledData)));
  }

  private InputException refused(List<Row> totals, List<Row> dataBelow) {
    String lines = totals.stream().map(row -> String.valueOf(row.line())).collect(joining(", "));
    String advice =
        "Set %s aside with -D %s=skip or, if it is data, add -D %s=true\n"
            .formatted(
                totals.size() == 1 ? "it" : "lines " + lines,
                InputSettings.BAD_LINES,
                InputSettings.CSV_TOTAL_IS_DATA);
    if (!dataBelow.isEmpty()) {
      Row next = dataBelow.get(dataBelow.size() - 1);
      advice +=
          "Line %d is then still read as data: %s. Remove the rows below the total that are not data\n"
              .formatted(next.line(), next.quoted());
    }
    return InputException.at(
        counted.text().name(),
        totals.get(0).line(),
        "%s: %s\n%sOnly the file's end was searched, so remove any subtotals among the data"
            .formatted(Totals.REASON, totals.get(0).quoted(), advice));
  }
}
