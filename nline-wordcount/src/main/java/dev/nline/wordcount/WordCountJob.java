package dev.nline.wordcount;

import dev.nline.cli.LineJob;
import dev.nline.cli.UsageException;
import dev.nline.mapreduce.Counts;
import dev.nline.mapreduce.TextSetting;
import dev.nline.run.Outcome;
import dev.nline.text.Printable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.reduce.LongSumReducer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Writes each word with its count, sorted by word. */
@Command(name = "wordcount", description = "Counts how often each word occurs.")
public final class WordCountJob extends LineJob {
  static final TextSetting SEPARATOR = new TextSetting("nline.wordcount.separator");

  @Option(
      names = "--separator",
      paramLabel = "TEXT",
      description = "What parts words; \\t is a tab. Default: any white space.")
  private @Nullable String separator;

  public static void main(String[] args) {
    new WordCountJob().runAndExit(args);
  }

  @Override
  protected void define(Job job) {
    job.setMapperClass(WordCountMapper.class);
    job.setReducerClass(LongSumReducer.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(LongWritable.class);
    if (separator != null) {
      if (separator.isEmpty()) {
        throw new UsageException("--separator is empty");
      }
      SEPARATOR.set(job, separator.replace("\\t", "\t"));
    }
  }

  @Override
  protected String describe(Outcome outcome) {
    return Printable.count(outcome.count(Counts.Total.COUNTED), "word")
        + ", "
        + Printable.count(outcome.count(TaskCounter.REDUCE_OUTPUT_RECORDS), "distinct word");
  }
}
