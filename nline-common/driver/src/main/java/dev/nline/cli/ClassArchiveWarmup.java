package dev.nline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nline.input.Line;
import dev.nline.mapreduce.AcceptsPackedSplits;
import dev.nline.mapreduce.CountingMapper;
import dev.nline.mapreduce.Counts;
import dev.nline.mapreduce.DecimalWritable;
import dev.nline.mapreduce.NoSharedState;
import dev.nline.text.ExactSum;
import dev.nline.text.WordCutter;
import java.io.File;
import java.io.IOException;
import java.util.SplittableRandom;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.reduce.LongSumReducer;
import picocli.CommandLine.Command;

/**
 * A job that the launcher runs once after each build, so that the JVM can archive the classes that
 * jobs load, and what its compiler has learned of them. It does not run the user's own job for
 * that, which could do anything.
 */
@Command(name = "warmup")
final class ClassArchiveWarmup extends LineJob {
  private static final int LINES_PER_FILE = 400;
  private static final int WORDS_PER_LINE = 12;
  private static final int DIFFERENT_WORDS = 100_000;

  /** Takes a scratch folder, and the number of lines to make there. */
  public static void main(String[] args) throws IOException {
    int lines = Integer.parseInt(args[1]);
    SplittableRandom random = new SplittableRandom(1);
    StringBuilder text = new StringBuilder();
    for (int line = 1; line <= lines; line++) {
      // As in real text, a few words are frequent, and most are rare.
      for (int word = line % 2 == 0 ? 0 : WORDS_PER_LINE; word > 0; word--) {
        int rank = (int) Math.pow(DIFFERENT_WORDS, random.nextDouble());
        text.append(rank % 7 == 0 ? "é" : "e".repeat(rank % 17)).append(rank).append(' ');
      }
      text.append(random.nextInt()).append('\n');
      if (line % LINES_PER_FILE == 0 || line == lines) {
        FileUtils.write(new File(args[0], "in/" + line), text, UTF_8);
        text.setLength(0);
      }
    }
    new ClassArchiveWarmup().runAndExit(args[0] + "/in", args[0] + "/out");
  }

  @Override
  protected void define(Job job) {
    job.setMapperClass(EveryPart.class);
    job.setReducerClass(LongSumReducer.class);
    job.setGroupingComparatorClass(OwnOrder.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(LongWritable.class);
  }

  /** With this, the job's keys are tried, as a user's own would be. */
  @NoSharedState
  static final class OwnOrder extends Text.Comparator {}

  @NoSharedState
  @AcceptsPackedSplits
  static final class EveryPart extends CountingMapper {
    private final WordCutter words = WordCutter.atWhiteSpace();
    private final ExactSum sum = new ExactSum();

    @Override
    protected void count(Line line, Counts counts) throws IOException, InterruptedException {
      if (line.number() % 2 == 0) {
        sum.add(line);
      } else {
        words.cut(line, counts);
      }
    }

    @Override
    protected void cleanup(Context context) throws IOException, InterruptedException {
      context.write(new Text(new DecimalWritable(sum.value()).toString()), new LongWritable(1));
    }
  }
}
