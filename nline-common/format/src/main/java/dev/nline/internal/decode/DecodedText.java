package dev.nline.internal.decode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.nline.input.InputSettings;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorInputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.hadoop.io.compress.CompressionCodec;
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
  /** The longer byte-order marks come first, because UTF-32LE's starts with UTF-16LE's. */
  private static final List<ByteOrderMark> BOMS =
      List.of(
          ByteOrderMark.UTF_32LE,
          ByteOrderMark.UTF_32BE,
          ByteOrderMark.UTF_8,
          ByteOrderMark.UTF_16LE,
          ByteOrderMark.UTF_16BE);

  /**
   * Opens a file's bytes. They are decompressed by the job's own {@code codec}, else as their start
   * says, else as the name's suffix says. Their encoding is what a byte-order mark says, else
   * {@code named}, else UTF-8. A decoder that needs more than {@code memory} throws {@link
   * NeedsMemoryException}.
   */
  public static DecodedText open(
      String fileName,
      InputStream raw,
      @Nullable CompressionCodec codec,
      @Nullable Charset named,
      boolean expectsNul,
      long memory)
      throws IOException {
    InputStream file = new BufferedInputStream(raw, Heads.BYTES);
    boolean mustBeUtf8 = named == null || named.equals(UTF_8);
    InputStream content = decompress(fileName, file, codec, mustBeUtf8, memory);
    InputStream in = new BufferedInputStream(content, Heads.BYTES);
    byte[] head = Heads.peek(in, Heads.BYTES);
    Optional<String> notText =
        Heads.archive(head)
            .or(() -> Heads.compression(head, mustBeUtf8).map(name -> name + " data"));
    if (notText.isPresent()) {
      throw new NotTextException(notText.get() + ", not text\nUnpack it first");
    }
    Optional<ByteOrderMark> bom = BOMS.stream().filter(each -> startsWith(head, each)).findFirst();
    Charset encoding =
        bom.isPresent()
            ? Charset.forName(bom.get().getCharsetName())
            : withoutBom(head, expectsNul && named == null ? UTF_8 : named);
    if (encoding.equals(UTF_8)) {
      return new DecodedText(in, UTF_8, content.equals(file));
    }
    in.skipNBytes(bom.map(ByteOrderMark::length).orElse(0));
    return new DecodedText(new Utf8Transcoder(in, encoding), encoding, false);
  }

  /**
   * Opens a file's bytes, and only decompresses them. They pass for UTF-8, which nothing converts.
   */
  public static DecodedText openAsBytes(
      String fileName, InputStream raw, @Nullable CompressionCodec codec, long memory)
      throws IOException {
    InputStream file = new BufferedInputStream(raw, Heads.BYTES);
    InputStream content = decompress(fileName, file, codec, false, memory);
    return new DecodedText(content, UTF_8, content.equals(file));
  }

  @Override
  public void close() throws IOException {
    stream.close();
  }

  private static InputStream decompress(
      String fileName,
      InputStream file,
      @Nullable CompressionCodec codec,
      boolean mustBeUtf8,
      long memory)
      throws IOException {
    byte[] head = Heads.peek(file, Heads.BYTES);
    if (head.length == 0) {
      return file;
    }
    if (codec != null) {
      return Decompressed.open(file, codec.getDefaultExtension(), codec::createInputStream);
    }
    if (Heads.isSkippableFrame(head)) {
      return Decompressed.open(file, ".zst or .lz4", in -> afterSkippableFrames(in, memory));
    }
    Optional<Compression> format =
        Heads.compression(head, mustBeUtf8)
            .flatMap(Compression::byLibraryName)
            .or(() -> Compression.bySuffix(fileName));
    return format.isEmpty()
        ? file
        : Decompressed.open(file, format.get().suffix(), in -> format.get().decompress(in, memory));
  }

  /** Only the first real frame tells lz4 from zstd. */
  private static InputStream afterSkippableFrames(InputStream in, long memory) throws IOException {
    Heads.skipSkippableFrames(in);
    byte[] head = Heads.peek(in, Heads.BYTES);
    if (head.length == 0) {
      throw new EOFException();
    }
    return (FramedLZ4CompressorInputStream.matches(head, head.length)
            ? Compression.LZ4
            : Compression.ZSTD)
        .decompress(in, memory);
  }

  private static Charset withoutBom(byte[] head, @Nullable Charset named) throws NotTextException {
    // The JDK would take plain "UTF-16" for big-endian, and most such files are not.
    boolean lacksOrder = named != null && head.length > 0 && named.name().matches("UTF-(16|32)");
    Optional<String> seems =
        named == null || lacksOrder ? Heads.wideEncoding(head) : Optional.empty();
    if (seems.isPresent()) {
      throw new NotTextException(
          "NUL bytes as in %1$s, but no byte-order mark\nName the file's encoding, as in -D %2$s=%1$s"
              .formatted(seems.get(), InputSettings.ENCODING));
    }
    if (lacksOrder) {
      throw new NotTextException(
          "no byte-order mark\nName the order too: -D %2$s=%1$sLE or %1$sBE"
              .formatted(named, InputSettings.ENCODING));
    }
    return requireNonNullElse(named, UTF_8);
  }

  private static boolean startsWith(byte[] head, ByteOrderMark bom) {
    int length = bom.length();
    return Arrays.equals(head, 0, Math.min(length, head.length), bom.getBytes(), 0, length);
  }
}
