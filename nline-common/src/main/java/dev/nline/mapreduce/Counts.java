package dev.nline.mapreduce;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nline.input.Storage;
import dev.nline.text.Nfc;
import dev.nline.text.Utf8;
import dev.nline.text.WordSink;
import dev.nline.text.WordTable;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.LocalJobRunner;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;

/**
 * The totals of a {@link CountingMapper}, in bounded memory: when its share of the heap is full, it
 * writes them out and starts afresh. Keys are written in Unicode NFC, so that the reducer adds up
 * the spellings of one word.
 */
public final class Counts implements WordSink {
  /** The counters that counting adds to Hadoop's own. */
  public enum Total {
    /** The sum of all counts. */
    COUNTED
  }

  private static final long MAX_TABLE_BYTES = 256 << 20;

  private final TaskInputOutputContext<?, ?, Text, LongWritable> task;
  private final Counter counted;
  private final WordTable table;
  private final Text key = new Text();
  private final LongWritable value = new LongWritable();

  Counts(TaskInputOutputContext<?, ?, Text, LongWritable> task) {
    this.task = task;
    counted = task.getCounter(Total.COUNTED);
    Configuration conf = task.getConfiguration();
    int sharers = Storage.runsLocally(conf) ? conf.getInt(LocalJobRunner.LOCAL_MAX_MAPS, 1) : 1;
    long share = Runtime.getRuntime().maxMemory() / 4 / sharers;
    table = new WordTable(Math.min(share, MAX_TABLE_BYTES), this::write);
  }

  /** Adds one to a key's count. */
  public void add(String text) throws IOException, InterruptedException {
    byte[] bytes = text.getBytes(UTF_8);
    accept(bytes, 0, bytes.length);
  }

  /** Adds one to the count of a key that is given as UTF-8, with no copy. */
  @Override
  public void accept(byte[] bytes, int start, int end) throws IOException, InterruptedException {
    table.accept(bytes, start, end);
  }

  void flush() throws IOException, InterruptedException {
    table.flush();
  }

  private void write(byte[] bytes, int start, int end, long count)
      throws IOException, InterruptedException {
    // Files that were joined, as by cat, each bring their byte-order mark along.
    int first = Utf8.skipByteOrderMark(bytes, start, end);
    if (first > start && first == end) {
      return;
    }
    byte[] composed = Nfc.of(bytes, first, end);
    if (composed == null) {
      key.set(bytes, first, end - first);
    } else {
      key.set(composed);
    }
    value.set(count);
    task.write(key, value);
    counted.increment(count);
  }
}
