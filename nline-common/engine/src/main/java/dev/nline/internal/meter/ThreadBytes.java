package dev.nline.internal.meter;

import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileSystem.Statistics;
import org.apache.hadoop.fs.FileSystem.Statistics.StatisticsData;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Counter;

/**
 * The bytes that the current thread has read from local files, and written to them. It takes no
 * lock.
 */
final class ThreadBytes {
  private static final String LOCAL = "file";

  private final List<Statistics> statistics =
      FileSystem.getAllStatistics().stream().filter(one -> one.getScheme().equals(LOCAL)).toList();
  private final Thread taskThread = Thread.currentThread();
  private final StatisticsData[] ofTaskThread = lookUp();

  /** Other file systems may move their bytes in threads of their own. */
  static boolean canCount(Path file, Configuration conf) throws IOException {
    return file.getFileSystem(conf).getUri().getScheme().equals(LOCAL);
  }

  /** Most records move no byte, since files have buffers, and a counter of bytes takes a lock. */
  static void add(long bytes, Counter counter) {
    if (bytes != 0) {
      counter.increment(bytes);
    }
  }

  long read() {
    long bytes = 0;
    for (StatisticsData data : own()) {
      bytes += data.getBytesRead();
    }
    return bytes;
  }

  long written() {
    long bytes = 0;
    for (StatisticsData data : own()) {
      bytes += data.getBytesWritten();
    }
    return bytes;
  }

  /** A mapper may read and write in threads that it has started. */
  private StatisticsData[] own() {
    return Thread.currentThread().equals(taskThread) ? ofTaskThread : lookUp();
  }

  private StatisticsData[] lookUp() {
    return statistics.stream().map(Statistics::getThreadStatistics).toArray(StatisticsData[]::new);
  }
}
