package dev.nline.internal.decode;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.apache.commons.io.IOUtils;

/**
 * Reads the framing of Hadoop's lz4 and snappy codecs: blocks, each its plain length and then
 * chunks, each its packed length and then its bytes. Hadoop's own reader takes a cut-off file, or
 * an empty member, for the end of the data.
 */
final class HadoopBlockStream extends BulkInputStream {
  /** Unpacks one chunk into the start of an array, and returns its plain length. */
  interface ChunkCodec {
    int unpack(byte[] chunk, byte[] into) throws IOException;
  }

  /** Hadoop writes chunks of 256 KiB unless told otherwise. */
  private static final int MAX_CHUNK_BYTES = 16 << 20;

  private final DataInputStream in;
  private final ChunkCodec codec;
  private ByteBuffer plain = ByteBuffer.allocate(0);
  private int leftInBlock;

  /** Takes a stream that supports {@link InputStream#mark}. */
  HadoopBlockStream(InputStream in, ChunkCodec codec) {
    super(in);
    this.in = new DataInputStream(in);
    this.codec = codec;
  }

  @Override
  int readSome(byte[] into, int offset, int length) throws IOException {
    while (!plain.hasRemaining()) {
      while (leftInBlock == 0) {
        if (Heads.peek(in, 1).length == 0) {
          return -1;
        }
        leftInBlock = in.readInt();
      }
      unpackChunk();
    }
    int count = Math.min(length, plain.remaining());
    plain.get(into, offset, count);
    return count;
  }

  private void unpackChunk() throws IOException {
    int packedBytes = in.readInt();
    if (leftInBlock < 0 || packedBytes <= 0 || packedBytes > MAX_CHUNK_BYTES) {
      throw new IOException("a block has an impossible length");
    }
    int room = Math.min(leftInBlock, MAX_CHUNK_BYTES);
    plain = plain.capacity() < room ? ByteBuffer.allocate(room) : plain;
    int plainBytes = codec.unpack(IOUtils.readFully(in, packedBytes), plain.array());
    if (plainBytes > leftInBlock) {
      throw new IOException("a block is longer than it says");
    }
    plain.position(0).limit(plainBytes);
    leftInBlock -= plainBytes;
  }
}
