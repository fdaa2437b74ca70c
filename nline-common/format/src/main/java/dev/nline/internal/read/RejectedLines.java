package dev.nline.internal.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nline.input.LineCounter;
import dev.nline.internal.split.PlannedSplit;
import java.io.BufferedWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;
import org.apache.hadoop.mapreduce.lib.output.PathOutputCommitter;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Lists a split's bad lines under {@code OUTPUT/_rejected}. The list goes through the output
 * committer, so that of a failed attempt is thrown away with the rest of its work.
 */
public final class RejectedLines implements Refusals.Sink, Closeable {
  /** The folder, within a job's output. */
  public static final String FOLDER = "_rejected";

  private static final Logger LOG = LoggerFactory.getLogger(RejectedLines.class);

  private final TaskAttemptContext task;
  private final PlannedSplit split;
  private @Nullable Writer list;

  RejectedLines(TaskAttemptContext task, PlannedSplit split) {
    this.task = task;
    this.split = split;
  }

  @Override
  public synchronized void add(String entry, int lines) throws IOException {
    task.getCounter(LineCounter.REJECTED_LINES).increment(lines);
    if (list == null) {
      list = open();
    }
    if (list == null) {
      LOG.warn("Rejected {}", entry);
    } else {
      list.write(entry + "\n");
    }
  }

  @Override
  public synchronized void close() throws IOException {
    if (list != null) {
      list.close();
    }
  }

  /** Returns null where there is no output folder, as in Spark. */
  private @Nullable Writer open() throws IOException {
    if (task instanceof TaskInputOutputContext<?, ?, ?, ?> mapTask
        && mapTask.getOutputCommitter() instanceof PathOutputCommitter committer
        && committer.getWorkPath() != null) {
      Path path = new Path(committer.getWorkPath(), FOLDER + "/split-" + split.label());
      OutputStream out = path.getFileSystem(task.getConfiguration()).create(path);
      return new BufferedWriter(new OutputStreamWriter(out, UTF_8));
    }
    return null;
  }
}
