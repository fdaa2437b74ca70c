package dev.nline.internal.local;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.mapred.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskCompletionEvent;

/**
 * The maps that have failed in a job that went on without them. A client can ask for their errors.
 */
final class LostMaps {
  /** A job may lose thousands of maps, so only the top of each stack trace is kept. */
  private static final int FRAMES = 3;

  private final List<TaskCompletionEvent> events = new ArrayList<>();

  /** By the text of their attempts' ids, since an id of the old API equals none of the new. */
  private final Map<String, String> errors = new HashMap<>();

  synchronized void add(TaskAttemptID lastAttempt, Throwable failure) {
    Throwable cause = ExceptionUtils.getRootCause(failure);
    errors.put(
        lastAttempt.toString(),
        cause
            + Stream.of(cause.getStackTrace())
                .limit(FRAMES)
                .map(frame -> "\n\tat " + frame)
                .collect(Collectors.joining()));
    // The client of the old API casts each event to its own class.
    events.add(
        new org.apache.hadoop.mapred.TaskCompletionEvent(
            events.size(),
            lastAttempt,
            lastAttempt.getTaskID().getId(),
            true,
            org.apache.hadoop.mapred.TaskCompletionEvent.Status.TIPFAILED,
            ""));
  }

  synchronized TaskCompletionEvent[] events(int from, int most) {
    int start = Math.min(from, events.size());
    return events
        .subList(start, start + Math.min(most, events.size() - start))
        .toArray(TaskCompletionEvent[]::new);
  }

  synchronized String[] errorsOf(String attempt) {
    return Stream.ofNullable(errors.get(attempt)).toArray(String[]::new);
  }
}
