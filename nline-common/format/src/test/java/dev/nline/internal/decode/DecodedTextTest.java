package dev.nline.internal.decode;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nline.input.InputSettings;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.net.SocketException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.examples.Archiver;
import org.apache.commons.compress.archivers.examples.CloseableConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class DecodedTextTest {
  private static byte[] numbers(int count) {
    return IntStream.range(0, count)
        .mapToObj(n -> n * 7919L % 100_003 + "\n")
        .collect(Collectors.joining())
        .getBytes(UTF_8);
  }

  @ParameterizedTest
  @EnumSource
  void readsJoinedMembersOfManyBlocksOrNone(Archives format) throws IOException {
    // The writer of linked blocks takes a second for a few kilobytes.
    byte[] large = numbers(format == Archives.LZ4_LINKED_BLOCKS ? 1000 : 120_000);
    byte[] file = format.pack(large, new byte[0], "end".getBytes(UTF_8));
    assertThat(read("f" + format.suffix, file, null)).isEqualTo(new String(large, UTF_8) + "end");
  }

  @ParameterizedTest
  @EnumSource
  void refusesAFileThatIsCutOffAnywhere(Archives format) throws IOException {
    byte[] first = format.pack(numbers(30));
    byte[] file = format.pack(numbers(30), numbers(40));
    // Snappy's frames have no end marker, so a file that stops after its signature is whole.
    Set<Integer> whole =
        format == Archives.SNAPPY_FRAMES
            ? Set.of(10, first.length, first.length + 10)
            : Set.of(first.length);
    for (int length = 1; length < file.length; length++) {
      byte[] cut = Arrays.copyOf(file, length);
      if (!whole.contains(length)) {
        assertThatThrownBy(
                () -> read("f" + format.suffix, cut, null), "cut at %d of %d", length, file.length)
            .isInstanceOf(UndecodableException.class);
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"GZIP", "BZIP2", "XZ", "ZSTD", "SNAPPY_FRAMES", "DEFLATE"})
  void refusesDamageWhereTheFormatHasAChecksum(Archives format) throws IOException {
    byte[] file = format.pack(numbers(3000));
    file[file.length / 2] ^= 4;
    assertThatThrownBy(() -> read("f" + format.suffix, file, null)).hasMessageContaining("damaged");
  }

  @ParameterizedTest
  @EnumSource
  void refusesPlainTextUnderAnArchivesName(Archives format) {
    assertThatThrownBy(() -> read("f" + format.suffix, numbers(100), null))
        .isInstanceOf(UndecodableException.class);
  }

  @ParameterizedTest
  @EnumSource(names = {"GZIP", "BZIP2", "XZ", "ZSTD", "LZ4_FRAMES", "SNAPPY_FRAMES"})
  void knowsCompressionByContent(Archives format) throws IOException {
    byte[] file = format.pack(numbers(100));

    for (String name : List.of("log.gz.1", "export", "misnamed.gz")) {
      assertThat(read(name, file, ISO_8859_1)).isEqualTo(new String(numbers(100), UTF_8));
    }
    assertThat(read("empty" + format.suffix, new byte[0], null)).isEmpty();
    assertThatThrownBy(() -> read("twice.gz", Archives.GZIP.pack(file), ISO_8859_1))
        .hasMessageContaining("not text");
  }

  @ParameterizedTest
  @ValueSource(strings = {"tar", "zip"})
  void refusesAnArchiveOfFiles(String kind, @TempDir Path folder) throws Exception {
    Files.write(folder.resolve("numbers.txt"), numbers(100));
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    new Archiver().create(kind, file, folder.toFile(), CloseableConsumer.CLOSING_CONSUMER);

    assertThatThrownBy(() -> read("f", file.toByteArray(), null))
        .hasMessageContainingAll(kind + " archive", "Unpack it");
    assertThatThrownBy(() -> read("f.gz", Archives.GZIP.pack(file.toByteArray()), null))
        .hasMessageContaining(kind + " archive");
  }

  @Test
  void takesTextThatOnlyBeginsLikeAnArchive() throws IOException {
    for (String text :
        List.of("BZh9 is a word", "BZh is é", "x^2 é", "PK", "m".repeat(257) + "ustard  ")) {
      assertThat(read("f", text.getBytes(UTF_8), null)).isEqualTo(text);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
  void believesAByteOrderMarkOverTheNamedEncoding(String encoding) throws IOException {
    String text = "北京 😀\r\n".repeat(20_000);
    byte[] file = ("\ufeff" + text).getBytes(Charset.forName(encoding));
    assertThat(read("f", file, ISO_8859_1)).isEqualTo(text);
  }

  @ParameterizedTest
  @ValueSource(strings = {"one two\nthree\n", "да\r\nнет\r\n", "no line end"})
  void asksForTheEncodingOfUtf16ThatHasNoMark(String text) throws IOException {
    for (Charset encoding : List.of(UTF_16LE, UTF_16BE)) {
      assertThatThrownBy(() -> read("f", text.getBytes(encoding), null))
          .hasMessageContaining(InputSettings.ENCODING + "=" + encoding);
      assertThat(read("f", text.getBytes(encoding), encoding)).isEqualTo(text);
    }
  }

  @Test
  void doesNotGuessTheByteOrder() {
    assertThatThrownBy(() -> read("f", "北京".getBytes(UTF_16LE), UTF_16))
        .hasMessageContaining("UTF-16LE or UTF-16BE");
  }

  @Test
  void keepsASurrogatePairThatADecoderHandsOverInHalves() throws IOException {
    Charset halves = Charset.forName("CESU-8");
    String text = "😀".repeat(20_000);
    assertThat(read("f", text.getBytes(halves), halves)).isEqualTo(text);
  }

  @Test
  void takesAStrayNulForText() throws IOException {
    assertThat(read("f", "a\0 a\0\0 a\n".getBytes(UTF_8), null)).isEqualTo("a\0 a\0\0 a\n");
  }

  @Test
  void marksWhatIsNotValidAndKeepsTheLineEndAfterIt() throws IOException {
    byte[] loneSurrogate = {'a', 0, 0, (byte) 0xD8, '\n', 0, 'b', 0, 'c'};
    assertThat(read("f", loneSurrogate, UTF_16LE)).isEqualTo("a\ufffd\nb\ufffd");
  }

  @Test
  void readsPaddingSkippableFramesAndEmptyChunks() throws IOException {
    byte[] text = "a\n".getBytes(UTF_8);
    byte[] skippable = HexFormat.of().parseHex("502a4d1802000000ffff");
    byte[] emptyChunk = HexFormat.of().parseHex("01040000d8ea82a2");

    assertThat(read("f.gz", join(Archives.GZIP.pack(text), new byte[512]), null)).isEqualTo("a\n");
    assertThat(read("f.lz4", join(skippable, Archives.LZ4_FRAMES.pack(text)), null))
        .isEqualTo("a\n");
    byte[] frames = Archives.SNAPPY_FRAMES.pack(text);
    assertThat(read("f.snappy", join(frames, emptyChunk, frames), null)).isEqualTo("a\na\n");
  }

  @Test
  void refusesBgzfWithNoEndBlock() throws IOException {
    byte[] end =
        HexFormat.of().parseHex("1f8b08040000000000ff0600424302001b0003000000000000000000");
    byte[] plain = Archives.GZIP.pack("a\n".getBytes(UTF_8));
    byte[] block = join(Arrays.copyOf(end, 18), Arrays.copyOfRange(plain, 10, plain.length));
    block[16] = (byte) (block.length - 1);

    assertThat(read("f.bgz", join(block, end), null)).isEqualTo("a\n");
    assertThatThrownBy(() -> read("f.bgz", block, null)).hasMessageContaining("cut");
  }

  @Test
  void refusesLinkedLz4ThatEndsJustAfterAStoredBlocksLength() {
    byte[] cut = HexFormat.of().parseHex("04224d184040c0" + "05000080");

    assertThatThrownBy(() -> read("f.lz4", cut, null)).isInstanceOf(UndecodableException.class);
  }

  @ParameterizedTest
  @EnumSource
  void aResetConnectionIsNoDamage(Archives format) throws IOException {
    byte[] file = format.pack(numbers(1000));
    IOException reset = new SocketException("Connection reset");
    InputStream breaking =
        new SequenceInputStream(
            new ByteArrayInputStream(file, 0, file.length - 9),
            new org.apache.commons.io.input.BrokenInputStream(reset));

    assertThatThrownBy(
            () ->
                DecodedText.open("f" + format.suffix, breaking, null, null, false, 1 << 30).stream()
                    .readAllBytes())
        .isSameAs(reset);
  }

  private static byte[] join(byte[]... parts) {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    Stream.of(parts).forEach(all::writeBytes);
    return all.toByteArray();
  }

  private static String read(String name, byte[] file, Charset named) throws IOException {
    try (DecodedText text =
        DecodedText.open(name, new ByteArrayInputStream(file), null, named, false, 1L << 31)) {
      return new String(text.stream().readAllBytes(), UTF_8);
    }
  }
}
