package dev.nline.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nline.internal.decode.DecodedText;
import dev.nline.internal.scan.LineEnds;
import dev.nline.internal.scan.LineScanner;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.RandomAccessFile;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.io.FileUtils;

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

  Path mebibytes(Corpus corpus, int size) throws IOException {
    return file(corpus + "-" + size + "m.txt", out -> corpus.write(out, (long) size << 20));
  }

  /** Returns a folder with the lines of a file in so many pieces, each named with this suffix. */
  Path inPieces(Path whole, int pieces, String suffix) throws IOException {
    Path target = folder.resolve(whole.getFileName() + "-in-" + pieces + suffix.replace('.', '-'));
    if (!Files.exists(target)) {
      System.err.println("making " + target.getFileName());
      Path draft = Files.createDirectories(folder.resolve("draft-folder"));
      FileUtils.cleanDirectory(draft.toFile());
      long lines = countLines(whole);
      try (BufferedReader in = Files.newBufferedReader(whole)) {
        for (int piece = 0; piece < pieces; piece++) {
          OutputStream file =
              Files.newOutputStream(draft.resolve("%05d%s".formatted(piece, suffix)));
          try (Writer out =
              new BufferedWriter(
                  new OutputStreamWriter(
                      suffix.equals(".gz") ? new GZIPOutputStream(file, 1 << 16) : file, UTF_8))) {
            for (long line = lines * piece / pieces; line < lines * (piece + 1) / pieces; line++) {
              out.append(in.readLine()).append('\n');
            }
          }
        }
      }
      Files.move(draft, target);
    }
    return target;
  }

  /** Returns 1 GiB of rows with five columns. One row in ten has a note that spans lines. */
  Path table() throws IOException {
    return file(
        "table.csv",
        out -> {
          SplittableRandom random = new SplittableRandom(5);
          String[] shops = {"north", "south", "east", "\"west, old town\""};
          String[] notes = {"paid in full", "sent by post", "none", "\"asked for a \"\"copy\"\"\""};
          out.write("id,day,amount,shop,note\n".getBytes(UTF_8));
          for (long id = 1, written = 0; written < GIB; id++) {
            String note =
                random.nextInt(10) == 0
                    ? "\"call back,\nthen write\""
                    : notes[random.nextInt(notes.length)];
            byte[] row =
                (id
                        + ","
                        + LocalDate.ofEpochDay(20_000 + random.nextInt(999))
                        + ","
                        + random.nextInt(-999_999, 1_000_000)
                        + ","
                        + shops[random.nextInt(shops.length)]
                        + ","
                        + note
                        + "\n")
                    .getBytes(UTF_8);
            out.write(row);
            written += row.length;
          }
        });
  }

  /** Returns a CSV file with a town for each name of {@link Corpus#SCORES}. */
  Path towns() throws IOException {
    return file(
        "towns.csv",
        out -> {
          out.write("name,town\n".getBytes(UTF_8));
          for (int name = 0; name < Corpus.NAMES; name++) {
            out.write((Corpus.name(name) + ",town " + name % 97 + "\n").getBytes(UTF_8));
          }
        });
  }

  Path growthRates() throws IOException {
    return file(
        "rates.txt",
        out -> {
          for (int rate = 100; rate < 400; rate++) {
            out.write((BigDecimal.valueOf(rate, 2) + "\n").getBytes(UTF_8));
          }
        });
  }

  /** Returns the numbers from 1 on, one on each line. */
  Path sequence(int lines) throws IOException {
    return file(
        "sequence-" + lines + ".txt",
        out -> {
          for (int line = 1; line <= lines; line++) {
            out.write((line + "\n").getBytes(UTF_8));
          }
        });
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
        DecodedText text = DecodedText.open(file.toString(), raw, null, null, false, 1 << 30)) {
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
