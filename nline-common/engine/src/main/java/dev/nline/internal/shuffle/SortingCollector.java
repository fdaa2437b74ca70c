package dev.nline.internal.shuffle;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import org.apache.hadoop.mapred.MapOutputCollector;
import org.jspecify.annotations.Nullable;

/**
 * Takes a mapper's pairs. Each time its buffer is full, it sorts, combines and writes them. Like
 * Hadoop's, it takes pairs from several threads, and never forgets a spill that has failed.
 */
final class SortingCollector<K, V> implements MapOutputCollector<K, V> {
  private @Nullable SortBuffer<K, V> buffer;
  private @Nullable Throwable spillFailure;

  @Override
  public synchronized void init(MapOutputCollector.Context context)
      throws IOException, ClassNotFoundException {
    buffer = new SortBuffer<>(context);
  }

  @Override
  public synchronized void collect(K key, V value, int partition) throws IOException {
    requireNoFailure();
    SortBuffer<K, V> open = requireNonNull(buffer);
    open.add(key, value, partition);
    if (open.isFull()) {
      flush();
    }
  }

  @Override
  public synchronized void flush() throws IOException {
    if (spillFailure == null && buffer != null) {
      try {
        buffer.spill();
      } catch (Throwable e) {
        spillFailure = e;
        buffer = null;
      }
    }
    requireNoFailure();
  }

  @Override
  public synchronized void close() {
    buffer = null;
  }

  private void requireNoFailure() throws IOException {
    if (spillFailure != null) {
      throw new IOException("Spill failed", spillFailure);
    }
  }
}
