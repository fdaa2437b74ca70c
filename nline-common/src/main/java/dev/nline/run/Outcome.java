package dev.nline.run;

import dev.nline.input.Plan;
import dev.nline.input.TaskNotes;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Counters;

/**
 * What a successful run did.
 *
 * @param plan how the input was cut
 * @param counters Hadoop's counters, and the kit's
 * @param output the folder that holds the result
 * @param timings when each split was read, if that was asked for
 */
public record Outcome(Plan plan, Counters counters, Path output, List<TaskNotes.Timing> timings) {
  /** Returns a counter's value. */
  public long count(Enum<?> counter) {
    return counters.findCounter(counter).getValue();
  }
}
