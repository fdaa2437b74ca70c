package dev.nline.internal.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nline.internal.files.InputFile;
import dev.nline.internal.scan.LineEnds;
import dev.nline.internal.scan.LineScanner;
import dev.nline.internal.scan.LineTooLongException;
import dev.nline.internal.scan.Quotes;
import dev.nline.internal.split.CsvLayout;
import dev.nline.internal.split.LineRules;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.util.Progressable;

/**
 * Counts the lines that start within a range of a plain UTF-8 file.
 *
 * <p>A range of a CSV file cannot know whether its first line lies inside quotes, so it counts for
 * both cases. The two counts nearly always meet after a record or two, and share the rest.
 */
record CountRange(InputFile file, LineRules rules, long stride, long offset, long stop)
    implements PlanTask<CountedText> {
  @Override
  public CountedText run(Configuration conf, Progressable progress) throws IOException {
    CsvLayout csv = rules.csv();
    if (offset == (csv == null ? 0 : csv.data().offset())) {
      return counted(count(offset, stop, conf, progress), LineCounts.EMPTY);
    }
    LineEnds ends = csv == null ? rules.ends() : LineEnds.of("");
    long start = firstEnd(Math.max(0, offset - ends.lookBehind()), ends, conf);
    if (csv == null) {
      return counted(count(start, stop, conf, progress), LineCounts.EMPTY);
    }
    LineCounts outside = guess(start, stop, conf, progress);
    if (csv.quotes() == Quotes.NONE) {
      return counted(outside, LineCounts.EMPTY);
    }
    long afterQuotes = firstEnd(start, LineEnds.ofCsv(csv.grammar(), true), conf);
    return counted(outside, countUpToMeeting(afterQuotes, outside, conf, progress));
  }

  /**
   * Returns the counts that are true, once the ranges before have shown where its first line
   * starts.
   */
  LineCounts resolve(CountedText counted, long start, Configuration conf) throws IOException {
    if (rules.csv() == null || counted.counts().startsAt(start)) {
      return counted.counts();
    }
    // A guess that met a fault was dropped. If it was the true one, counting again throws that.
    return counted.ifInQuotes().startsAt(start)
        ? counted.ifInQuotes()
        : count(start, stop, conf, () -> {});
  }

  @Override
  public long bytes() {
    return stop - offset;
  }

  private CountedText counted(LineCounts counts, LineCounts ifInQuotes) {
    return new CountedText(file, UTF_8.name(), counts, rules.csv(), ifInQuotes);
  }

  private LineCounts countUpToMeeting(
      long start, LineCounts other, Configuration conf, Progressable progress) throws IOException {
    for (int i = 0; i < other.checkpoints().size(); i++) {
      long meeting = other.checkpoints().get(i).offset();
      if (meeting > start) {
        LineCounts head = guess(start, meeting, conf, progress);
        if (head.end().offset() == meeting) {
          return LineCounts.join(List.of(head, other.from(i)));
        }
        break;
      }
    }
    return guess(start, stop, conf, progress);
  }

  private LineCounts guess(long start, long end, Configuration conf, Progressable progress)
      throws IOException {
    try {
      return count(start, end, conf, progress);
    } catch (LineTooLongException perhapsAWrongGuess) {
      return LineCounts.EMPTY;
    }
  }

  private LineCounts count(long start, long end, Configuration conf, Progressable progress)
      throws IOException {
    if (start >= end) {
      return LineCounts.EMPTY;
    }
    LineRules fitted = (offset == 0 ? rules : rules.pastHeader()).withBufferFor(bytes());
    try (InputStream in = file.open(conf, start, file.length())) {
      return LineCounts.count(fitted.measuring(in, start), fitted, end, stride, progress);
    }
  }

  /** Looks no further than the range, so that a long line is not read again by all it crosses. */
  private long firstEnd(long from, LineEnds ends, Configuration conf) throws IOException {
    try (InputStream in = file.open(conf, from, stop)) {
      LineScanner batch = LineScanner.measuring(in, from, ends, Integer.MAX_VALUE, 4096);
      return batch.next() ? batch.offset(1) : stop;
    } catch (LineTooLongException quoteIsStillOpen) {
      return stop;
    }
  }
}
