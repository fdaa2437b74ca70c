package dev.nline.recipes;

import dev.nline.cli.LineJob;
import dev.nline.cli.UsageException;
import dev.nline.mapreduce.NeedsText;
import dev.nline.mapreduce.NoSharedState;
import dev.nline.run.JobStep;
import java.io.IOException;
import java.util.List;
import java.util.StringTokenizer;
import java.util.TreeSet;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.reduce.LongSumReducer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The K most frequent words, by two jobs: the first counts, and the second sorts by count. */
@Command(name = "top", description = "Writes the K most frequent words.")
@NeedsText
public final class Top extends LineJob {
  private static final String K = "nline.top.k";

  @Option(names = "-k", paramLabel = "K", description = "How many words. Default: 10.")
  private int k = 10;

  public static void main(String[] args) {
    new Top().runAndExit(args);
  }

  @Override
  protected void define(Job job) {
    if (k < 1) {
      throw new UsageException("-k must be at least 1");
    }
    job.setMapperClass(WordMapper.class);
    job.setCombinerClass(LongSumReducer.class);
    job.setReducerClass(LongSumReducer.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(LongWritable.class);
  }

  /** The second job reads the rows of the first from a temporary folder. */
  @Override
  protected List<JobStep> nextJobs() {
    return List.of(this::defineRanking);
  }

  private void defineRanking(Job job) {
    job.setMapperClass(SwapMapper.class);
    job.setMapOutputKeyClass(LongWritable.class);
    job.setMapOutputValueClass(Text.class);
    job.setSortComparatorClass(LongWritable.DecreasingComparator.class);
    job.setReducerClass(FirstReducer.class);
    job.setNumReduceTasks(1);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(LongWritable.class);
    job.getConfiguration().setInt(K, k);
  }

  /** Gets (offset, line), and writes (word, 1) for each word. */
  @NoSharedState
  static final class WordMapper extends Mapper<LongWritable, Text, Text, LongWritable> {
    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      StringTokenizer words = new StringTokenizer(line.toString());
      while (words.hasMoreTokens()) {
        context.write(new Text(words.nextToken()), new LongWritable(1));
      }
    }
  }

  /** Gets a row of the first job, which is a word, a tab and a count. Writes (count, word). */
  @NoSharedState
  static final class SwapMapper extends Mapper<LongWritable, Text, LongWritable, Text> {
    @Override
    protected void map(LongWritable offset, Text row, Context context)
        throws IOException, InterruptedException {
      // The solution starts here.
      String[] cells = row.toString().split("\t", 2);
      context.write(new LongWritable(Long.parseLong(cells[1])), new Text(cells[0]));
      // The solution ends here.
    }
  }

  /**
   * Gets the largest count first. Writes (word, count) for K words, equal counts in order of word.
   */
  @NoSharedState
  static final class FirstReducer extends Reducer<LongWritable, Text, Text, LongWritable> {
    private int left;

    @Override
    protected void setup(Context context) {
      left = context.getConfiguration().getInt(K, 0);
    }

    @Override
    protected void reduce(LongWritable count, Iterable<Text> words, Context context)
        throws IOException, InterruptedException {
      // The solution starts here.
      TreeSet<String> first = new TreeSet<>();
      for (Text word : words) {
        first.add(word.toString());
        if (first.size() > left) {
          first.pollLast();
        }
      }
      for (String word : first) {
        context.write(new Text(word), count);
      }
      left -= first.size();
      // The solution ends here.
    }
  }
}
