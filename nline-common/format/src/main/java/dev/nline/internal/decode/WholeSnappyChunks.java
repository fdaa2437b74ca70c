package dev.nline.internal.decode;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Snappy's frames, which must not end inside a chunk. The library misses that in a stored one. */
final class WholeSnappyChunks extends BulkInputStream {
  /** A chunk's type, and then its length in three bytes. */
  private static final int HEADER = 4;

  private final InputStream in;
  private int leftInChunk;

  WholeSnappyChunks(InputStream in) {
    super(in);
    this.in = in;
  }

  @Override
  int readSome(byte[] into, int offset, int length) throws IOException {
    if (leftInChunk == 0) {
      byte[] header = Heads.peek(in, HEADER);
      if (header.length == 0) {
        return -1;
      }
      leftInChunk =
          HEADER
              + (ByteBuffer.wrap(Arrays.copyOf(header, HEADER))
                      .order(ByteOrder.LITTLE_ENDIAN)
                      .getInt()
                  >>> 8);
    }
    int read = in.read(into, offset, Math.min(length, leftInChunk));
    if (read < 0) {
      throw new EOFException();
    }
    leftInChunk -= read;
    return read;
  }
}
