package dev.nline.internal.decode;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;

/**
 * Re-encodes a stream as UTF-8. What is not valid in the source becomes the byte FF, which is not
 * valid UTF-8 either. So the task that reads the line finds the fault, knows its number, and can
 * set it aside like any other bad line.
 */
final class Utf8Transcoder extends BulkInputStream {
  private static final byte INVALID = (byte) 0xFF;
  private static final int BUFFER_SIZE = 1 << 14;

  private final InputStream in;
  private final CharsetDecoder decoder;
  private final int codeUnitBytes;
  private final ByteBuffer source = ByteBuffer.allocate(BUFFER_SIZE).flip();
  private final CharBuffer characters = CharBuffer.allocate(4 * BUFFER_SIZE);
  private final ByteBuffer ready = ByteBuffer.allocate(12 * BUFFER_SIZE + 1).flip();
  private boolean starved = true;
  private boolean drained;
  private boolean finished;

  Utf8Transcoder(InputStream in, Charset charset) {
    super(in);
    this.in = in;
    this.decoder = charset.newDecoder();
    String name = charset.name();
    this.codeUnitBytes = name.contains("UTF-32") ? 4 : name.contains("UTF-16") ? 2 : 1;
  }

  @Override
  int readSome(byte[] into, int offset, int length) throws IOException {
    while (!ready.hasRemaining()) {
      if (finished) {
        return -1;
      }
      transcodeMore();
    }
    int count = Math.min(length, ready.remaining());
    ready.get(into, offset, count);
    return count;
  }

  private void transcodeMore() throws IOException {
    if (starved) {
      source.compact();
      int read = in.readNBytes(source.array(), source.position(), source.remaining());
      drained = read < source.remaining();
      source.position(source.position() + read).flip();
    }
    CoderResult result = decoder.decode(source, characters, drained);
    starved = result.isUnderflow();
    finished = starved && drained;
    if (finished) {
      decoder.flush(characters);
    }
    ready.clear();
    boolean encodable = UTF_8.newEncoder().encode(characters.flip(), ready, finished).isUnderflow();
    characters.compact(); // half a surrogate pair may be left
    if (!encodable) {
      throw new UndecodableException("not valid " + decoder.charset().name(), null);
    }
    if (result.isError()) {
      // One code unit only: the decoder's idea of the fault may take in the line end after it.
      source.position(source.position() + Math.min(result.length(), codeUnitBytes));
      ready.put(INVALID);
    }
    ready.flip();
  }
}
