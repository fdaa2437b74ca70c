package dev.nline.internal.task;

import dev.nline.internal.files.Storage;
import dev.nline.internal.scan.LineEnds;
import dev.nline.internal.scan.LineScanner;
import dev.nline.internal.split.SplitRange;
import dev.nline.internal.split.TaggedSplits;
import dev.nline.text.Printable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.mapreduce.lib.input.NLineInputFormat;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;

/** Says where a record lies that another input format than the kit's has read. */
final class RecordPlace {
  /** These formats give a line's offset as its key. */
  private static final Set<Class<?>> BY_OFFSET =
      Set.of(
          TextInputFormat.class,
          NLineInputFormat.class,
          org.apache.hadoop.mapred.TextInputFormat.class,
          org.apache.hadoop.mapred.lib.NLineInputFormat.class);

  /** Counting further would hold up the error for too long. */
  private static final long FARTHEST_OFFSET = 4L << 30;

  private static final int READ_BYTES = 64 << 10;

  private RecordPlace() {}

  /** Returns the file, the line's number if that can be known, and the key. */
  static String of(Object split, Object key, Configuration conf) {
    Path file = SplitRange.of(split, 0).get(0).path();
    String line = "";
    if (file != null
        && key instanceof LongWritable offset
        && offset.get() <= FARTHEST_OFFSET
        && BY_OFFSET.contains(TaggedSplits.formatOf(split, conf))
        && new CompressionCodecFactory(conf).getCodec(file) == null) {
      try {
        line = ":" + lineAt(offset.get(), file, conf);
      } catch (IOException cannotCount) {
        // The key alone must do.
      }
    }
    return Printable.escape(SplitRange.fileOf(split, conf)) + line + ", key " + Flow.show(key);
  }

  /** Returns the number of the line that holds the byte at this offset. */
  private static long lineAt(long offset, Path file, Configuration conf) throws IOException {
    long lines = 0;
    try (InputStream in = Storage.of(file, conf).open(file)) {
      LineScanner batch = LineScanner.reading(in, 0, LineEnds.of(""), 128 << 20, READ_BYTES);
      while (batch.next()) {
        for (int line = 0; line < batch.size(); line++, lines++) {
          if (lines > 0 && batch.offset(line) > offset) {
            return lines;
          }
        }
      }
    }
    return lines;
  }
}
