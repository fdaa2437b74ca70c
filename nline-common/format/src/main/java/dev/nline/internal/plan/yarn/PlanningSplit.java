package dev.nline.internal.plan.yarn;

import dev.nline.internal.files.Serialized;
import dev.nline.internal.plan.PlanTask;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.Serializable;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.InputSplit;

/** The planning tasks of one map, by their index. */
final class PlanningSplit extends InputSplit implements Writable, Serializable {
  private static final long serialVersionUID = 1L;

  private final String host;
  private TreeMap<Integer, PlanTask<?>> tasks = new TreeMap<>();
  private long bytes;

  /** For Hadoop, which calls {@link #readFields} next. */
  PlanningSplit() {
    this("");
  }

  PlanningSplit(String host) {
    this.host = host;
  }

  void add(int index, PlanTask<?> task) {
    tasks.put(index, task);
    bytes += task.bytes();
  }

  Map<Integer, PlanTask<?>> tasks() {
    return tasks;
  }

  @Override
  public long getLength() {
    return bytes;
  }

  @Override
  public String[] getLocations() {
    return host.isEmpty() ? new String[0] : new String[] {host};
  }

  @Override
  public void write(DataOutput out) throws IOException {
    ByteArrayOutputStream serialized = new ByteArrayOutputStream();
    Serialized.store(tasks, serialized);
    new BytesWritable(serialized.toByteArray()).write(out);
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    BytesWritable serialized = new BytesWritable();
    serialized.readFields(in);
    tasks = Serialized.load(new ByteArrayInputStream(serialized.copyBytes()));
  }
}
