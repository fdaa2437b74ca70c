package dev.nline.internal.task;

import dev.nline.input.BadLines;
import dev.nline.input.InputSettings;
import dev.nline.input.LineCounter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.TaskType;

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

  /** Asks only for the counters that the task may have. Hadoop would add any other to the job's. */
  public static TaskCounts of(TaskAttemptContext task) {
    List<Enum<?>> own = new ArrayList<>();
    if (task.getTaskAttemptID().getTaskType() == TaskType.MAP) {
      Collections.addAll(own, TaskCounter.MAP_INPUT_RECORDS, TaskCounter.MAP_OUTPUT_RECORDS);
      if (BadLines.SKIP
          .name()
          .equalsIgnoreCase(task.getConfiguration().getTrimmed(InputSettings.BAD_LINES))) {
        own.add(LineCounter.REJECTED_LINES);
      }
    } else {
      own.add(TaskCounter.REDUCE_OUTPUT_RECORDS);
    }
    return new TaskCounts(
        COUNTERS.stream()
            .map(counter -> own.contains(counter) ? task.getCounter(counter).getValue() : 0L)
            .toList());
  }

  public long get(Enum<?> counter) {
    return values.get(COUNTERS.indexOf(counter));
  }

  public void addTo(Counters totals) {
    COUNTERS.forEach(counter -> totals.findCounter(counter).increment(get(counter)));
  }
}
