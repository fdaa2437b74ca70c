package dev.nline.internal.resume;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.nline.internal.commit.Manifest;
import dev.nline.internal.output.LostTask;
import dev.nline.internal.split.Plan;
import dev.nline.internal.split.PlannedSplit;
import dev.nline.text.Printable;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Writes {@code _log.tsv}: a row for each split of a job that keeps work. */
final class SplitLog {

  /** What a spreadsheet would take for a formula, a quoted cell, a number or a date. */
  private static final Pattern NO_TEXT = Pattern.compile("\\s*[=+\\-@\"].*|\\d[\\d.,:/ eE-]*");

  private SplitLog() {}

  static void write(
      OutputStream file, Plan plan, Map<Integer, Manifest> done, Map<Integer, LostTask> failed)
      throws IOException {
    try (Writer out = new BufferedWriter(new OutputStreamWriter(file, UTF_8))) {
      out.write("file\tfirst_line\tlines\tstatus\ttries\tseconds\terror\n");
      for (PlannedSplit split : plan.splits()) {
        out.write(
            text(Printable.escape(split.first().file().name()))
                + "\t"
                + split.firstLine()
                + "\t"
                + split.lines()
                + "\t");
        Manifest manifest = done.get(split.index());
        if (manifest != null) {
          out.write(ending("done", manifest.tries(), manifest.millis(), ""));
        } else {
          LostTask task = requireNonNull(failed.get(split.index()));
          out.write(
              ending(
                  "failed",
                  task.tries(),
                  task.millis(),
                  String.valueOf(task.error().getMessage()).replace('\n', ' ')));
        }
      }
    }
  }

  private static String ending(String status, int tries, long millis, String error) {
    return String.format(
        Locale.ROOT, "%s\t%d\t%.3f\t%s\n", status, tries, millis / 1000.0, text(error));
  }

  private static String text(String printable) {
    String cell = printable.replace("\t", "\\t");
    return NO_TEXT.matcher(cell).matches() ? "'" + cell : cell;
  }
}
