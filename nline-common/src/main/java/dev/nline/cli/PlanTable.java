package dev.nline.cli;

import dev.nline.input.Line;
import dev.nline.input.LineSplit;
import dev.nline.input.Plan;
import dev.nline.input.SplitReader;
import dev.nline.text.Printable;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** Prints a plan: a row a split and, on request, the records that its mapper would get. */
final class PlanTable {
  private static final List<String> HEADER =
      List.of("split", "first_line", "lines", "offset", "bytes", "hosts", "file");
  private static final int NUMBER_COLUMNS = 5;

  private PlanTable() {}

  static void print(Plan plan, boolean withRecords, Configuration conf, PrintWriter out)
      throws IOException {
    int[] widths = HEADER.stream().mapToInt(String::length).toArray();
    for (LineSplit split : plan.splits()) {
      List<String> cells = cells(split);
      Arrays.setAll(widths, column -> Math.max(widths[column], cells.get(column).length()));
    }
    printRow(HEADER, widths, out);
    for (LineSplit split : plan.splits()) {
      printRow(cells(split), widths, out);
      if (withRecords) {
        printRecords(split, conf, out);
      }
    }
  }

  /** Returns a split's hosts as one word. */
  static String hosts(LineSplit split) {
    String hosts = String.join(",", split.getLocations());
    return hosts.isEmpty() ? "-" : Printable.escape(hosts);
  }

  private static List<String> cells(LineSplit split) {
    return List.of(
        Integer.toString(split.index()),
        Long.toString(split.firstLine()),
        Long.toString(split.lines()),
        Long.toString(split.getStart()),
        Long.toString(split.getLength()),
        hosts(split),
        Printable.escape(split.fileName()));
  }

  private static void printRow(List<String> cells, int[] widths, PrintWriter out) {
    int last = cells.size() - 1;
    for (int column = 0; column < last; column++) {
      String cell = cells.get(column);
      String padding = " ".repeat(widths[column] - cell.length());
      out.print((column < NUMBER_COLUMNS ? padding + cell : cell + padding) + "  ");
    }
    out.println(cells.get(last));
  }

  private static void printRecords(LineSplit split, Configuration conf, PrintWriter out)
      throws IOException {
    try (SplitReader reader = new SplitReader(split, conf, rejected -> {})) {
      // The error is a reader that has gone, as "head" does.
      while (!out.checkError() && reader.nextBatch()) {
        for (int i = 0; i < reader.size(); i++) {
          Line line = reader.line(i);
          out.println("       (" + line.offset() + "," + Printable.escape(line.toString()) + ")");
        }
      }
    }
  }
}
