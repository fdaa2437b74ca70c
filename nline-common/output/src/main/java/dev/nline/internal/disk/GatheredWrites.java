package dev.nline.internal.disk;

import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.StreamCapabilities;
import org.apache.hadoop.fs.Syncable;

/**
 * Gathers small writes for a file. A row of text is four writes, and for each of them Hadoop's own
 * stream takes a lock and updates its statistics.
 */
final class GatheredWrites extends OutputStream implements Syncable, StreamCapabilities {
  private final byte[] buffer = new byte[8 << 10];
  private final FSDataOutputStream file;
  private int size;

  private GatheredWrites(FSDataOutputStream file) {
    this.file = file;
  }

  /** Returns a stream that takes one lock for each write, which is that of this class. */
  static FSDataOutputStream around(FSDataOutputStream file) {
    GatheredWrites gathered = new GatheredWrites(file);
    return new FSDataOutputStream(gathered, null) {
      @Override
      @SuppressWarnings("UnsynchronizedOverridesSynchronized")
      public void write(byte[] bytes, int start, int length) throws IOException {
        out.write(bytes, start, length);
        written = (int) Math.min(Integer.MAX_VALUE, (long) written + length);
      }

      @Override
      public long getPos() {
        return gathered.position();
      }
    };
  }

  private synchronized long position() {
    return file.getPos() + size;
  }

  @Override
  public synchronized void write(int oneByte) throws IOException {
    if (size == buffer.length) {
      passOn();
    }
    buffer[size++] = (byte) oneByte;
  }

  @Override
  public synchronized void write(byte[] bytes, int start, int length) throws IOException {
    if (length > buffer.length - size) {
      passOn();
    }
    if (length > buffer.length) {
      file.write(bytes, start, length);
    } else {
      System.arraycopy(bytes, start, buffer, size, length);
      size += length;
    }
  }

  @Override
  public synchronized void flush() throws IOException {
    passOn();
    file.flush();
  }

  @Override
  public synchronized void hflush() throws IOException {
    passOn();
    file.hflush();
  }

  @Override
  public synchronized void hsync() throws IOException {
    passOn();
    file.hsync();
  }

  @Override
  public boolean hasCapability(String capability) {
    return file.hasCapability(capability);
  }

  @Override
  public synchronized void close() throws IOException {
    try (file) {
      passOn();
    }
  }

  private void passOn() throws IOException {
    if (size > 0) {
      file.write(buffer, 0, size);
      size = 0;
    }
  }
}
