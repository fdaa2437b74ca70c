package dev.nline.internal.plan;

import dev.nline.internal.decode.DecodedText;
import dev.nline.internal.files.InputFile;
import dev.nline.internal.scan.LineScanner;
import dev.nline.internal.scan.LineTooLongException;
import dev.nline.internal.split.CsvLayout;
import dev.nline.internal.split.LineRules;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.util.Progressable;
import org.jspecify.annotations.Nullable;

/** Looks at the start of a large file, to learn whether it can be counted in ranges. */
record ProbeFile(TextFile source, LineRules rules) implements PlanTask<ProbeFile.Start> {
  /**
   * How a file starts.
   *
   * @param headerEnd the least offset at which its first range may stop; negative if it cannot be
   *     cut
   * @param csv the layout of a CSV file
   */
  record Start(long headerEnd, @Nullable CsvLayout csv) implements Serializable {}

  static final Start CANNOT_BE_CUT = new Start(-1, null);

  @Override
  public Start run(Configuration conf, Progressable progress) throws IOException {
    try (DecodedText text = source.openIfRaw(conf).orElse(null)) {
      if (text == null) {
        return CANNOT_BE_CUT;
      }
      CsvLayout csv = CsvProbe.layoutOf(source, rules, conf, ThreadWorkers.memoryPerDecoder());
      if (csv != null) {
        return csv.data().offset() < file().length()
            ? new Start(csv.data().offset(), csv)
            : CANNOT_BE_CUT;
      }
      return new Start(rules.skipLines() == 0 ? 0 : headerEnd(text.stream()), null);
    }
  }

  @Override
  public InputFile file() {
    return source.file();
  }

  @Override
  public long bytes() {
    return 0;
  }

  /** Only the first range knows its lines' numbers, so it must hold all those to skip. */
  private long headerEnd(InputStream in) throws IOException {
    LineScanner batch = rules.withBufferFor(rules.skipLines()).measuring(in, 0);
    try {
      while (batch.next()) {
        if (batch.linesBefore(batch.size()) >= rules.skipLines()) {
          return batch.offset((int) (rules.skipLines() - batch.linesBefore(0)));
        }
      }
      return file().length();
    } catch (LineTooLongException e) {
      throw rules.tooLong(file().name(), 0, e);
    }
  }
}
