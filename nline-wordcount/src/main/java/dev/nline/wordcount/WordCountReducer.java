package dev.nline.wordcount;

import dev.nline.mapreduce.NoSharedState;
import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Reducer;

/**
 * Step 3, reduce: adds up the totals that the mappers have written for one word.
 *
 * <p>Step 2, the shuffle, is Hadoop's own. It has sorted the pairs of all mappers by word, and has
 * brought the pairs of each word to one reducer.
 */
@NoSharedState // It changes no static field, so several tasks may run in one JVM.
public final class WordCountReducer extends Reducer<Text, LongWritable, Text, LongWritable> {
  private final LongWritable count = new LongWritable();

  /** Hadoop calls this once for each word, as in {@code reduce("be", [1, 1])}. */
  @Override
  protected void reduce(Text word, Iterable<LongWritable> totals, Context context)
      throws IOException, InterruptedException {
    long sum = 0;
    for (LongWritable total : totals) {
      sum += total.get();
    }
    count.set(sum);
    context.write(word, count); // This pair becomes a row of the result, in OUTPUT/part-r-00000.
  }
}
