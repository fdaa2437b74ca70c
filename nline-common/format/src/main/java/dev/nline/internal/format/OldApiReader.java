package dev.nline.internal.format;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.InterruptedIOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;

/** The kit's reader, for Hadoop's old API. */
public final class OldApiReader implements RecordReader<LongWritable, Text> {
  /** A call to a reader of the new API. */
  private interface Call<T> {
    T make() throws IOException, InterruptedException;
  }

  private final org.apache.hadoop.mapreduce.RecordReader<LongWritable, Text> reader;
  private long position;

  public OldApiReader(
      org.apache.hadoop.mapreduce.RecordReader<LongWritable, Text> reader,
      FileSplit split,
      JobConf job,
      Reporter reporter)
      throws IOException {
    this.reader = reader;
    position = split.getStart();
    TaskAttemptID attempt =
        requireNonNullElse(
            TaskAttemptID.forName(job.get(MRJobConfig.TASK_ATTEMPT_ID)), new TaskAttemptID());
    TaskAttemptContext task =
        new TaskAttemptContextImpl(job, attempt) {
          @Override
          public Counter getCounter(Enum<?> name) {
            Counter counter = reporter.getCounter(name); // Reporter.NULL has none
            return counter == null ? super.getCounter(name) : counter;
          }
        };
    call(
        () -> {
          reader.initialize(split, task);
          return reader;
        });
  }

  @Override
  public boolean next(LongWritable key, Text value) throws IOException {
    if (!call(reader::nextKeyValue)) {
      return false;
    }
    key.set(call(reader::getCurrentKey).get());
    value.set(call(reader::getCurrentValue));
    position = key.get() + value.getLength() + 1;
    return true;
  }

  @Override
  public LongWritable createKey() {
    return new LongWritable();
  }

  @Override
  public Text createValue() {
    return new Text();
  }

  @Override
  public long getPos() {
    return position;
  }

  @Override
  public float getProgress() throws IOException {
    return call(reader::getProgress);
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }

  private static <T> T call(Call<T> call) throws IOException {
    try {
      return call.make();
    } catch (InterruptedException e) {
      throw new InterruptedIOException("interrupted");
    }
  }
}
