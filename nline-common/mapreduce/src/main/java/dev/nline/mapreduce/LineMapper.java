package dev.nline.mapreduce;

import dev.nline.input.Line;
import dev.nline.internal.feed.LineFeed;
import dev.nline.text.BadLineException;
import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;

/**
 * The common mapper: it is handed one {@link Line} at a time, which knows its offset, its number
 * and its position in the file, whatever N is. To refuse a line, throw {@link BadLineException}.
 *
 * <p>Numbers and positions need the kit's input format. {@code setup} and {@code cleanup} work as
 * in any mapper, but {@code cleanup} is not called after a failure.
 *
 * @param <K> the output key
 * @param <V> the output value
 */
public abstract class LineMapper<K, V> extends Mapper<LongWritable, Text, K, V> {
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
    setup(context);
    new LineFeed(context).forEach(line -> map(line, context));
    cleanup(context);
  }
}
