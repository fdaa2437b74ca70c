package dev.nline.recipes;

import dev.nline.cli.LineJob;
import dev.nline.input.InputSettings;
import dev.nline.input.Line;
import dev.nline.mapreduce.BatchMapper;
import dev.nline.mapreduce.NoSharedState;
import dev.nline.text.BadLineException;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.reduce.LongSumReducer;
import picocli.CommandLine.Command;

/** Counts the bases in FASTQ files, whose records are four lines: name, bases, "+", qualities. */
@Command(name = "fastq", description = "Counts the bases of sequencing reads.")
public final class Fastq extends LineJob {
  public static void main(String[] args) {
    new Fastq().runAndExit(args);
  }

  @Override
  protected void define(Job job) {
    job.setMapperClass(BaseCounter.class);
    job.setReducerClass(LongSumReducer.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(LongWritable.class);
    job.getConfiguration().setInt(InputSettings.LINES_PER_RECORD, 4);
  }

  @NoSharedState
  static final class BaseCounter extends BatchMapper<Text, LongWritable> {
    private final long[] counts = new long[128];

    @Override
    protected void map(List<Line> record, Context context) {
      if (record.stream().allMatch(Line::isBlank)) {
        return;
      }
      String bases = record.get(1).toString();
      if (!record.get(0).toString().startsWith("@") || !record.get(2).toString().startsWith("+")) {
        throw new BadLineException("a record's first line must start with @, and its third with +");
      }
      if (bases.length() != record.get(3).toString().length()) {
        throw new BadLineException("not one quality for each base");
      }
      if (!bases.chars().allMatch(base -> base > ' ' && base < counts.length)) {
        throw new BadLineException("a base that is no ASCII letter or sign");
      }
      // Only now, since what a mapper does before it throws is not undone.
      bases.chars().forEach(base -> counts[base]++);
    }

    @Override
    protected void cleanup(Context context) throws IOException, InterruptedException {
      for (int base = 0; base < counts.length; base++) {
        if (counts[base] > 0) {
          context.write(new Text(Character.toString(base)), new LongWritable(counts[base]));
        }
      }
    }
  }
}
