package dev.nline.parity;

import dev.nline.mapreduce.DecimalWritable;
import dev.nline.mapreduce.NoSharedState;
import dev.nline.mapreduce.PositionPartitioner;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Reducer;

/** Adds up the mappers' sums, and names position 1 "odd" and position 2 "even". */
@NoSharedState
public final class ParityReducer
    extends Reducer<LongWritable, DecimalWritable, Text, DecimalWritable> {
  @Override
  protected void reduce(LongWritable position, Iterable<DecimalWritable> sums, Context context)
      throws IOException, InterruptedException {
    BigDecimal total = BigDecimal.ZERO;
    for (DecimalWritable sum : sums) {
      total = total.add(sum.get());
    }
    context.write(new Text(position.get() == 1 ? "odd" : "even"), new DecimalWritable(total));
  }

  /** An input with no lines has no mappers, so no key arrives. Both sums are then 0. */
  @Override
  protected void cleanup(Context context) throws IOException, InterruptedException {
    if (context.getConfiguration().getInt(MRJobConfig.NUM_MAPS, 1) > 0) {
      return;
    }
    int me = context.getTaskAttemptID().getTaskID().getId();
    for (long position = 1; position <= 2; position++) {
      if (PositionPartitioner.reducerFor(position, context.getNumReduceTasks()) == me) {
        reduce(new LongWritable(position), List.of(), context);
      }
    }
  }
}
