package dev.nline.internal.shuffle;

import dev.nline.internal.submit.UserThreads;
import java.io.IOException;
import java.io.InputStream;

/** Stands on one record of a stream at a time. */
final class RecordCursor {
  private final InputStream in;
  private final byte[] buffer;
  private int record;
  private int next;
  private int filled;

  /** The buffer must have room for the longest record. */
  RecordCursor(InputStream in, int bufferBytes) {
    this.in = in;
    buffer = new byte[bufferBytes];
  }

  byte[] bytes() {
    return buffer;
  }

  int record() {
    return record;
  }

  boolean advance() throws IOException {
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
