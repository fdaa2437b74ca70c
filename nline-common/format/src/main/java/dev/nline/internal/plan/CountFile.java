package dev.nline.internal.plan;

import dev.nline.input.InputException;
import dev.nline.input.InputSettings;
import dev.nline.internal.decode.DecodedText;
import dev.nline.internal.decode.NeedsMemoryException;
import dev.nline.internal.decode.UndecodableException;
import dev.nline.internal.files.InputFile;
import dev.nline.internal.files.Scratch;
import dev.nline.internal.files.ScratchFile;
import dev.nline.internal.files.Storage;
import dev.nline.internal.scan.LineTooLongException;
import dev.nline.internal.split.FileLayout;
import dev.nline.internal.split.LineRules;
import dev.nline.internal.submit.ReadAhead;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import org.apache.commons.io.input.TeeInputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.util.Progressable;

/** Counts a file's lines from start to end, and on the way decodes it to scratch if it must. */
record CountFile(TextFile source, FileKind kind, LineRules rules, long stride, Scratch scratch)
    implements PlanTask<CountedText> {
  /** From this size on, one thread decodes while another counts and writes. */
  private static final long READ_AHEAD_BYTES = 1 << 20;

  @Override
  public CountedText run(Configuration conf, Progressable progress) throws IOException {
    try {
      try {
        return decodeAndCount(conf, ThreadWorkers.memoryPerDecoder(), progress);
      } catch (NeedsMemoryException e) {
        synchronized (CountFile.class) { // only one decoder at a time gets this much
          return decodeAndCount(conf, Runtime.getRuntime().maxMemory() / 2, progress);
        }
      }
    } catch (UndecodableException e) {
      throw source.refused(e);
    }
  }

  private CountedText decodeAndCount(Configuration conf, long memory, Progressable progress)
      throws IOException {
    FileLayout layout = kind.readLayout(source, rules, conf, memory);
    try (DecodedText text = source.open(conf, memory)) {
      String encoding = text.encoding().name();
      if (text.isRaw()) {
        return new CountedText(
            file(),
            encoding,
            count(text.stream(), rules.within(layout).withBufferFor(bytes()), progress),
            layout);
      }
      // The name is new for each attempt, so a retry never meets a half-written copy.
      Path copy = scratch.resolve(conf, Storage.uniqueName("text-"));
      FileSystem fs = Storage.of(copy, conf);
      if (file().isEncrypted() && !Storage.isInEncryptionZone(fs.getFileStatus(scratch.root()))) {
        throw InputException.in(
            file().name(),
            "is in an encryption zone, and its decoded copy would be in the clear\nName a folder in such a zone with -D "
                + InputSettings.SCRATCH_DIR
                + "=DIR");
      }
      LineCounts counts;
      try (OutputStream out = new ScratchFile(fs, copy, file().name());
          InputStream in =
              bytes() < READ_AHEAD_BYTES
                  ? text.stream()
                  : new ReadAhead(block -> text.stream().readNBytes(block, 0, block.length))) {
        counts =
            count(
                new TeeInputStream(in, out),
                rules.within(layout).withBufferFor(16 * bytes()),
                progress);
      }
      return new CountedText(
          InputFile.of(file().name(), fs.getFileStatus(copy)), encoding, counts, layout);
    }
  }

  @Override
  public InputFile file() {
    return source.file();
  }

  @Override
  public long bytes() {
    return file().length();
  }

  @Override
  public boolean isSlow() {
    return source.isNamedAsCompressed() || bytes() > file().blockSize();
  }

  private LineCounts count(InputStream in, LineRules fitted, Progressable progress)
      throws IOException {
    LineCounts header = LineCounts.before(fitted.layout());
    long start = header.end().offset();
    IOUtils.copyBytes(
        in, OutputStream.nullOutputStream(), start, false); // a skip would not reach the copy
    try {
      return LineCounts.join(
          List.of(
              header,
              LineCounts.count(
                  fitted.measuring(in, start), fitted, Long.MAX_VALUE, stride, progress)));
    } catch (LineTooLongException e) {
      throw fitted.tooLong(file().name(), header.end().lines(), e);
    }
  }
}
