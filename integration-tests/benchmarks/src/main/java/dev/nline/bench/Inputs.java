package dev.nline.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nline.decode.DecodedText;
import dev.nline.text.LineEnds;
import dev.nline.text.LineScanner;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.zip.GZIPOutputStream;

/** The input files, made on first use and kept for the next run. */
final class Inputs {
  private static final long GIB = 1L << 30;
  private static final long GZIP_BYTES = 100_000_000;

  private interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  private final Path folder;

  Inputs(Path folder) throws IOException {
    this.folder = Files.createDirectories(folder);
  }

  Path gibibyte(Corpus corpus) throws IOException {
    return file(corpus + ".txt", out -> corpus.write(out, GIB));
  }

  Path tenGibibytes(Corpus corpus) throws IOException {
    Path one = gibibyte(corpus);
    return file(
        corpus + "-10.txt",
        out -> {
          for (int copy = 0; copy < 10; copy++) {
            Files.copy(one, out);
          }
        });
  }

  Path tenLines() throws IOException {
    return file("ten.txt", out -> out.write("1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n".getBytes(UTF_8)));
  }

  /** Returns a file of about 100 MB, as compressed. */
  Path gzip(Corpus corpus) throws IOException {
    return file(
        corpus + ".gz",
        out -> {
          long sampleBytes = 8 << 20;
          ByteArrayOutputStream sample = new ByteArrayOutputStream();
          compress(corpus, sampleBytes, sample);
          compress(corpus, GZIP_BYTES * sampleBytes / sample.size(), out);
        });
  }

  static long countLines(Path file) throws IOException {
    try (InputStream raw = Files.newInputStream(file);
        DecodedText text = DecodedText.open(file.toString(), raw, null)) {
      LineScanner batch =
          LineScanner.measuring(text.stream(), 0, LineEnds.of(""), 1 << 20, 1 << 17);
      long lines = 0;
      while (batch.next()) {
        lines += batch.size();
      }
      return lines;
    }
  }

  private static void compress(Corpus corpus, long bytes, OutputStream to) throws IOException {
    try (OutputStream out = new BufferedOutputStream(new GZIPOutputStream(to), 1 << 16)) {
      corpus.write(out, bytes);
    }
  }

  private Path file(String name, Content content) throws IOException {
    Path file = folder.resolve(name.toLowerCase(Locale.ROOT));
    if (!Files.exists(file)) {
      System.err.println("making " + file.getFileName());
      Path draft = folder.resolve("draft");
      try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(draft), 1 << 20)) {
        content.writeTo(out);
      }
      // Or the disk would still be busy with it during the first timed run.
      try (RandomAccessFile written = new RandomAccessFile(draft.toFile(), "rw")) {
        written.getFD().sync();
      }
      Files.move(draft, file);
    }
    return file;
  }
}
