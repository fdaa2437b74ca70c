package dev.nline.internal.meter;

import static java.util.Objects.requireNonNull;

import dev.nline.internal.read.ExactLineRecordReader;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormatCounter;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.map.WrappedMapper;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Lets a mapper take most records straight from its reader, and counts them and their bytes. Hadoop
 * makes a task's format and its mapper by their names, so it is given the names of the two classes
 * in here. They stand for the job's own.
 */
public final class MeteredInput<I, J, K, V> {
  /** The first records, and then one of so many, go through Hadoop, which notes the progress. */
  private static final int RECORDS_PER_PROGRESS = 1 << 10;

  /** Hadoop makes both classes in the thread of the task. */
  private static final ThreadLocal<@Nullable MeteredInput<?, ?, ?, ?>> STARTING =
      new ThreadLocal<>();

  private final Mapper<I, J, K, V> mapper;
  private final InputFormat<I, J> format;
  private final Map<String, Optional<String>> ownNames = new HashMap<>();
  private @Nullable RecordReader<I, J> reader;
  private boolean canCount;

  @SuppressWarnings("unchecked") // Hadoop does not check these types either
  private MeteredInput(JobContext job) throws ClassNotFoundException {
    mapper =
        (Mapper<I, J, K, V>)
            ReflectionUtils.newInstance(job.getMapperClass(), job.getConfiguration());
    format =
        (InputFormat<I, J>)
            ReflectionUtils.newInstance(job.getInputFormatClass(), job.getConfiguration());
  }

  /** Call this just before Hadoop makes the task's mapper and its format. */
  public static void install(JobContext job) throws ClassNotFoundException {
    MeteredInput<?, ?, ?, ?> input = new MeteredInput<>(job);
    input.replace(job.getConfiguration(), MRJobConfig.MAP_CLASS_ATTR, Runner.class);
    input.replace(job.getConfiguration(), MRJobConfig.INPUT_FORMAT_CLASS_ATTR, Format.class);
    STARTING.set(input);
  }

  private void replace(Configuration conf, String setting, Class<?> ours) {
    ownNames.put(setting, Optional.ofNullable(conf.getRaw(setting)));
    conf.set(setting, ours.getName());
  }

  @SuppressWarnings("unchecked")
  private static <I, J, K, V> MeteredInput<I, J, K, V> starting() {
    return (MeteredInput<I, J, K, V>) requireNonNull(STARTING.get());
  }

  static final class Format<I, J> extends InputFormat<I, J> {
    private final MeteredInput<I, J, ?, ?> input = starting();

    /** Hadoop makes the format last. */
    Format() {
      STARTING.remove();
    }

    @Override
    public List<InputSplit> getSplits(JobContext job) throws IOException, InterruptedException {
      return input.format.getSplits(job);
    }

    @Override
    public RecordReader<I, J> createRecordReader(InputSplit split, TaskAttemptContext task)
        throws IOException, InterruptedException {
      Configuration conf = task.getConfiguration();
      input.ownNames.forEach(
          (setting, name) ->
              name.ifPresentOrElse(own -> conf.set(setting, own), () -> conf.unset(setting)));
      // A split of several files tells its path only now, before it is read.
      input.canCount =
          split instanceof FileSplit file && ThreadBytes.canCount(file.getPath(), conf);
      input.reader = input.format.createRecordReader(split, task);
      return input.reader;
    }
  }

  static final class Runner<I, J, K, V> extends Mapper<I, J, K, V> {
    private final MeteredInput<I, J, K, V> input = starting();

    @Override
    public void run(Context task) throws IOException, InterruptedException {
      input.mapper.run(input.canCount ? around(task, requireNonNull(input.reader)) : task);
    }

    private Context around(Context task, RecordReader<I, J> reader) {
      Counter records = task.getCounter(TaskCounter.MAP_INPUT_RECORDS);
      Counter bytesRead = task.getCounter(FileInputFormatCounter.BYTES_READ);
      ThreadBytes bytes = new ThreadBytes();
      Context direct =
          new WrappedMapper<I, J, K, V>().new Context(task) {
            private long calls;

            @Override
            public boolean nextKeyValue() throws IOException, InterruptedException {
              long before = bytes.read();
              boolean hasNext;
              if (++calls < RECORDS_PER_PROGRESS || calls % RECORDS_PER_PROGRESS == 0) {
                long counted = bytesRead.getValue();
                hasNext = task.nextKeyValue();
                // Hadoop has added what other tasks have read meanwhile.
                bytesRead.setValue(counted);
              } else {
                hasNext = reader.nextKeyValue();
                records.increment(hasNext ? 1 : 0);
              }
              ThreadBytes.add(bytes.read() - before, bytesRead);
              return hasNext;
            }
          };
      ExactLineRecordReader.of(task).ifPresent(ours -> ours.allowBatchesThrough(direct));
      return direct;
    }
  }
}
