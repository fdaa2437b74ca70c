package dev.nline.decode;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.nline.text.Printable;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.compress.compressors.snappy.FramedSnappyCompressorInputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.DefaultCodec;
import org.xerial.snappy.Snappy;

/** The compressed formats, known by suffix. Each reads joined members and needs no libhadoop. */
public enum Compression {
  /** The {@code gzip} command's format. */
  GZIP(".gz"),
  /** The {@code bzip2} command's format. */
  BZIP2(".bz2"),
  /** The {@code zstd} command's format. */
  ZSTD(".zst"),
  /** The {@code lz4} command's frames, or Hadoop's blocks. */
  LZ4(".lz4"),
  /** Snappy's own frames, or Hadoop's blocks. */
  SNAPPY(".snappy"),
  /** Hadoop's default codec, zlib. */
  DEFLATE(".deflate");

  private static final int BUFFER_BYTES = 1 << 16;
  private static final int SIGNATURE_BYTES = 12;

  /** As "zstd --long=31" writes. */
  private static final int ZSTD_LONGEST_WINDOW_BITS = 31;

  private final String suffix;

  Compression(String suffix) {
    this.suffix = suffix;
  }

  /** Returns the format that a file's name promises, in either letter case. */
  public static Optional<Compression> of(String fileName) {
    String name = fileName.toLowerCase(Locale.ROOT);
    return Arrays.stream(values()).filter(format -> name.endsWith(format.suffix)).findFirst();
  }

  /** Returns all the suffixes, for a message. */
  public static String suffixes() {
    return Arrays.stream(values()).map(format -> format.suffix).collect(Collectors.joining(" "));
  }

  /** Returns the content. Damage shows as an {@link UndecodableException}, here or on reading. */
  InputStream open(InputStream compressed) throws IOException {
    InputStream in = new BufferedInputStream(compressed, BUFFER_BYTES);
    byte[] head = DecodedText.peek(in, SIGNATURE_BYTES);
    try {
      if (head.length == 0) {
        throw new EOFException("it is empty");
      }
      return new DamageReporting(decompress(in, head));
    } catch (IOException | RuntimeException e) {
      throw damaged(e);
    }
  }

  private InputStream decompress(InputStream in, byte[] head) throws IOException {
    return switch (this) {
      // The JDK's gzip stream takes a later member with a damaged header for the end of the file.
      case GZIP -> new GzipCompressorInputStream(in, true);
      case BZIP2 -> new BZip2CompressorInputStream(in, true);
      case ZSTD -> new ZstdInputStreamNoFinalizer(in).setLongMax(ZSTD_LONGEST_WINDOW_BITS);
      case LZ4 -> Lz4.open(in, head);
      case SNAPPY ->
          FramedSnappyCompressorInputStream.matches(head, head.length)
              ? new FramedSnappyCompressorInputStream(in)
              : new HadoopBlockStream(in, Compression::unpackSnappy);
      case DEFLATE -> {
        DefaultCodec codec = new DefaultCodec();
        codec.setConf(new Configuration(false));
        yield codec.createInputStream(in);
      }
    };
  }

  private static int unpackSnappy(byte[] chunk, byte[] into) throws IOException {
    // The native code trusts that there is room.
    if (Integer.compareUnsigned(Snappy.uncompressedLength(chunk), into.length) > 0) {
      throw new IOException("a chunk is longer than its block");
    }
    return Snappy.uncompress(chunk, 0, chunk.length, into, 0);
  }

  private IOException damaged(Exception cause) {
    if (cause instanceof InterruptedIOException interrupted) {
      return interrupted;
    }
    String detail = Objects.requireNonNullElse(cause.getMessage(), "it ends too soon");
    return new UndecodableException(
        "damaged, cut off or not a %s file (%s)".formatted(suffix, Printable.escape(detail)),
        cause);
  }

  /** Tells the libraries' many exceptions apart from those of whoever consumes the content. */
  private final class DamageReporting extends BulkInputStream {
    private final InputStream content;

    DamageReporting(InputStream content) {
      super(content);
      this.content = content;
    }

    @Override
    int readSome(byte[] into, int offset, int length) throws IOException {
      try {
        return content.read(into, offset, length);
      } catch (IOException | RuntimeException e) {
        throw damaged(e);
      }
    }
  }
}
