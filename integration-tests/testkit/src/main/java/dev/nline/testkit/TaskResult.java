package dev.nline.testkit;

import java.util.List;
import java.util.SortedMap;
import org.apache.hadoop.mapreduce.Counters;

/**
 * What one mapper or reducer did. See {@link TaskResultAssert}.
 *
 * @param pairs each pair that it wrote, in order, as its key, a tab and its value
 * @param counters its counters
 * @param files the text of each file that it wrote with {@code MultipleOutputs}, by its path
 */
public record TaskResult(List<String> pairs, Counters counters, SortedMap<String, String> files) {}
