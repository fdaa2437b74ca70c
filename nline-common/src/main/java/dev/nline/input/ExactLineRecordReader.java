package dev.nline.input;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/** Gives Hadoop a split's lines: one a record or, to a mapper that asks, a batch a record. */
final class ExactLineRecordReader extends RecordReader<LongWritable, Text> {
  private record Open(
      TaskAttemptContext task, SplitReader reader, RejectedLines rejected, TaskNotes notes) {}

  private final LongWritable offset = new LongWritable();
  private Text value = new Text();
  private @Nullable Open open;
  private boolean started;
  private int nextInBatch;

  @Override
  public void initialize(InputSplit genericSplit, TaskAttemptContext task) throws IOException {
    LineSplit split = (LineSplit) genericSplit;
    TaskNotes notes = new TaskNotes(task.getConfiguration(), split);
    notes.requireNoEarlierFailure();
    RejectedLines rejected = new RejectedLines(task, split);
    try {
      open =
          new Open(
              task, new SplitReader(split, task.getConfiguration(), rejected), rejected, notes);
    } catch (InputException e) {
      throw notes.failed(e);
    }
  }

  @Override
  public boolean nextKeyValue() throws IOException {
    Open split = requireNonNull(open, "initialize() comes first");
    SplitReader reader = split.reader;
    if (!started && LineBatch.isRequested(split.task)) {
      value = new LineBatch(reader, split.notes);
    }
    started = true;
    if (nextInBatch == reader.size()) {
      nextInBatch = 0;
      try {
        if (!reader.nextBatch()) {
          return false;
        }
      } catch (InputException e) {
        throw split.notes.failed(e);
      }
    }
    Line line = reader.line(nextInBatch++);
    offset.set(line.offset());
    if (value instanceof LineBatch) {
      nextInBatch = reader.size();
    } else {
      value.set(line.bytes(), line.start(), line.end() - line.start());
    }
    return true;
  }

  @Override
  public LongWritable getCurrentKey() {
    return offset;
  }

  @Override
  public Text getCurrentValue() {
    return value;
  }

  @Override
  public float getProgress() {
    return open == null ? 0 : open.reader.progress();
  }

  @Override
  public void close() throws IOException {
    Open split = open;
    open = null;
    if (split != null) {
      try (SplitReader unused = split.reader) {
        split.rejected.close();
        split.notes.finished();
      }
    }
  }
}
