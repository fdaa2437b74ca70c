package dev.nline.internal.decode;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;

/** A stream that draws on another, and is written in terms of whole arrays. */
abstract class BulkInputStream extends InputStream {
  private final Closeable source;

  BulkInputStream(Closeable source) {
    this.source = source;
  }

  /** Like {@link #read(byte[], int, int)}, with a length of at least 1. */
  abstract int readSome(byte[] into, int offset, int length) throws IOException;

  @Override
  public final int read(byte[] into, int offset, int length) throws IOException {
    return length == 0 ? 0 : readSome(into, offset, length);
  }

  @Override
  public final int read() throws IOException {
    byte[] one = new byte[1];
    return readNBytes(one, 0, 1) == 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public final void close() throws IOException {
    source.close();
  }
}
