package dev.nline.internal.disk;

import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.StreamCapabilities;
import org.apache.hadoop.fs.Syncable;

/**
 * Gathers small writes for a file. A row of text is four writes, and for each of them Hadoop's own
 * stream takes a lock and updates its statistics. This takes no lock, since the stream around it
 * has one.
 */
final class GatheredWrites extends OutputStream implements Syncable, StreamCapabilities {
  private final byte[] buffer = new byte[8 << 10];
  private final FSDataOutputStream file;
  private int size;

  GatheredWrites(FSDataOutputStream file) {
    this.file = file;
  }

  @Override
  public void write(int oneByte) throws IOException {
    if (size == buffer.length) {
      passOn();
    }
    buffer[size++] = (byte) oneByte;
  }

  @Override
  public void write(byte[] bytes, int start, int length) throws IOException {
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
  public void flush() throws IOException {
    passOn();
    file.flush();
  }

  @Override
  public void hflush() throws IOException {
    passOn();
    file.hflush();
  }

  @Override
  public void hsync() throws IOException {
    passOn();
    file.hsync();
  }

  @Override
  public boolean hasCapability(String capability) {
    return file.hasCapability(capability);
  }

  @Override
  public void close() throws IOException {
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
