package dev.nline.internal.shuffle;

import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;

/**
 * Sorted records for one reducer, in a spill file.
 *
 * @param file the file, which other segments share
 * @param start the offset of the first record
 * @param end the offset after the last
 * @param longestRecord the least buffer that it can be read with
 */
record Segment(RandomAccessFile file, long start, long end, int longestRecord) {
  long bytes() {
    return end - start;
  }

  int bufferFor(int wantedBytes) {
    return Math.max(longestRecord, (int) Math.min(wantedBytes, bytes()));
  }

  RecordCursor open(int wantedBufferBytes) {
    return new StreamCursor(
        new InputStream() {
          private long at = start;

          @Override
          public int read() {
            throw new UnsupportedOperationException();
          }

          @Override
          public int read(byte[] into, int offset, int length) throws IOException {
            int count = (int) Math.min(length, end - at);
            if (count == 0) {
              return -1;
            }
            synchronized (file) {
              file.seek(at);
              file.readFully(into, offset, count);
            }
            at += count;
            return count;
          }
        },
        bufferFor(wantedBufferBytes));
  }
}
