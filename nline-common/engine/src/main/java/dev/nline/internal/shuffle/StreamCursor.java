package dev.nline.internal.shuffle;

import dev.nline.internal.submit.UserThreads;
import java.io.IOException;
import java.io.InputStream;

/** The records of a stream. */
final class StreamCursor implements RecordCursor {
  private final InputStream in;
  private final byte[] buffer;
  private int record;
  private int next;
  private int filled;

  /** The buffer must have room for the longest record. */
  StreamCursor(InputStream in, int bufferBytes) {
    this.in = in;
    buffer = new byte[bufferBytes];
  }

  @Override
  public byte[] bytes() {
    return buffer;
  }

  @Override
  public int record() {
    return record;
  }

  @Override
  public boolean advance() throws IOException {
    int left = filled - next;
    if ((left < Records.HEADER || left < Records.length(buffer, next)) && !refill(left)) {
      return false;
    }
    record = next;
    next += Records.length(buffer, record);
    return true;
  }

  private boolean refill(int left) throws IOException {
    UserThreads.requireNoInterrupt();
    System.arraycopy(buffer, next, buffer, 0, left);
    next = 0;
    filled = left + in.readNBytes(buffer, left, buffer.length - left);
    return filled > left;
  }
}
