package dev.nline.internal.plan;

import dev.nline.input.BlankLines;
import dev.nline.internal.scan.LineScanner;
import dev.nline.internal.split.Checkpoint;
import dev.nline.internal.split.FileLayout;
import dev.nline.internal.split.LineRules;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.util.Progressable;

/**
 * The line counts of a stretch of text, from its own start.
 *
 * @param checkpoints its first line and some later ones; any line can be found from the checkpoint
 *     before it
 * @param end where its last line ends
 * @param linesToLastText how many lines there are up to the last that is not blank; known only
 *     under {@link LineRules#dropsBlankEnd}
 */
public record LineCounts(List<Checkpoint> checkpoints, Checkpoint end, long linesToLastText)
    implements Serializable {
  public static final LineCounts EMPTY = new LineCounts(List.of(), Checkpoint.START, 0);

  /** Counts the lines that start before {@code stop}, with a checkpoint about every stride. */
  static LineCounts count(
      LineScanner batch, LineRules rules, long stop, long stride, Progressable progress)
      throws IOException {
    List<Checkpoint> checkpoints = new ArrayList<>();
    Checkpoint at = new Checkpoint(batch.offset(0), 0, 0);
    long linesToLastText = 0;
    long nextCheckpoint = 0;
    while (at.offset() < stop && batch.next()) {
      if (at.offset() >= nextCheckpoint) {
        checkpoints.add(at);
        nextCheckpoint = at.offset() + stride;
      }
      int size = batch.size();
      while (batch.offset(size - 1) >= stop) {
        size--;
      }
      if (rules.dropsBlankEnd()) {
        int toLastText = toLastText(batch, size);
        linesToLastText = toLastText == 0 ? linesToLastText : at.lines() + toLastText;
      }
      at =
          new Checkpoint(
              batch.offset(size), batch.linesBefore(size), at.kept() + kept(batch, size, rules));
      progress.progress();
    }
    return new LineCounts(checkpoints, at, linesToLastText);
  }

  /** Returns the counts of the lines before a file's data. */
  static LineCounts before(FileLayout layout) {
    return new LineCounts(List.of(), layout.data(), 0);
  }

  /** Returns the counts from one of its checkpoints on. */
  public LineCounts from(int checkpoint) {
    Checkpoint first = checkpoints.get(checkpoint);
    Checkpoint back = new Checkpoint(0, -first.lines(), -first.kept());
    return new LineCounts(
        checkpoints.stream().skip(checkpoint).map(later -> later.after(back)).toList(),
        end.after(back),
        0);
  }

  public boolean startsAt(long offset) {
    return !checkpoints.isEmpty() && checkpoints.get(0).offset() == offset;
  }

  /** Joins the counts of neighbouring stretches. */
  public static LineCounts join(List<LineCounts> parts) {
    List<Checkpoint> checkpoints = new ArrayList<>();
    Checkpoint end = Checkpoint.START;
    long linesToLastText = 0;
    for (LineCounts part : parts) {
      for (Checkpoint checkpoint : part.checkpoints) {
        checkpoints.add(checkpoint.after(end));
      }
      if (part.linesToLastText > 0) {
        linesToLastText = end.lines() + part.linesToLastText;
      }
      end = part.end.equals(Checkpoint.START) ? end : part.end.after(end);
    }
    return new LineCounts(checkpoints, end, linesToLastText);
  }

  /** Returns how many lines of a whole file mappers get. */
  long mappedLines(LineRules rules) {
    if (!rules.dropsBlankEnd()) {
      return end.kept();
    }
    long toLastText = Math.max(0, linesToLastText - rules.skipLines());
    if (rules.blankLines() == BlankLines.REFUSE) {
      return toLastText;
    }
    // Blank lines may end a record, as after an empty FASTQ read. Too few for a record are none.
    long inWholeRecords = end.kept() - end.kept() % rules.linesPerRecord();
    return toLastText <= inWholeRecords ? inWholeRecords : end.kept();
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
