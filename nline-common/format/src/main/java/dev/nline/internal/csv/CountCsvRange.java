package dev.nline.internal.csv;

import dev.nline.internal.files.InputFile;
import dev.nline.internal.plan.CountRange;
import dev.nline.internal.plan.CountedText;
import dev.nline.internal.plan.LineCounts;
import dev.nline.internal.plan.RangeTask;
import dev.nline.internal.scan.LineEnds;
import dev.nline.internal.scan.LineTooLongException;
import dev.nline.internal.split.LineRules;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.util.Progressable;

/**
 * Counts the records that start within a range of a CSV file.
 *
 * <p>A range cannot know whether its first line lies inside quotes, so it counts for both cases.
 * The two counts nearly always meet after a record or two, and share the rest.
 */
record CountCsvRange(CountRange range) implements RangeTask {
  @Override
  public CountedText run(Configuration conf, Progressable progress) throws IOException {
    if (range.isFirst()) {
      return range.run(conf, progress);
    }
    CsvLayout layout = (CsvLayout) rules().layout();
    long start = range.firstStart(LineEnds.of(""), conf);
    LineCounts outside = guess(start, range.stop(), conf, progress);
    if (layout.quotes() == Quotes.NONE) {
      return range.counted(outside);
    }
    long afterQuotes = range.firstEnd(start, CsvRecordEnds.insideQuotes(layout.grammar()), conf);
    return range
        .counted(outside)
        .withSecondGuess(countUpToMeeting(afterQuotes, outside, conf, progress));
  }

  @Override
  public LineCounts resolve(CountedText counted, long start, Configuration conf)
      throws IOException {
    if (counted.counts().startsAt(start)) {
      return counted.counts();
    }
    // A guess that met a fault was dropped. If it was the true one, counting again throws that.
    return counted.secondGuess().startsAt(start)
        ? counted.secondGuess()
        : range.count(start, range.stop(), conf, () -> {});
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
    return guess(start, range.stop(), conf, progress);
  }

  private LineCounts guess(long start, long end, Configuration conf, Progressable progress)
      throws IOException {
    try {
      return range.count(start, end, conf, progress);
    } catch (LineTooLongException perhapsAWrongGuess) {
      return LineCounts.EMPTY;
    }
  }

  @Override
  public LineRules rules() {
    return range.rules();
  }

  @Override
  public InputFile file() {
    return range.file();
  }

  @Override
  public long offset() {
    return range.offset();
  }

  @Override
  public long bytes() {
    return range.bytes();
  }
}
