package dev.nline.internal.format;

import static java.util.Objects.requireNonNullElse;

import dev.nline.internal.read.ExactLineRecordReader;
import java.io.IOException;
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
  private final ExactLineRecordReader reader;
  private long position;

  public OldApiReader(ExactLineRecordReader reader, FileSplit split, JobConf job, Reporter reporter)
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
    reader.initialize(split, task);
  }

  @Override
  public boolean next(LongWritable key, Text value) throws IOException {
    if (!reader.nextKeyValue()) {
      return false;
    }
    key.set(reader.getCurrentKey().get());
    value.set(reader.getCurrentValue());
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
    return reader.getProgress();
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
