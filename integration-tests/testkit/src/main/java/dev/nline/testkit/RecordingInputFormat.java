package dev.nline.testkit;

import dev.nline.input.LineBatch;
import dev.nline.input.LineSplit;
import dev.nline.input.Storage;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.util.ReflectionUtils;

/** Stands in front of a job's own input format, and writes down what each map task receives. */
final class RecordingInputFormat<K, V> extends InputFormat<K, V> {
  private static final String REAL_FORMAT = "nline.testkit.format";
  private static final String FOLDER = "nline.testkit.received";

  static void install(Configuration conf, Class<?> realFormat, Path folder) {
    conf.set(REAL_FORMAT, realFormat.getName());
    conf.set(FOLDER, folder.toString());
    conf.set(MRJobConfig.INPUT_FORMAT_CLASS_ATTR, RecordingInputFormat.class.getName());
  }

  /** Returns the splits that were read to their end, in input order. */
  static List<ReceivedSplit> received(FileSystem fs, Path folder) throws IOException {
    Map<String, ReceivedSplit> byPlace = new TreeMap<>();
    for (FileStatus note : fs.exists(folder) ? fs.listStatus(folder) : new FileStatus[0]) {
      try (DataInputStream in = fs.open(note.getPath())) {
        byPlace.put(
            Text.readString(in) + note.getPath().getName(),
            new ReceivedSplit(
                Text.readString(in),
                List.of(WritableUtils.readStringArray(in)),
                List.of(WritableUtils.readStringArray(in))));
      } catch (EOFException taskWasKilledWhileWriting) {
        // Its job has failed, so no assertion will look for this split.
      }
    }
    return List.copyOf(byPlace.values());
  }

  @Override
  public List<InputSplit> getSplits(JobContext job) throws IOException, InterruptedException {
    return realFormat(job).getSplits(job);
  }

  @Override
  public RecordReader<K, V> createRecordReader(InputSplit split, TaskAttemptContext task)
      throws IOException, InterruptedException {
    return new Recorder<>(realFormat(task).createRecordReader(split, task), split, task);
  }

  @SuppressWarnings("unchecked") // the job's mapper decides K and V, as for any format
  private InputFormat<K, V> realFormat(JobContext job) {
    Configuration conf = job.getConfiguration();
    return (InputFormat<K, V>) ReflectionUtils.newInstance(conf.getClass(REAL_FORMAT, null), conf);
  }

  private static final class Recorder<K, V> extends RecordReader<K, V> {
    private final RecordReader<K, V> real;
    private final InputSplit split;
    private final TaskAttemptContext task;
    private final List<String> keys = new ArrayList<>();
    private final List<String> values = new ArrayList<>();

    Recorder(RecordReader<K, V> real, InputSplit split, TaskAttemptContext task) {
      this.real = real;
      this.split = split;
      this.task = task;
    }

    @Override
    public void initialize(InputSplit sameSplit, TaskAttemptContext mapTask)
        throws IOException, InterruptedException {
      real.initialize(sameSplit, mapTask);
    }

    @Override
    public boolean nextKeyValue() throws IOException, InterruptedException {
      if (!real.nextKeyValue()) {
        save();
        return false;
      }
      if (real.getCurrentValue() instanceof LineBatch batch) {
        for (int i = 0; i < batch.size(); i++) {
          keys.add(Long.toString(batch.line(i).offset()));
          values.add(batch.line(i).toString());
        }
      } else {
        keys.add(String.valueOf(real.getCurrentKey()));
        values.add(String.valueOf(real.getCurrentValue()));
      }
      return true;
    }

    @Override
    public K getCurrentKey() throws IOException, InterruptedException {
      return real.getCurrentKey();
    }

    @Override
    public V getCurrentValue() throws IOException, InterruptedException {
      return real.getCurrentValue();
    }

    @Override
    public float getProgress() throws IOException, InterruptedException {
      return real.getProgress();
    }

    @Override
    public void close() throws IOException {
      real.close();
    }

    /** A task's later attempt replaces the note of its earlier one. */
    private void save() throws IOException {
      Configuration conf = task.getConfiguration();
      Path note = new Path(conf.get(FOLDER), task.getTaskAttemptID().getTaskID().toString());
      try (DataOutputStream out = Storage.of(note, conf).create(note)) {
        Text.writeString(out, place());
        Text.writeString(out, split instanceof FileSplit file ? file.getPath().getName() : "");
        WritableUtils.writeStringArray(out, keys.toArray(String[]::new));
        WritableUtils.writeStringArray(out, values.toArray(String[]::new));
      }
    }

    /** Returns text that sorts in input order. */
    private String place() {
      if (split instanceof LineSplit lines) {
        return "%019d".formatted(lines.index());
      }
      return split instanceof FileSplit file
          ? "%s\0%019d".formatted(file.getPath(), file.getStart())
          : "";
    }
  }
}
