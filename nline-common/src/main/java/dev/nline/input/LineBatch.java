package dev.nline.input;

import java.io.IOException;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/**
 * Many lines as one record. Hadoop takes a JVM-wide lock twice for each record, which costs far
 * more than most mappers' work on a line. It is a {@link Text} only so that it can pass through
 * Hadoop as the value, and only a mapper that asks for batches gets one.
 */
public final class LineBatch extends Text {
  private static final String WANTED = "nline.internal.batches";

  private final SplitReader reader;
  private final TaskNotes notes;

  LineBatch(SplitReader reader, TaskNotes notes) {
    this.reader = reader;
    this.notes = notes;
  }

  /** Asks for batches. A mapper calls this before it reads its first record. */
  public static void request(TaskAttemptContext task) {
    task.getConfiguration().setBoolean(WANTED, true);
  }

  static boolean isRequested(TaskAttemptContext task) {
    return task.getConfiguration().getBoolean(WANTED, false);
  }

  /** Returns the number of lines. */
  public int size() {
    return reader.size();
  }

  /** Returns one of the lines. It is valid until the next call. */
  public Line line(int index) {
    return reader.line(index);
  }

  /** Stops the job at one of the lines, or sets it aside, as {@link BadLines} says. */
  public void reject(int index, String reason) throws IOException {
    try {
      reader.reject(reader.line(index), reason);
    } catch (InputException e) {
      throw notes.failed(e);
    }
  }
}
