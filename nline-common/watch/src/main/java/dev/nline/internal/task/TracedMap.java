package dev.nline.internal.task;

import dev.nline.input.Line;
import dev.nline.internal.read.ExactLineRecordReader;
import dev.nline.internal.read.PieceReader;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.mapreduce.MapContext;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.map.WrappedMapper;
import org.jspecify.annotations.Nullable;

/** Notes the records that a mapper reads and the pairs that it writes, in the order of events. */
final class TracedMap {
  private final WatchedAttempt attempt;
  private final Optional<ExactLineRecordReader> reader;

  /** Lines that have been read as a batch, and that the mapper has not come to yet. */
  private final Deque<Line> waiting = new ArrayDeque<>();

  private int unshown;

  private TracedMap(WatchedAttempt attempt, Optional<ExactLineRecordReader> reader) {
    this.attempt = attempt;
    this.reader = reader;
  }

  static <I, J, K, V> Mapper<I, J, K, V>.Context around(
      MapContext<I, J, K, V> task, WatchedAttempt attempt) {
    TracedMap trace = new TracedMap(attempt, ExactLineRecordReader.of(task));
    int reducers = task.getNumReduceTasks();
    return new WrappedMapper<I, J, K, V>().new Context(task) {
      // A reader may make a new key or value at each call, so the mapper gets those of the
      // trace.
      private @Nullable I key;
      private @Nullable J value;

      @Override
      public I getCurrentKey() throws IOException, InterruptedException {
        return key == null ? task.getCurrentKey() : key;
      }

      @Override
      public J getCurrentValue() throws IOException, InterruptedException {
        return value == null ? task.getCurrentValue() : value;
      }

      @Override
      public boolean nextKeyValue() throws IOException, InterruptedException {
        trace.catchUpTo(Long.MAX_VALUE);
        boolean hasNext = task.nextKeyValue();
        Optional<PieceReader> batch = trace.reader.flatMap(ExactLineRecordReader::batch);
        key = hasNext && batch.isEmpty() ? task.getCurrentKey() : null;
        value = hasNext && batch.isEmpty() ? task.getCurrentValue() : null;
        if (hasNext) {
          batch.ifPresentOrElse(trace::readBatch, () -> trace.read(key, value));
        }
        return hasNext;
      }

      @Override
      public void write(K key, V value) throws IOException, InterruptedException {
        task.write(key, value);
        trace.wrote(key, value, reducers > 1 ? WatchedPartitioner.lastChoice() : reducers - 1);
      }
    };
  }

  private void read(@Nullable Object key, @Nullable Object value) {
    if (attempt.keepsRecords()) {
      Collections.addAll(attempt.records, Flow.textOf(key), Flow.textOf(value));
    }
    if (attempt.flow.room() > 0) {
      attempt.flow.input(Flow.show(key), Flow.show(value), List.of());
    } else {
      attempt.flow.skipInputs(1);
    }
  }

  private void readBatch(PieceReader batch) {
    for (int i = 0, size = attempt.keepsRecords() ? batch.size() : 0; i < size; i++) {
      Collections.addAll(
          attempt.records, Long.toString(batch.line(i).offset()), batch.line(i).toString());
    }
    int shown = Math.min(batch.size(), attempt.flow.room());
    for (int i = 0; i < shown; i++) {
      waiting.add(batch.line(i).copy());
    }
    unshown = batch.size() - shown;
  }

  private void wrote(@Nullable Object key, @Nullable Object value, int reducer) {
    if (!waiting.isEmpty()) {
      List<Line> lines = reader.orElseThrow().linesInWork();
      Line last = lines.isEmpty() ? null : lines.get(lines.size() - 1);
      // A batch of the mapper may have ended with the file before.
      catchUpTo(last != null && last.file().equals(waiting.element().file()) ? last.offset() : -1);
    }
    attempt.flow.output(key, value, reducer);
  }

  private void catchUpTo(long offset) {
    while (!waiting.isEmpty() && waiting.element().offset() <= offset) {
      Line line = waiting.remove();
      attempt.flow.input(Long.toString(line.offset()), Flow.show(line), List.of());
    }
    if (waiting.isEmpty()) {
      attempt.flow.skipInputs(unshown);
      unshown = 0;
    }
  }
}
