package dev.nline.decode;

import java.io.IOException;
import java.io.InputStream;
import net.jpountz.lz4.LZ4Factory;
import net.jpountz.lz4.LZ4FrameInputStream;
import net.jpountz.lz4.LZ4SafeDecompressor;
import net.jpountz.xxhash.XXHashFactory;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorInputStream;

/** The framings that go by the suffix {@code .lz4}. */
final class Lz4 {
  private static final int FLAGS_AT = 4;
  private static final int INDEPENDENT_BLOCKS = 0x20;

  private Lz4() {}

  static InputStream open(InputStream in, byte[] head) throws IOException {
    LZ4SafeDecompressor blocks = LZ4Factory.safeInstance().safeDecompressor();
    if (!FramedLZ4CompressorInputStream.matches(head, head.length)) {
      return new HadoopBlockStream(in, blocks::decompress);
    }
    // lz4-java is many times faster, but cannot read blocks that refer to earlier ones.
    return head.length > FLAGS_AT && (head[FLAGS_AT] & INDEPENDENT_BLOCKS) != 0
        ? new LZ4FrameInputStream(in, blocks, XXHashFactory.safeInstance().hash32())
        : new FramedLZ4CompressorInputStream(in, true);
  }
}
