package dev.nline.internal.shuffle;

import java.io.IOException;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.mapred.RawKeyValueIterator;
import org.apache.hadoop.util.Progress;

/** Records in the form in which Hadoop gives them to a combiner or a reducer. */
class RecordIterator implements RawKeyValueIterator {
  private final DataInputBuffer key = new DataInputBuffer();
  private final DataInputBuffer value = new DataInputBuffer();

  /** Hadoop asks for this at each record, and its own class takes two locks for that. */
  private final Progress progress =
      new Progress() {
        @Override
        @SuppressWarnings("UnsynchronizedOverridesSynchronized") // only the task's thread asks
        public float getProgress() {
          return done;
        }
      };

  /** How much has been read, from 0 to 1. */
  float done;

  private final RecordCursor cursor;

  RecordIterator(RecordCursor cursor) {
    this.cursor = cursor;
  }

  @Override
  public boolean next() throws IOException {
    if (!cursor.advance()) {
      return false;
    }
    byte[] bytes = cursor.bytes();
    int record = cursor.record();
    int keyLength = Records.keyLength(bytes, record);
    key.reset(bytes, record + Records.HEADER, keyLength);
    value.reset(bytes, record + Records.HEADER + keyLength, Records.valueLength(bytes, record));
    return true;
  }

  @Override
  public final DataInputBuffer getKey() {
    return key;
  }

  @Override
  public final DataInputBuffer getValue() {
    return value;
  }

  @Override
  public final Progress getProgress() {
    return progress;
  }

  @Override
  public final void close() {}
}
