package dev.nline.testkit;

import dev.nline.internal.files.Storage;
import java.util.List;
import java.util.SortedMap;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Counters;

/**
 * Everything that a test may want to know of a run. See {@link JobResultAssert}.
 *
 * @param succeeded whether the job ran to its end
 * @param messages what the user would read: the summary, or the error and where the logs were kept
 * @param splits what each map task received, in input order
 * @param files the text of each file in the output folder, by its path within that folder;
 *     compressed files are unpacked, and a SequenceFile has a row for each pair
 * @param counters the job's counters; none if it failed
 * @param output the output folder
 * @param jobs the result of each of its jobs, in the order in which they ended
 */
public record JobResult(
    boolean succeeded,
    String messages,
    List<ReceivedSplit> splits,
    SortedMap<String, String> files,
    Counters counters,
    Path output,
    List<JobResult> jobs) {

  /**
   * Returns the rows of all files but the hidden ones, such as {@code _SUCCESS}, in order of name.
   */
  public List<String> rows() {
    return files.entrySet().stream()
        .filter(file -> Stream.of(file.getKey().split("/", -1)).noneMatch(Storage::isHidden))
        .flatMap(file -> file.getValue().lines())
        .toList();
  }
}
