package dev.nline.mapreduce;

import dev.nline.input.ExactNLineInputFormat;
import java.io.IOException;
import java.util.Locale;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;

/**
 * Text output for a job with no reducers, whose part files are numbered in input order. Hadoop
 * numbers them by task, and it gives the first task the largest split.
 *
 * @param <K> the output key
 * @param <V> the output value
 */
public final class InputOrderOutputFormat<K, V> extends TextOutputFormat<K, V> {
  /** Makes the format. Hadoop calls this. */
  public InputOrderOutputFormat() {}

  @Override
  public Path getDefaultWorkFile(TaskAttemptContext task, String extension) throws IOException {
    Path byTask = super.getDefaultWorkFile(task, extension);
    return ExactNLineInputFormat.splitIndex(task)
        .map(split -> String.format(Locale.ROOT, "%s-m-%05d", getOutputName(task), split))
        .map(name -> new Path(byTask.getParent(), name + extension))
        .orElse(byTask);
  }
}
