package dev.nline.testkit;

import java.util.List;
import java.util.SortedMap;
import org.apache.hadoop.mapreduce.Counters;

/**
 * Everything that a test may want to know of a run. See {@link JobResultAssert}.
 *
 * @param succeeded whether the job ran to its end
 * @param messages what the user would read: the summary, or the error and where the logs were kept
 * @param splits what each map task received, in input order
 * @param files the text of each file in the output folder, by its path within that folder
 * @param counters the job's counters; none if it failed
 */
public record JobResult(
    boolean succeeded,
    String messages,
    List<ReceivedSplit> splits,
    SortedMap<String, String> files,
    Counters counters) {

  /** Returns the rows of all part files, in order. */
  public List<String> rows() {
    return files.entrySet().stream()
        .filter(file -> file.getKey().startsWith("part-"))
        .flatMap(file -> file.getValue().lines())
        .toList();
  }
}
