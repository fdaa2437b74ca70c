package dev.nline.internal.task;

import dev.nline.input.LineCounter;
import java.util.List;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskCounter;

/**
 * The counters of one task that a summary needs, also when Hadoop has forgotten that task.
 *
 * @param values one for each of {@link #COUNTERS}
 */
public record TaskCounts(List<Long> values) {
  /** Kept work stores the values in this order. */
  public static final List<Enum<?>> COUNTERS =
      List.of(
          TaskCounter.MAP_INPUT_RECORDS,
          TaskCounter.MAP_OUTPUT_RECORDS,
          TaskCounter.REDUCE_OUTPUT_RECORDS,
          LineCounter.REJECTED_LINES);

  public static TaskCounts of(TaskAttemptContext task) {
    return new TaskCounts(
        COUNTERS.stream().map(counter -> task.getCounter(counter).getValue()).toList());
  }

  public long get(Enum<?> counter) {
    return values.get(COUNTERS.indexOf(counter));
  }

  public void addTo(Counters totals) {
    COUNTERS.forEach(counter -> totals.findCounter(counter).increment(get(counter)));
  }
}
