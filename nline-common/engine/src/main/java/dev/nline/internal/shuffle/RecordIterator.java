package dev.nline.internal.shuffle;

import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.mapred.RawKeyValueIterator;
import org.apache.hadoop.util.Progress;

/** Records in the form in which Hadoop gives them to a combiner or a reducer. */
abstract class RecordIterator implements RawKeyValueIterator {
  private final DataInputBuffer key = new DataInputBuffer();
  private final DataInputBuffer value = new DataInputBuffer();
  private final Progress progress = new Progress();

  /** Makes a record the current one. */
  final void show(byte[] bytes, int record) {
    Records.show(bytes, record, key, value);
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
