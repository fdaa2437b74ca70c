package dev.nline.mapreduce;

import static java.util.Objects.requireNonNull;

import dev.nline.input.Line;
import dev.nline.internal.feed.LineFeed;
import dev.nline.text.WordStep;
import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.lib.reduce.LongSumReducer;
import org.jspecify.annotations.Nullable;

/**
 * A mapper that counts keys. It uses in-mapper combining: it keeps the totals and writes each once,
 * not a 1 for every occurrence, so little is left to sort and shuffle. Pair it with {@link
 * LongSumReducer}.
 */
public abstract class CountingMapper extends LineMapper<Text, LongWritable> {
  private @Nullable Counts counts;

  /** For subclasses. */
  protected CountingMapper() {}

  /** Adds the keys of one line to {@code counts}. */
  protected abstract void count(Line line, Counts counts) throws IOException, InterruptedException;

  /**
   * Sends each word through a step before it is written. Call it once, from {@code setup}. The
   * words are first counted as they are, so a slow step runs for each different word, and not for
   * each occurrence. By then the word's line is gone, so the step cannot refuse it. The keys of
   * {@link Counts#add} stay as they are.
   */
  protected final void refineWords(WordStep step) {
    requireNonNull(counts).refineBy(step);
  }

  @Override
  protected final void map(Line line, Context context) throws IOException, InterruptedException {
    count(line, requireNonNull(counts));
  }

  @Override
  public final void run(Context context) throws IOException, InterruptedException {
    counts = new Counts(context);
    setup(context);
    counts.begin();
    new LineFeed(context).forEach(line -> map(line, context));
    counts.refineWhatWaits(); // cleanup may close what the step needs
    cleanup(context);
    counts.flush();
  }
}
