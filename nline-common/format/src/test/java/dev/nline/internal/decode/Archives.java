package dev.nline.internal.decode;

import com.github.luben.zstd.ZstdOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.GZIPOutputStream;
import net.jpountz.lz4.LZ4FrameOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.DefaultCodec;
import org.apache.hadoop.io.compress.Lz4Codec;
import org.apache.hadoop.io.compress.SnappyCodec;
import org.apache.hadoop.util.ReflectionUtils;
import org.tukaani.xz.XZOutputStream;

/** Every kind of compressed file, written by the library that users' files come from. */
public enum Archives {
  GZIP(".gz"),
  BZIP2(".bz2"),
  XZ(".xz"),
  ZSTD(".ZST"),
  LZ4_FRAMES(".lz4"),
  LZ4_LINKED_BLOCKS(".lz4"),
  LZ4_HADOOP(".lz4"),
  SNAPPY_FRAMES(".snappy"),
  SNAPPY_HADOOP(".snappy"),
  DEFLATE(".deflate");

  public final String suffix;

  Archives(String suffix) {
    this.suffix = suffix;
  }

  /** Returns one member for each piece, joined as {@code cat} would. */
  public byte[] pack(byte[]... members) throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    for (byte[] member : members) {
      try (OutputStream out = open(file)) {
        out.write(member);
      }
    }
    return file.toByteArray();
  }

  private OutputStream open(OutputStream file) throws IOException {
    return switch (this) {
      case GZIP -> new GZIPOutputStream(file);
      case BZIP2 -> new BZip2CompressorOutputStream(file, 1);
      case XZ -> new XZOutputStream(file, new org.tukaani.xz.LZMA2Options(0));
      case ZSTD -> new ZstdOutputStream(file).setChecksum(true);
      case LZ4_FRAMES -> new LZ4FrameOutputStream(file, LZ4FrameOutputStream.BLOCKSIZE.SIZE_64KB);
      case LZ4_LINKED_BLOCKS ->
          new FramedLZ4CompressorOutputStream(
              file,
              new FramedLZ4CompressorOutputStream.Parameters(
                  FramedLZ4CompressorOutputStream.BlockSize.K64, true, false, true));
      case LZ4_HADOOP -> hadoop(Lz4Codec.class, file);
      case SNAPPY_FRAMES -> new org.xerial.snappy.SnappyFramedOutputStream(file);
      case SNAPPY_HADOOP -> hadoop(SnappyCodec.class, file);
      case DEFLATE -> hadoop(DefaultCodec.class, file);
    };
  }

  private static OutputStream hadoop(Class<? extends CompressionCodec> codec, OutputStream file)
      throws IOException {
    return ReflectionUtils.newInstance(codec, new Configuration(false)).createOutputStream(file);
  }
}
