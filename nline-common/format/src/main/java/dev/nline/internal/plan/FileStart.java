package dev.nline.internal.plan;

import dev.nline.internal.decode.DecodedText;
import dev.nline.internal.files.InputFile;
import dev.nline.internal.scan.LineScanner;
import dev.nline.internal.scan.LineTooLongException;
import dev.nline.internal.split.FileLayout;
import dev.nline.internal.split.LineRules;
import dev.nline.internal.split.PlainLayout;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.conf.Configuration;

/**
 * What the start of a large file shows: whether it can be counted in ranges.
 *
 * @param headerEnd the least offset at which its first range may stop; negative if it cannot be cut
 */
record FileStart(long headerEnd, FileLayout layout) {
  static final FileStart CANNOT_BE_CUT = new FileStart(-1, PlainLayout.INSTANCE);

  static FileStart of(TextFile source, FileKind kind, LineRules rules, Configuration conf)
      throws IOException {
    try (DecodedText text = source.openIfRaw(conf).orElse(null)) {
      if (text == null) {
        return CANNOT_BE_CUT;
      }
      FileLayout layout = kind.readLayout(source, rules, conf, ThreadWorkers.memoryPerDecoder());
      if (!layout.isPlain()) {
        return layout.data().offset() < source.file().length()
            ? new FileStart(layout.data().offset(), layout)
            : CANNOT_BE_CUT;
      }
      return new FileStart(
          rules.skipLines() == 0 ? 0 : headerEnd(text.stream(), source.file(), rules), layout);
    }
  }

  /** Only the first range knows its lines' numbers, so it must hold all those to skip. */
  private static long headerEnd(InputStream in, InputFile file, LineRules rules)
      throws IOException {
    LineScanner batch = rules.withBufferFor(rules.skipLines()).measuring(in, 0);
    try {
      while (batch.next()) {
        if (batch.linesBefore(batch.size()) >= rules.skipLines()) {
          return batch.offset((int) (rules.skipLines() - batch.linesBefore(0)));
        }
      }
      return file.length();
    } catch (LineTooLongException e) {
      throw rules.tooLong(file.name(), 0, e);
    }
  }
}
