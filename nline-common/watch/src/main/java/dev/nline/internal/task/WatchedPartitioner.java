package dev.nline.internal.task;

import static java.util.Objects.requireNonNull;

import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/** Remembers the choice of the job's own partitioner. Asking it twice could change its answers. */
final class WatchedPartitioner<K, V> extends Partitioner<K, V> implements Configurable {
  private static final ThreadLocal<int[]> LAST_CHOICE = ThreadLocal.withInitial(() -> new int[1]);

  private @Nullable Configuration conf;
  private @Nullable Partitioner<K, V> real;

  /** Returns the reducer of the pair that this thread wrote last. */
  static int lastChoice() {
    return LAST_CHOICE.get()[0];
  }

  @Override
  @SuppressWarnings("unchecked") // Hadoop does not check these types either
  public void setConf(Configuration conf) {
    this.conf = conf;
    real =
        (Partitioner<K, V>)
            ReflectionUtils.newInstance(
                WatchSettings.unwrap(conf, MRJobConfig.PARTITIONER_CLASS_ATTR), conf);
  }

  @Override
  public @Nullable Configuration getConf() {
    return conf;
  }

  @Override
  public int getPartition(K key, V value, int reducers) {
    int choice = requireNonNull(real).getPartition(key, value, reducers);
    LAST_CHOICE.get()[0] = choice;
    return choice;
  }
}
