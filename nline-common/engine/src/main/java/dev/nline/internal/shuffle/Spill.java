package dev.nline.internal.shuffle;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;

/**
 * One sorted run of a map task. A table in the file says where each reducer's records lie, so the
 * heap need not hold an entry for every pair of a map and a reducer.
 *
 * @param file the file, which other spills share
 * @param table the offset of the table
 */
public record Spill(RandomAccessFile file, long table) {
  /** A segment's start, its end, and the size of its longest record. */
  static final int ENTRY_BYTES = 2 * Long.BYTES + Integer.BYTES;

  Segment segment(int partition) throws IOException {
    ByteBuffer entry = ByteBuffer.allocate(ENTRY_BYTES);
    synchronized (file) {
      file.seek(table + (long) partition * ENTRY_BYTES);
      file.readFully(entry.array());
    }
    return new Segment(file, entry.getLong(), entry.getLong(), entry.getInt());
  }
}
