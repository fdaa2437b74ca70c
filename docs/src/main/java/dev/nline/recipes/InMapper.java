package dev.nline.recipes;

import dev.nline.cli.LineJob;
import dev.nline.mapreduce.NeedsText;
import dev.nline.mapreduce.NoSharedState;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.StringTokenizer;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.reduce.LongSumReducer;
import picocli.CommandLine.Command;

/** Word count with in-mapper combining, and with a counter of its own. */
@Command(name = "in-mapper", description = "Counts words, and adds them up inside the mapper.")
@NeedsText
public final class InMapper extends LineJob {
  enum Lines {
    BLANK
  }

  public static void main(String[] args) {
    new InMapper().runAndExit(args);
  }

  @Override
  protected void define(Job job) {
    job.setMapperClass(TotalsMapper.class);
    job.setReducerClass(LongSumReducer.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(LongWritable.class);
  }

  /** All the different words of its split must fit in memory. */
  @NoSharedState
  static final class TotalsMapper extends Mapper<LongWritable, Text, Text, LongWritable> {
    private final Map<String, Long> totals = new HashMap<>();

    @Override
    protected void map(LongWritable offset, Text line, Context context) {
      StringTokenizer words = new StringTokenizer(line.toString());
      if (!words.hasMoreTokens()) {
        context.getCounter(Lines.BLANK).increment(1);
      }
      while (words.hasMoreTokens()) {
        totals.merge(words.nextToken(), 1L, Long::sum);
      }
    }

    /** Hadoop calls this once, after the last line of the split. */
    @Override
    protected void cleanup(Context context) throws IOException, InterruptedException {
      for (Map.Entry<String, Long> total : totals.entrySet()) {
        context.write(new Text(total.getKey()), new LongWritable(total.getValue()));
      }
    }
  }
}
