package dev.nline.internal.decode;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdIOException;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Optional;
import net.jpountz.lz4.LZ4Factory;
import org.xerial.snappy.Snappy;
import org.xerial.snappy.SnappyError;

/**
 * The codecs whose libraries are optional. Each has a class, so that it is loaded only if needed.
 */
final class NativeCodecs {
  private static final Map<String, String> LIBRARIES =
      Map.of(
          "com/github/luben/",
          "com.github.luben:zstd-jni:1.6.0-1",
          "net/jpountz/",
          "at.yawk.lz4:lz4-java:1.14.1",
          "org/xerial/",
          "org.xerial.snappy:snappy-java:1.1.10.4");

  private NativeCodecs() {}

  /** Returns the Maven dependency that has a missing class. */
  static Optional<String> libraryOf(Throwable failure) {
    return failure instanceof NoClassDefFoundError
            && failure.getCause() instanceof ClassNotFoundException missing
        ? LIBRARIES.keySet().stream()
            .filter(String.valueOf(missing.getMessage()).replace('.', '/')::startsWith)
            .findFirst()
            .map(LIBRARIES::get)
        : Optional.empty();
  }

  static final class ZstdFrames extends BulkInputStream {
    /** As "zstd --long=31" writes. */
    private static final int LONGEST_WINDOW_BITS = 31;

    private final InputStream frames;

    private ZstdFrames(InputStream frames) {
      super(frames);
      this.frames = frames;
    }

    static InputStream open(InputStream in, long memory) throws IOException {
      return new ZstdFrames(
          new ZstdInputStreamNoFinalizer(in)
              .setLongMax(Math.min(LONGEST_WINDOW_BITS, 63 - Long.numberOfLeadingZeros(memory))));
    }

    @Override
    int readSome(byte[] into, int offset, int length) throws IOException {
      try {
        return frames.read(into, offset, length);
      } catch (ZstdIOException e) {
        throw e.getErrorCode() == Zstd.errFrameParameterWindowTooLarge()
            ? new NeedsMemoryException(e)
            : e;
      }
    }
  }

  static final class Lz4 {
    private Lz4() {}

    static InputStream open(InputStream in, boolean isFramed) {
      return isFramed
          ? new Lz4Frames(in)
          : new HadoopBlockStream(in, LZ4Factory.safeInstance().safeDecompressor()::decompress);
    }
  }

  static final class SnappyBlocks {
    private SnappyBlocks() {}

    static int unpack(byte[] chunk, byte[] into) throws IOException {
      try {
        // The native code trusts that there is room.
        if (Integer.compareUnsigned(Snappy.uncompressedLength(chunk), into.length) > 0) {
          throw new IOException("a chunk is longer than its block");
        }
        return Snappy.uncompress(chunk, 0, chunk.length, into, 0);
      } catch (SnappyError e) {
        throw new LinkageError(e.getMessage(), e);
      }
    }
  }
}
