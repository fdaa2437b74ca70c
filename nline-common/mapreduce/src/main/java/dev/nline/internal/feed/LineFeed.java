package dev.nline.internal.feed;

import dev.nline.input.BadLines;
import dev.nline.input.Line;
import dev.nline.internal.read.ExactLineRecordReader;
import dev.nline.internal.read.PieceReader;
import dev.nline.internal.read.Refusals;
import dev.nline.text.BadLineException;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.MapContext;
import org.apache.hadoop.mapreduce.TaskCounter;

/** Hands a map task's records to its mapper as {@link Line}s, whatever stands in between. */
public final class LineFeed {
  /** Up to this many lines, a task says after each that it is alive. Later, less often. */
  private static final long CLOSELY_WATCHED_LINES = 200_000;

  /** Takes one line, and may refuse it with {@link BadLineException}. */
  public interface Handler {
    void handle(Line line) throws IOException, InterruptedException;
  }

  /** Takes several lines, and may refuse them all with {@link BadLineException}. */
  public interface GroupHandler {
    void handle(List<Line> lines) throws IOException, InterruptedException;
  }

  private final MapContext<?, ?, ?, ?> task;
  private final Optional<ExactLineRecordReader> reader;
  private final Refusals refusals;

  public LineFeed(MapContext<?, ?, ?, ?> task) {
    this.task = task;
    reader = ExactLineRecordReader.of(task);
    // Only the kit's reader keeps a list of rejected lines.
    refusals =
        reader
            .map(ExactLineRecordReader::refusals)
            .orElseGet(() -> new Refusals(BadLines.FAIL, (entry, lines) -> {}));
  }

  /** Hands over every line of the task. */
  public void forEach(Handler handler) throws IOException, InterruptedException {
    if (reader.isPresent() && reader.get().switchToBatches(task)) {
      forEachInBatches(reader.get(), handler);
      return;
    }
    try (LineFinder finder = new LineFinder(task)) {
      while (task.nextKeyValue()) {
        if (!(task.getCurrentKey() instanceof LongWritable key
            && task.getCurrentValue() instanceof Text text)) {
          throw new IllegalStateException("this mapper needs LongWritable keys and Text values");
        }
        handleGroup(List.of(finder.find(key.get(), text)), lines -> handler.handle(lines.get(0)));
      }
    }
  }

  /** Hands over lines that belong together, so that any failure names them all. */
  public void handleGroup(List<Line> lines, GroupHandler handler)
      throws IOException, InterruptedException {
    reader.ifPresent(open -> open.setLinesInWork(lines));
    try {
      handler.handle(lines);
    } catch (BadLineException e) {
      refusals.refuse(lines, String.valueOf(e.getMessage()));
    }
    reader.ifPresent(open -> open.setLinesInWork(List.of()));
  }

  private void forEachInBatches(ExactLineRecordReader open, Handler handler)
      throws IOException, InterruptedException {
    Counter records = task.getCounter(TaskCounter.MAP_INPUT_RECORDS);
    while (task.nextKeyValue()) {
      PieceReader batch = open.batch().orElseThrow();
      records.increment(batch.size() - 1); // Hadoop has counted the batch as one
      int step = records.getValue() < CLOSELY_WATCHED_LINES ? 1 : 256;
      for (int from = 0; from < batch.size(); from += step) {
        handleSome(batch, from, Math.min(from + step, batch.size()), handler);
        task.progress(); // a whole batch of slow lines could outlast the task's timeout
        if (Thread.currentThread().isInterrupted()) {
          throw new InterruptedException();
        }
      }
    }
  }

  private void handleSome(PieceReader batch, int from, int to, Handler handler)
      throws IOException, InterruptedException {
    for (int i = from; i < to; i++) {
      try {
        handler.handle(batch.line(i));
      } catch (BadLineException e) {
        refusals.refuse(List.of(batch.line(i)), String.valueOf(e.getMessage()));
      }
    }
  }
}
