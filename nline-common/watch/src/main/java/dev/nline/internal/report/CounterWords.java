package dev.nline.internal.report;

import dev.nline.internal.task.OwnClasses;
import dev.nline.internal.watch.JobRecord;
import dev.nline.text.Printable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.StreamSupport;
import org.apache.hadoop.mapreduce.CounterGroup;
import org.apache.hadoop.mapreduce.TaskCounter;

/** Says in a few words what a job has counted. */
final class CounterWords {
  private static final int LISTED_REDUCERS = 6;

  /** The only group of Hadoop's that is not named after a class. */
  private static final String SHUFFLE_GROUP = "Shuffle Errors";

  private CounterWords() {}

  /** Returns the program's own counters. A group is named only where there are several. */
  static String ownCounters(JobRecord job) {
    List<CounterGroup> groups =
        StreamSupport.stream(job.counters().spliterator(), false)
            .filter(
                group ->
                    OwnClasses.isOwn(group.getName())
                        && !group.getName().equals(SHUFFLE_GROUP)
                        && group.size() > 0)
            .toList();
    List<String> own = new ArrayList<>();
    for (CounterGroup group : groups) {
      String prefix = groups.size() > 1 ? group.getName().replaceFirst(".*[.$]", "") + "." : "";
      group.forEach(
          counter ->
              own.add(
                  Printable.escape(prefix + counter.getName())
                      + " "
                      + Printable.number(counter.getValue())));
    }
    return String.join(", ", own);
  }

  static String byReducer(JobRecord job) {
    List<Long> rows = job.reducerRows();
    if (rows.size() > LISTED_REDUCERS) {
      return " (%s to %s from each of %s)"
          .formatted(
              Printable.number(Collections.min(rows)),
              Printable.count(Collections.max(rows), "row"),
              Printable.count(rows.size(), "reducer"));
    }
    return rows.size() < 2
        ? ""
        : IntStream.range(0, rows.size())
            .mapToObj(i -> Printable.number(rows.get(i)) + " from reducer " + i)
            .collect(Collectors.joining(", ", " (", ")"));
  }

  /** Says how many records went into a step, and how many came out. */
  static String step(JobRecord job, TaskCounter in, String detail, TaskCounter out) {
    return Printable.count(job.count(in), "record")
        + " in"
        + detail
        + ", "
        + Printable.number(job.count(out))
        + " out"
        + (job.count(out) == 0 && job.count(in) > 0 ? ", not counting any MultipleOutputs" : "");
  }
}
