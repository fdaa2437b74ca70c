package dev.nline.internal.decode;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import net.jpountz.lz4.LZ4Factory;
import net.jpountz.lz4.LZ4FrameInputStream;
import net.jpountz.xxhash.XXHashFactory;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorInputStream;
import org.jspecify.annotations.Nullable;

/** Reads the {@code lz4} command's format frame by frame, each with the library that suits it. */
final class Lz4Frames extends Members {
  private static final int FLAGS_AT = 4;
  private static final int INDEPENDENT_BLOCKS = 0x20;

  private final InputStream in;

  Lz4Frames(InputStream in) {
    super(in);
    this.in = in;
  }

  @Override
  @Nullable InputStream nextMember() throws IOException {
    Heads.skipSkippableFrames(in);
    byte[] head = Heads.peek(in, FLAGS_AT + 1);
    if (head.length == 0) {
      return null;
    }
    // lz4-java is many times faster, but cannot read blocks that refer to earlier ones.
    if (head.length > FLAGS_AT && (head[FLAGS_AT] & INDEPENDENT_BLOCKS) != 0) {
      return new LZ4FrameInputStream(
          withNoEnd(),
          LZ4Factory.safeInstance().safeDecompressor(),
          XXHashFactory.safeInstance().hash32(),
          true);
    }
    return new FramedLZ4CompressorInputStream(withNoEnd(), false);
  }

  /** A frame has an end marker, so a decoder that meets the file's end has a cut-off frame. */
  private InputStream withNoEnd() {
    return new BulkInputStream(in) {
      @Override
      int readSome(byte[] into, int offset, int length) throws IOException {
        int read = in.read(into, offset, length);
        if (read < 0) {
          throw new EOFException();
        }
        return read;
      }
    };
  }
}
