package dev.nline.testkit;

import java.util.List;
import org.apache.hadoop.mapreduce.Counters;

/**
 * What one mapper or reducer did. See {@link TaskResultAssert}.
 *
 * @param pairs each pair that it wrote, in order, as its key, a tab and its value
 * @param counters its counters
 */
public record TaskResult(List<String> pairs, Counters counters) {}
