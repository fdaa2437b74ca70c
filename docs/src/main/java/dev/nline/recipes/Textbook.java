package dev.nline.recipes;

import dev.nline.cli.LineJob;
import dev.nline.mapreduce.NeedsText;
import dev.nline.mapreduce.NoSharedState;
import java.io.IOException;
import java.util.StringTokenizer;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Word count as the textbooks write it: a mapper, a combiner and a reducer. */
@Command(name = "textbook", description = "Counts words with a plain Mapper and Reducer.")
@NeedsText
public final class Textbook extends LineJob {
  @Option(names = "--no-combiner", description = "Send every pair to the reducer.")
  private boolean noCombiner;

  public static void main(String[] args) {
    new Textbook().runAndExit(args);
  }

  @Override
  protected void define(Job job) {
    job.setMapperClass(WordMapper.class);
    job.setReducerClass(SumReducer.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(LongWritable.class);
    if (!noCombiner) {
      job.setCombinerClass(SumReducer.class);
    }
  }

  /** Gets (offset, line), and writes (word, 1) for each word. */
  @NoSharedState
  static final class WordMapper extends Mapper<LongWritable, Text, Text, LongWritable> {
    private static final LongWritable ONE = new LongWritable(1);

    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      StringTokenizer words = new StringTokenizer(line.toString());
      while (words.hasMoreTokens()) {
        context.write(new Text(words.nextToken()), ONE);
      }
    }
  }

  /** Gets a word with all its counts, and writes (word, sum). */
  @NoSharedState
  static final class SumReducer extends Reducer<Text, LongWritable, Text, LongWritable> {
    @Override
    protected void reduce(Text word, Iterable<LongWritable> counts, Context context)
        throws IOException, InterruptedException {
      long sum = 0;
      for (LongWritable count : counts) {
        sum += count.get();
      }
      context.write(word, new LongWritable(sum));
    }
  }
}
