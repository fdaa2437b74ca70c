package dev.nline.internal.testing;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.RawKeyValueIterator;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.util.Progress;
import org.jspecify.annotations.Nullable;

/** A test's pairs, in the forms in which Hadoop gives them to a mapper and to a reducer. */
final class GivenPairs {
  private GivenPairs() {}

  static final class Reader extends RecordReader<Writable, Writable> {
    private final Iterator<StoredPair> pairs;
    private final StoredPair.Receiver receiver;
    private Map.@Nullable Entry<Writable, Writable> current;

    Reader(List<StoredPair> pairs, Configuration conf) {
      this.pairs = pairs.iterator();
      receiver = new StoredPair.Receiver(conf);
    }

    @Override
    public void initialize(InputSplit split, TaskAttemptContext task) {}

    @Override
    public boolean nextKeyValue() throws IOException {
      current = pairs.hasNext() ? receiver.read(pairs.next()) : null;
      return current != null;
    }

    @Override
    public Writable getCurrentKey() {
      return requireNonNull(current).getKey();
    }

    @Override
    public Writable getCurrentValue() {
      return requireNonNull(current).getValue();
    }

    @Override
    public float getProgress() {
      return 0;
    }

    @Override
    public void close() {}
  }

  /** As bytes, so that the reducer gets one object again and again, as it does in a job. */
  static final class Sorted implements RawKeyValueIterator {
    private final List<StoredPair> pairs;
    private int at = -1;

    Sorted(List<StoredPair> given, RawComparator<?> order) {
      pairs =
          given.stream()
              .sorted(
                  (one, other) ->
                      order.compare(one.key, 0, one.key.length, other.key, 0, other.key.length))
              .toList();
    }

    @Override
    public boolean next() {
      return ++at < pairs.size();
    }

    @Override
    public DataInputBuffer getKey() {
      return StoredPair.bufferOf(pairs.get(at).key);
    }

    @Override
    public DataInputBuffer getValue() {
      return StoredPair.bufferOf(pairs.get(at).value);
    }

    @Override
    public Progress getProgress() {
      return new Progress();
    }

    @Override
    public void close() {}
  }
}
