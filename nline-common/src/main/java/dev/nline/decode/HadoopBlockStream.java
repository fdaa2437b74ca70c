package dev.nline.decode;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.IOUtils;

/**
 * Reads the framing of Hadoop's lz4 and snappy codecs: blocks, each its plain length and then
 * chunks, each its packed length and then its bytes. Hadoop's own reader takes a cut-off file, or
 * an empty member, for the end of the data.
 */
final class HadoopBlockStream extends BulkInputStream {
  /** Unpacks one chunk. */
  interface ChunkCodec {
    InputStream open(InputStream chunk) throws IOException;
  }

  /** Hadoop writes chunks of 256 KiB unless told otherwise. */
  private static final int MAX_CHUNK_BYTES = 64 << 20;

  private final DataInputStream in;
  private final ChunkCodec codec;
  private InputStream chunk = InputStream.nullInputStream();
  private int leftInBlock;

  /** Takes a stream that supports {@link InputStream#mark}. */
  HadoopBlockStream(InputStream in, ChunkCodec codec) {
    super(in);
    this.in = new DataInputStream(in);
    this.codec = codec;
  }

  @Override
  int readSome(byte[] into, int offset, int length) throws IOException {
    int read;
    while ((read = chunk.read(into, offset, length)) < 0) {
      while (leftInBlock == 0) {
        if (DecodedText.peek(in, 1).length == 0) {
          return -1;
        }
        leftInBlock = in.readInt();
      }
      chunk = nextChunk();
    }
    if (read > leftInBlock) {
      throw new IOException("a block is longer than it says");
    }
    leftInBlock -= read;
    return read;
  }

  private InputStream nextChunk() throws IOException {
    int packedBytes = in.readInt();
    if (leftInBlock < 0 || packedBytes <= 0 || packedBytes > MAX_CHUNK_BYTES) {
      throw new IOException("a block has an impossible length");
    }
    return codec.open(new ByteArrayInputStream(IOUtils.readFully(in, packedBytes)));
  }
}
