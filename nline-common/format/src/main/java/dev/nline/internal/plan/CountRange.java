package dev.nline.internal.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nline.internal.files.InputFile;
import dev.nline.internal.scan.LineEnds;
import dev.nline.internal.scan.LineScanner;
import dev.nline.internal.split.LineRules;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.util.Progressable;

/** Counts the lines that start within a range of a plain UTF-8 file. */
record CountRange(InputFile file, LineRules rules, long stride, long offset, long stop)
    implements PlanTask<CountedText> {

  @Override
  public CountedText run(Configuration conf, Progressable progress) throws IOException {
    long start = offset == 0 ? 0 : firstLineStart(conf);
    if (start >= stop) {
      return new CountedText(file, UTF_8.name(), LineCounts.EMPTY);
    }
    LineRules fitted = (offset == 0 ? rules : rules.pastHeader()).withBufferFor(bytes());
    try (InputStream in = file.open(conf, start, file.length())) {
      LineCounts counts =
          LineCounts.count(fitted.measuring(in, start), fitted, stop, stride, progress);
      return new CountedText(file, UTF_8.name(), counts);
    }
  }

  @Override
  public long bytes() {
    return stop - offset;
  }

  /** Looks no further than the range, so that a long line is not read again by all it crosses. */
  private long firstLineStart(Configuration conf) throws IOException {
    LineEnds ends = rules.ends();
    long from = Math.max(0, offset - ends.lookBehind());
    try (InputStream in = file.open(conf, from, stop)) {
      LineScanner batch = LineScanner.measuring(in, from, ends, Integer.MAX_VALUE, 4096);
      return batch.next() ? batch.offset(1) : stop;
    }
  }
}
