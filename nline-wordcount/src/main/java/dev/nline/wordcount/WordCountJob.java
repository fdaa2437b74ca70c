package dev.nline.wordcount;

import dev.nline.cli.Escapes;
import dev.nline.cli.LineJob;
import dev.nline.cli.UsageException;
import dev.nline.mapreduce.Counts;
import dev.nline.mapreduce.NeedsText;
import dev.nline.run.Outcome;
import dev.nline.text.Printable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/**
 * Writes each word with its count, sorted by word. Read {@link WordCountMapper} and then {@link
 * WordCountReducer}, for the job's three steps. With two splits, "to be to" and "be", these are:
 *
 * <pre>
 * 1. map      the first split gives (to, 2) and (be, 1), and the second gives (be, 1)
 * 2. shuffle  Hadoop groups the pairs by word: be has [1, 1], and to has [2]
 * 3. reduce   each group gives one row: be 2, and to 2
 * </pre>
 */
@Command(name = "wordcount", description = "Counts how often each word occurs.")
@NeedsText
public final class WordCountJob extends LineJob {

  @Option(
      names = "--separator",
      paramLabel = "TEXT",
      converter = Escapes.class,
      description = "What separates words, such as \\t or \\001. Default: any white space.")
  private @Nullable String separator;

  @Option(
      names = "--words",
      paramLabel = "spaces|natural",
      description = "natural: words as a reader sees them, with no punctuation. Default: spaces.")
  private String words = "spaces";

  @Option(names = "--ignore-case", description = "Count The and the as one word.")
  private boolean ignoreCase;

  public static void main(String[] args) {
    new WordCountJob().runAndExit(args);
  }

  @Override
  protected void define(Job job) {
    // LineJob has already set the input format, N and the paths.
    job.setMapperClass(WordCountMapper.class);
    job.setReducerClass(WordCountReducer.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(LongWritable.class);

    if (!words.matches(separator == null ? "spaces|natural" : "spaces")) {
      throw new UsageException("--words must be spaces or, with no --separator, natural");
    }
    if (separator != null) {
      if (separator.isEmpty()) {
        throw new UsageException("--separator is empty");
      }
      WordRules.SEPARATOR.set(job, separator);
    }
    job.getConfiguration().setBoolean(WordRules.NATURAL_WORDS, words.equals("natural"));
    job.getConfiguration().setBoolean(WordRules.IGNORE_CASE, ignoreCase);
  }

  @Override
  protected String describe(Outcome outcome) {
    return Printable.count(outcome.count(Counts.Total.COUNTED), "word")
        + ", "
        + Printable.count(outcome.count(TaskCounter.REDUCE_OUTPUT_RECORDS), "distinct word");
  }
}
