package dev.nline.internal.decode;

import dev.nline.internal.scan.Utf8;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.sevenz.SevenZFile;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.apache.commons.compress.compressors.CompressorException;
import org.apache.commons.compress.compressors.CompressorStreamFactory;

/** What the first bytes of a file say about it. */
final class Heads {
  /** Enough for a tar header's signature. */
  static final int BYTES = 272;

  private Heads() {}

  /** Returns the next bytes of a stream that supports {@link InputStream#mark}, and stays put. */
  static byte[] peek(InputStream in, int count) throws IOException {
    in.mark(count);
    byte[] head = new byte[count];
    int length = in.readNBytes(head, 0, count);
    in.reset();
    return Arrays.copyOf(head, length);
  }

  /** Passes the frames that both lz4 and zstd define for other programs' data. */
  static void skipSkippableFrames(InputStream in) throws IOException {
    for (byte[] head = peek(in, 8); isSkippableFrame(head); head = peek(in, 8)) {
      in.skipNBytes(8 + Integer.toUnsignedLong(littleEndian(head).getInt(4)));
    }
  }

  static boolean isSkippableFrame(byte[] head) {
    return head.length >= 8 && littleEndian(head).getInt(0) >>> 4 == 0x184D2A5;
  }

  /** Returns the library's name for the compression that these bytes start, if they start any. */
  static Optional<String> compression(byte[] head, boolean mustBeUtf8) {
    if (isPlainAscii(head)) {
      return Optional.empty();
    }
    String name;
    try {
      name = CompressorStreamFactory.detect(new ByteArrayInputStream(head));
    } catch (CompressorException none) {
      return Optional.empty();
    }
    // Text can start with these signatures too: "BZh", "x^", and "]" in UTF-32.
    boolean isText =
        switch (name) {
          case CompressorStreamFactory.BZIP2 -> !hasControlByte(head, 16);
          case CompressorStreamFactory.DEFLATE, CompressorStreamFactory.LZMA ->
              !mustBeUtf8 || isUtf8(head);
          default -> false;
        };
    return isText ? Optional.empty() : Optional.of(name);
  }

  /** Returns the kind of archive that these bytes start. A tar archive is even valid UTF-8. */
  static Optional<String> archive(byte[] head) {
    if (isPlainAscii(head)) {
      return Optional.empty();
    }
    if (TarArchiveInputStream.matches(head, head.length)) {
      return Optional.of("a tar archive");
    }
    if (head[0] == 'P' && ZipArchiveInputStream.matches(head, head.length)) {
      return Optional.of("a zip archive or an Office document");
    }
    boolean isSevenZip = head[0] == '7' && SevenZFile.matches(head, head.length);
    return isSevenZip ? Optional.of("a 7z archive") : Optional.empty();
  }

  /**
   * Returns the UTF-16 or UTF-32 that these bytes seem to be in. Such text is often valid UTF-8
   * too, and would be counted as garbage. It has NULs beside each line feed or, on one long line,
   * beside each character.
   */
  static Optional<String> wideEncoding(byte[] head) {
    if (!Utf8.hasNul(head, 0, head.length)) {
      return Optional.empty();
    }
    return Stream.of("UTF-32LE", "UTF-32BE", "UTF-16LE", "UTF-16BE")
        .filter(name -> seemsToBe(name, head))
        .findFirst();
  }

  private static boolean seemsToBe(String encoding, byte[] head) {
    int unitBytes = encoding.startsWith("UTF-32") ? 4 : 2;
    String text = new String(head, Charset.forName(encoding));
    long narrow = text.chars().filter(c -> c > 0 && c < 0x100).count();
    long feeds = text.chars().filter(c -> c == '\n').count();

    long feedBytes = IntStream.range(0, head.length).filter(at -> head[at] == '\n').count();
    return head.length % unitBytes == 0
        && narrow >= 2
        && (2 * feeds > feedBytes || narrow == head.length / unitBytes);
  }

  /** The last character may be cut off, since a head is only the start of its file. */
  private static boolean isUtf8(byte[] head) {
    int end = head.length < BYTES ? head.length : Utf8.characterStart(head, head.length - 1);
    return Utf8.isValid(head, 0, end);
  }

  private static boolean isPlainAscii(byte[] head) {
    return Utf8.skipAscii(head, 0, head.length) == head.length
        && !hasControlByte(head, head.length);
  }

  /** Looks for the bytes below a tab. Every bzip2 header has one. */
  private static boolean hasControlByte(byte[] head, int within) {
    for (int at = 0; at < Math.min(within, head.length); at++) {
      if (head[at] >= 0 && head[at] < '\t') {
        return true;
      }
    }
    return false;
  }

  private static ByteBuffer littleEndian(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }
}
