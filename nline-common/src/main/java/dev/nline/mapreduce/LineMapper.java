package dev.nline.mapreduce;

import dev.nline.input.ExactNLineInputFormat;
import dev.nline.input.Line;
import dev.nline.input.LineBatch;
import dev.nline.text.BadLineException;
import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.TaskCounter;

/**
 * The common mapper: it is handed one {@link Line} at a time, which knows its offset, its number
 * and its position in the file, whatever N is. To refuse a line, throw {@link BadLineException}.
 *
 * <p>It needs {@link ExactNLineInputFormat}. {@code setup} and {@code cleanup} work as in any
 * mapper, but {@code cleanup} is not called after a failure.
 *
 * @param <K> the output key
 * @param <V> the output value
 */
public abstract class LineMapper<K, V> extends Mapper<LongWritable, Text, K, V> {
  /** Up to this many lines, a task says after each that it is alive. Later, less often. */
  private static final long CLOSELY_WATCHED_LINES = 200_000;

  /** For subclasses. */
  protected LineMapper() {}

  /** Handles one line. */
  protected abstract void map(Line line, Context context) throws IOException, InterruptedException;

  /** Never called: lines go to {@link #map(Line, Mapper.Context)}. */
  @Override
  protected final void map(LongWritable offset, Text line, Context context) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void run(Context context) throws IOException, InterruptedException {
    LineBatch.request(context);
    Counter records = context.getCounter(TaskCounter.MAP_INPUT_RECORDS);
    setup(context);
    while (context.nextKeyValue()) {
      if (!(context.getCurrentValue() instanceof LineBatch batch)) {
        throw new IllegalStateException("a LineMapper must read from ExactNLineInputFormat");
      }
      records.increment(batch.size() - 1); // Hadoop has counted the batch as one
      int step = records.getValue() < CLOSELY_WATCHED_LINES ? 1 : 256;
      for (int from = 0; from < batch.size(); from += step) {
        mapSome(batch, from, Math.min(from + step, batch.size()), context);
        context.progress(); // a whole batch of slow lines could outlast the task's timeout
      }
    }
    cleanup(context);
  }

  private void mapSome(LineBatch batch, int from, int to, Context context)
      throws IOException, InterruptedException {
    for (int i = from; i < to; i++) {
      try {
        map(batch.line(i), context);
      } catch (BadLineException e) {
        batch.reject(i, String.valueOf(e.getMessage()));
      }
    }
  }
}
