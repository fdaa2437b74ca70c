package dev.nline.internal.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nline.input.Line;
import dev.nline.internal.read.Refusals;
import dev.nline.internal.read.SplitReader;
import dev.nline.internal.split.Plan;
import dev.nline.internal.split.PlannedSplit;
import dev.nline.internal.split.SplitRange;
import dev.nline.text.Printable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/**
 * Prints a plan: a row for each split and each file in it and, on request, the mappers' records.
 */
public final class PlanTable {
  private static final List<String> HEADER =
      List.of("split", "first_line", "lines", "offset", "bytes", "hosts", "file");
  private static final int NUMBER_COLUMNS = 5;

  private PlanTable() {}

  public static void print(Plan plan, boolean withRecords, Configuration conf, OutputStream stream)
      throws IOException {
    Writer out = new OutputStreamWriter(stream, UTF_8);
    int[] widths = HEADER.stream().mapToInt(String::length).toArray();
    List<SplitRange> ranges = plan.ranges();
    ranges.stream()
        .map(PlanTable::cells)
        .forEach(
            cells ->
                Arrays.setAll(
                    widths, column -> Math.max(widths[column], cells.get(column).length())));
    printRow(HEADER, widths, out);
    for (SplitRange range : ranges) {
      printRow(cells(range), widths, out);
      if (withRecords && range.planned() != null) {
        printRecords(range.planned(), conf, out);
      }
    }
    out.flush();
  }

  /** Another format does not say which lines a split has. */
  static List<String> cells(SplitRange range) {
    PlannedSplit lines = range.planned();
    return List.of(
        Integer.toString(range.split()),
        lines == null ? "-" : Long.toString(lines.firstLine()),
        lines == null ? "-" : Long.toString(lines.lines()),
        range.path() == null ? "-" : Long.toString(range.offset()),
        range.path() == null ? "-" : Long.toString(range.bytes()),
        range.hosts().isEmpty() ? "-" : Printable.escape(String.join(",", range.hosts())),
        Printable.escape(range.file()));
  }

  private static void printRow(List<String> cells, int[] widths, Writer out) throws IOException {
    int last = cells.size() - 1;
    for (int column = 0; column < last; column++) {
      String cell = cells.get(column);
      String padding = " ".repeat(widths[column] - cell.length());
      out.write((column < NUMBER_COLUMNS ? padding + cell : cell + padding) + "  ");
    }
    out.write(cells.get(last) + "\n");
  }

  private static void printRecords(PlannedSplit split, Configuration conf, Writer out)
      throws IOException {
    Refusals refusals = Refusals.of(split, conf, (entry, lines) -> {});
    try (SplitReader reader = new SplitReader(split, conf, refusals)) {
      while (reader.nextLine()) {
        Line line = reader.line();
        out.write("       (" + line.offset() + "," + Printable.escape(line.toString()) + ")\n");
      }
    }
  }
}
