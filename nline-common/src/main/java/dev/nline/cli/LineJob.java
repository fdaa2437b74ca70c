package dev.nline.cli;

import dev.nline.run.Outcome;
import dev.nline.text.Printable;
import java.io.IOException;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.util.Tool;

/**
 * A job with the kit's command line. A subclass says what to map and reduce, and gets the input
 * format, the options, safe output and plain error messages for nothing.
 *
 * <p>Name it with picocli's {@code @Command}, and give it options of its own with {@code @Option}.
 */
public abstract class LineJob extends Configured implements Tool {
  /** For subclasses. */
  protected LineJob() {}

  /**
   * Sets the mapper, the reducer and the output types, as in any Hadoop driver. Input and output
   * are seen to. What the user sets on the command line wins over what is set here.
   */
  protected abstract void define(Job job) throws IOException;

  /** Returns a few words on the result, for the summary. */
  protected String describe(Outcome outcome) {
    long reduced = outcome.count(TaskCounter.REDUCE_OUTPUT_RECORDS);
    boolean mapOnly = outcome.count(TaskCounter.REDUCE_INPUT_RECORDS) == 0 && reduced == 0;
    return Printable.count(
        mapOnly ? outcome.count(TaskCounter.MAP_OUTPUT_RECORDS) : reduced, "row");
  }

  /** Runs the job, and returns 0 if it is done, 1 if it failed and 2 for wrong usage. */
  @Override
  public final int run(String[] args) {
    Configuration conf = Objects.requireNonNullElseGet(getConf(), Configuration::new);
    return new Driver(this, Console.standard(), null).run(conf, args);
  }

  /** Runs the job as the whole program, and exits with its status. Call it from {@code main}. */
  public final void runAndExit(String... args) {
    Driver.runAndExit(this, null, args);
  }
}
