package dev.nline.input;

import dev.nline.text.LineScanner;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.util.Progressable;

/**
 * The line counts of a stretch of text, from its own start.
 *
 * @param marks its first line and some later ones; any line can be found from the mark before it
 * @param end where its last line ends
 * @param linesToLastText how many lines there are up to the last that is not blank; known only
 *     under {@link BlankLines#REFUSE}
 */
record Tally(List<Mark> marks, Mark end, long linesToLastText) implements Serializable {
  static final Tally EMPTY = new Tally(List.of(), Mark.START, 0);

  /** Counts the lines that start before {@code stop}, with a mark about every stride. */
  static Tally count(
      LineScanner batch, LineRules rules, long stop, long stride, Progressable progress)
      throws IOException {
    List<Mark> marks = new ArrayList<>();
    Mark at = new Mark(batch.offset(0), 0, 0);
    long linesToLastText = 0;
    long nextMark = 0;
    while (at.offset() < stop && batch.next()) {
      if (at.offset() >= nextMark) {
        marks.add(at);
        nextMark = at.offset() + stride;
      }
      int size = batch.size();
      while (batch.offset(size - 1) >= stop) {
        size--;
      }
      if (rules.blankLines() == BlankLines.REFUSE) {
        int toLastText = toLastText(batch, size);
        linesToLastText = toLastText == 0 ? linesToLastText : at.lines() + toLastText;
      }
      at = new Mark(batch.offset(size), at.lines() + size, at.kept() + kept(batch, size, rules));
      progress.progress();
    }
    return new Tally(marks, at, linesToLastText);
  }

  /** Joins the tallies of neighbouring stretches. */
  static Tally join(List<Tally> parts) {
    List<Mark> marks = new ArrayList<>();
    Mark end = Mark.START;
    long linesToLastText = 0;
    for (Tally part : parts) {
      for (Mark mark : part.marks) {
        marks.add(mark.after(end));
      }
      if (part.linesToLastText > 0) {
        linesToLastText = end.lines() + part.linesToLastText;
      }
      end = part.marks.isEmpty() ? end : part.end.after(end);
    }
    return new Tally(marks, end, linesToLastText);
  }

  /** Returns how many lines of a whole file mappers get. */
  long mappedLines(LineRules rules) {
    return rules.blankLines() == BlankLines.REFUSE
        ? Math.max(0, linesToLastText - rules.skipLines())
        : end.kept();
  }

  private static int toLastText(LineScanner batch, int size) {
    int lines = size;
    while (lines > 0 && batch.isBlank(lines - 1)) {
      lines--;
    }
    return lines;
  }

  private static int kept(LineScanner batch, int size, LineRules rules) {
    if (rules.keepsAll(batch, 0)) {
      return size;
    }
    int kept = 0;
    for (int line = 0; line < size; line++) {
      kept += rules.keeps(batch, line, 0) ? 1 : 0;
    }
    return kept;
  }
}
