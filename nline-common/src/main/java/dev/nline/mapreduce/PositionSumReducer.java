package dev.nline.mapreduce;

import java.io.IOException;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Reducer;

/**
 * Adds up exact sums that are keyed by position, behind a {@link PositionPartitioner}, and writes
 * each under a label. Every label gets its row, with 0 if no mapper sent anything.
 */
public abstract class PositionSumReducer
    extends Reducer<LongWritable, DecimalWritable, Text, DecimalWritable> {
  private final List<String> labels;
  private final BigDecimal[] sums;

  /** Takes the labels of positions 1, 2 and so on. */
  protected PositionSumReducer(String... labels) {
    this.labels = List.of(labels);
    sums = new BigDecimal[labels.length];
    Arrays.fill(sums, BigDecimal.ZERO);
  }

  @Override
  protected final void reduce(
      LongWritable position, Iterable<DecimalWritable> parts, Context context) {
    if (position.get() < 1 || position.get() > sums.length) {
      throw new IllegalArgumentException("no label for position " + position + " in " + labels);
    }
    int index = (int) position.get() - 1;
    for (DecimalWritable part : parts) {
      sums[index] = sums[index].add(part.get());
    }
  }

  @Override
  protected final void cleanup(Context context) throws IOException, InterruptedException {
    int me = context.getTaskAttemptID().getTaskID().getId();
    for (int index = 0; index < sums.length; index++) {
      if (PositionPartitioner.reducerFor(index + 1, context.getNumReduceTasks()) == me) {
        context.write(new Text(labels.get(index)), new DecimalWritable(sums[index]));
      }
    }
  }
}
