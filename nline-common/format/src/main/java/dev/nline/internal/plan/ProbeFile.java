package dev.nline.internal.plan;

import dev.nline.internal.decode.DecodedText;
import dev.nline.internal.files.InputFile;
import dev.nline.internal.scan.LineScanner;
import dev.nline.internal.scan.LineTooLongException;
import dev.nline.internal.split.LineRules;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.util.Progressable;

/**
 * Looks at the start of a large file, to learn whether it can be counted in ranges. The answer is
 * the least offset at which the first range may stop, or {@link #CANNOT_BE_CUT}.
 */
record ProbeFile(TextFile source, LineRules rules) implements PlanTask<Long> {
  static final long CANNOT_BE_CUT = -1;

  @Override
  public Long run(Configuration conf, Progressable progress) throws IOException {
    try (DecodedText text = source.openIfRaw(conf).orElse(null)) {
      if (text == null) {
        return CANNOT_BE_CUT;
      }
      return rules.skipLines() == 0 ? 0 : headerEnd(text.stream());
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
        if (batch.linesBefore() + batch.size() >= rules.skipLines()) {
          return batch.offset((int) (rules.skipLines() - batch.linesBefore()));
        }
      }
      return file().length();
    } catch (LineTooLongException e) {
      throw rules.tooLong(file().name(), 0, e);
    }
  }
}
