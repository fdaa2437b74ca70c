package dev.nline.internal.meter;

import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormatCounter;

/**
 * Counts the bytes of a task's result. Hadoop does not, since this is no {@link FileOutputFormat}.
 */
public final class MeteredOutput<K, V> extends OutputFormat<K, V> {
  private final OutputFormat<K, V> real;

  private MeteredOutput(OutputFormat<K, V> real) {
    this.real = real;
  }

  /** Returns the format that a task should use in place of this one. */
  public static <K, V> OutputFormat<K, V> around(OutputFormat<K, V> format, JobContext job)
      throws IOException {
    Path output = FileOutputFormat.getOutputPath(job);
    return format instanceof FileOutputFormat
            && output != null
            && ThreadBytes.canCount(output, job.getConfiguration())
        ? new MeteredOutput<>(format)
        : format;
  }

  @Override
  public RecordWriter<K, V> getRecordWriter(TaskAttemptContext task)
      throws IOException, InterruptedException {
    Counter counter = task.getCounter(FileOutputFormatCounter.BYTES_WRITTEN);
    ThreadBytes bytes = new ThreadBytes();
    long atStart = bytes.written();
    RecordWriter<K, V> writer = real.getRecordWriter(task);
    counter.increment(bytes.written() - atStart);
    return new RecordWriter<>() {
      @Override
      public void write(K key, V value) throws IOException, InterruptedException {
        long before = bytes.written();
        writer.write(key, value);
        ThreadBytes.add(bytes.written() - before, counter);
      }

      @Override
      public void close(TaskAttemptContext context) throws IOException, InterruptedException {
        long before = bytes.written();
        writer.close(context);
        counter.increment(bytes.written() - before);
      }
    };
  }

  @Override
  public void checkOutputSpecs(JobContext job) throws IOException, InterruptedException {
    real.checkOutputSpecs(job);
  }

  @Override
  public OutputCommitter getOutputCommitter(TaskAttemptContext task)
      throws IOException, InterruptedException {
    return real.getOutputCommitter(task);
  }
}
