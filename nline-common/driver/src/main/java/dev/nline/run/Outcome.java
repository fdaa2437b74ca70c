package dev.nline.run;

import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Counters;

/**
 * What a successful run did.
 *
 * @param counters Hadoop's counters, the kit's and the job's own
 * @param output the folder that holds the result
 */
public record Outcome(Counters counters, Path output) {
  /** Returns a counter's value. */
  public long count(Enum<?> counter) {
    return counters.findCounter(counter).getValue();
  }
}
