package dev.nline.internal.task;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.lib.chain.ChainMapper;
import org.apache.hadoop.mapreduce.lib.chain.ChainReducer;
import org.apache.hadoop.mapreduce.lib.map.MultithreadedMapper;

/** Reads from a failure's frames whether the record that its task had come to is the cause. */
final class Blame {
  private Blame() {}

  static boolean isOnReader(Throwable failure) {
    return isInStep(failure, "nextKeyValue", "getCurrentKey", "getCurrentValue");
  }

  /**
   * Takes the task's mapper or reducer. Where code runs in threads of its own, the task has moved
   * on.
   */
  static boolean isOnCurrentRecord(Throwable failure, Class<?> type, Configuration conf) {
    if (isInStep(failure, "setup", "cleanup") || MultithreadedMapper.class.isAssignableFrom(type)) {
      return false;
    }
    // Only a chain's first class keeps pace with its task.
    String first =
        conf.get(
            type == ChainMapper.class
                ? "mapreduce.chain.mapper.mapper.class.0"
                : "mapreduce.chain.reducer.reducer.class");
    return (type != ChainMapper.class && type != ChainReducer.class)
        || frames(failure).stream().anyMatch(frame -> frame.getClassName().equals(first));
  }

  /** Says whether a mapper's or a reducer's {@code run} was in one of these calls. */
  private static boolean isInStep(Throwable failure, String... steps) {
    List<StackTraceElement> frames = frames(failure);
    return IntStream.range(1, frames.size())
        .anyMatch(
            i ->
                frames.get(i).getMethodName().equals("run")
                    && List.of(steps).contains(frames.get(i - 1).getMethodName()));
  }

  private static List<StackTraceElement> frames(Throwable failure) {
    return List.of(ExceptionUtils.getRootCause(failure).getStackTrace());
  }
}
