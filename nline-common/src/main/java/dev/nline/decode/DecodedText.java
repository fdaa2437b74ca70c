package dev.nline.decode;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.ByteOrderMark;
import org.jspecify.annotations.Nullable;

/**
 * A file's content as UTF-8.
 *
 * @param stream the text
 * @param encoding what the file is written in
 * @param isRaw whether the text is the file's own bytes, so that it can be read from any offset
 */
public record DecodedText(InputStream stream, Charset encoding, boolean isRaw)
    implements Closeable {

  /** The longer marks come first, because UTF-32LE's starts with UTF-16LE's. */
  private static final List<ByteOrderMark> MARKS =
      List.of(
          ByteOrderMark.UTF_32LE,
          ByteOrderMark.UTF_32BE,
          ByteOrderMark.UTF_8,
          ByteOrderMark.UTF_16LE,
          ByteOrderMark.UTF_16BE);

  /**
   * Opens a file's bytes. Its encoding is what a byte-order mark says, else {@code named}, else
   * UTF-8.
   */
  public static DecodedText open(String fileName, InputStream raw, @Nullable Charset named)
      throws IOException {
    Optional<Compression> compression = Compression.of(fileName);
    InputStream content = compression.isPresent() ? compression.get().open(raw) : raw;
    InputStream in = new BufferedInputStream(content, Signature.BYTES);
    byte[] head = peek(in, Signature.BYTES);
    Signature.requireNone(head);
    Optional<ByteOrderMark> mark = MARKS.stream().filter(m -> startsWith(head, m)).findFirst();
    if (mark.isEmpty() && named == null && isUnmarkedUtf16(head)) {
      throw new NotTextException(
          "NUL bytes as in UTF-16, but no byte-order mark"
              + "\nName the file's encoding, as in --encoding UTF-16LE");
    }
    Charset encoding =
        mark.map(m -> Charset.forName(m.getCharsetName())).orElse(named == null ? UTF_8 : named);
    if (head.length > 0 && encoding.name().matches("UTF-(16|32)")) {
      // The JDK would take it for big-endian, and most such files are not.
      throw new NotTextException(
          "no byte-order mark\nName the order too: --encoding %1$sLE or %1$sBE"
              .formatted(encoding));
    }
    if (encoding.equals(UTF_8)) {
      return new DecodedText(in, UTF_8, compression.isEmpty());
    }
    in.skipNBytes(mark.map(ByteOrderMark::length).orElse(0));
    return new DecodedText(new Utf8Transcoder(in, encoding), encoding, false);
  }

  @Override
  public void close() throws IOException {
    stream.close();
  }

  static byte[] peek(InputStream in, int count) throws IOException {
    in.mark(count);
    byte[] head = in.readNBytes(count);
    in.reset();
    return head;
  }

  private static boolean startsWith(byte[] head, ByteOrderMark mark) {
    int length = mark.length();
    return Arrays.equals(head, 0, Math.min(length, head.length), mark.getBytes(), 0, length);
  }

  /**
   * Latin or Cyrillic UTF-16 is also valid UTF-8, and would be counted as garbage. It gives itself
   * away by a NUL beside each line feed or, on one long line, beside each character.
   */
  private static boolean isUnmarkedUtf16(byte[] head) {
    int units = head.length / 2;
    int halfNul = 0;
    int pairedFeeds = 0;
    for (int at = 0; at < 2 * units; at += 2) {
      boolean hasOneNul = (head[at] == 0) != (head[at + 1] == 0);
      boolean hasFeed = head[at] == '\n' || head[at + 1] == '\n';
      if (hasFeed && !hasOneNul) {
        return false;
      }
      halfNul += hasOneNul ? 1 : 0;
      pairedFeeds += hasFeed ? 1 : 0;
    }
    boolean couldBeWhole = head.length % 2 == 0;
    return couldBeWhole && halfNul >= 2 && (pairedFeeds > 0 || halfNul == units);
  }
}
