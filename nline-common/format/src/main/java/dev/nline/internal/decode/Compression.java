package dev.nline.internal.decode;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorInputStream;
import org.apache.commons.compress.compressors.snappy.FramedSnappyCompressorInputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.DefaultCodec;
import org.jspecify.annotations.Nullable;
import org.tukaani.xz.XZInputStream;

/**
 * The compressed formats. Each reads joined members, and none needs libhadoop. If a new one needs a
 * library, also name that in {@link NativeCodecs}, and in the test kit's {@code
 * ContainerClasspath}.
 */
public enum Compression {
  GZIP(".gz", CompressorStreamFactory.GZIP),
  BZIP2(".bz2", CompressorStreamFactory.BZIP2),
  XZ(".xz", CompressorStreamFactory.XZ),
  ZSTD(".zst", CompressorStreamFactory.ZSTANDARD),
  /** The {@code lz4} command's frames, or Hadoop's blocks. */
  LZ4(".lz4", CompressorStreamFactory.LZ4_FRAMED),
  /** Snappy's own frames, or Hadoop's blocks. */
  SNAPPY(".snappy", CompressorStreamFactory.SNAPPY_FRAMED),
  /** Hadoop's default codec, zlib. */
  DEFLATE(".deflate", CompressorStreamFactory.DEFLATE);

  private final String suffix;
  private final String libraryName;

  Compression(String suffix, String libraryName) {
    this.suffix = suffix;
    this.libraryName = libraryName;
  }

  /** Returns the format that a file's name promises, in either letter case. */
  public static Optional<Compression> bySuffix(String fileName) {
    String name = fileName.toLowerCase(Locale.ROOT);
    return Arrays.stream(values()).filter(format -> name.endsWith(format.suffix)).findFirst();
  }

  /** Returns the format that Commons Compress calls so, if it is one of these. */
  static Optional<Compression> byLibraryName(String name) {
    return Arrays.stream(values()).filter(format -> format.libraryName.equals(name)).findFirst();
  }

  String suffix() {
    return suffix;
  }

  /**
   * Returns the content of a stream that supports {@link InputStream#mark}, in about so much
   * memory.
   */
  InputStream decompress(InputStream in, long memory) throws IOException {
    byte[] head = Heads.peek(in, 12);
    return switch (this) {
      case GZIP -> new GzipMembers(in);
      case BZIP2 -> new BZip2CompressorInputStream(in, true);
      case XZ -> new XZInputStream(in, (int) Math.min(memory >> 10, 1 << 30));
      case ZSTD -> NativeCodecs.ZstdFrames.open(in, memory);
      case LZ4 ->
          NativeCodecs.Lz4.open(in, FramedLZ4CompressorInputStream.matches(head, head.length));
      case SNAPPY ->
          FramedSnappyCompressorInputStream.matches(head, head.length)
              ? snappyFrames(in)
              : new HadoopBlockStream(in, NativeCodecs.SnappyBlocks::unpack);
      case DEFLATE -> {
        DefaultCodec codec = new DefaultCodec();
        codec.setConf(new Configuration(false));
        yield codec.createInputStream(in);
      }
    };
  }

  /** The library reports an end at each empty chunk, and reads on if it is asked again. */
  private static InputStream snappyFrames(InputStream in) throws IOException {
    InputStream frames = new FramedSnappyCompressorInputStream(new WholeSnappyChunks(in));
    return new Members(in) {
      @Override
      @Nullable InputStream nextMember() throws IOException {
        return Heads.peek(in, 1).length == 0 ? null : frames;
      }
    };
  }
}
