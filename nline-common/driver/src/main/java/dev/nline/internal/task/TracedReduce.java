package dev.nline.internal.task;

import dev.nline.text.Printable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.mapreduce.ReduceContext;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.reduce.WrappedReducer;

/** Notes each key of a reducer with its values, and the rows that the reducer writes. */
final class TracedReduce<I, J, K, V> {
  private final ReduceContext<I, J, K, V> task;
  private final Flow flow;
  private final List<String> values = new ArrayList<>();
  private long valueCount;
  private String shownKey = "";
  private int row = -1;

  TracedReduce(ReduceContext<I, J, K, V> task, Flow flow) {
    this.task = task;
    this.flow = flow;
  }

  Reducer<I, J, K, V>.Context context() {
    return new WrappedReducer<I, J, K, V>().new Context(task) {
      @Override
      public boolean nextKey() throws IOException, InterruptedException {
        if (row >= 0) {
          task.getValues().forEach(TracedReduce.this::read); // those that the reducer left unread
        }
        boolean hasNext = task.nextKey();
        shownKey = hasNext && flow.room() > 0 ? Flow.show(task.getCurrentKey()) : "";
        row = hasNext ? flow.input(shownKey, "[]") : -1;
        values.clear();
        valueCount = 0;
        return hasNext;
      }

      @Override
      public Iterable<J> getValues() throws IOException, InterruptedException {
        Iterable<J> real = task.getValues();
        return row < 0 ? real : () -> new Values((ReduceContext.ValueIterator<J>) real.iterator());
      }

      @Override
      public void write(K key, V value) throws IOException, InterruptedException {
        task.write(key, value);
        flow.output(key, value, -1);
      }
    };
  }

  private void read(J value) {
    if (valueCount++ < Flow.VALUES_PER_KEY) {
      // With a grouping comparator, Hadoop changes the key as it goes through the values.
      String key = Flow.show(currentKey());
      values.add(Flow.show(value) + (key.equals(shownKey) ? "" : " (key " + key + ")"));
      shownKey = key;
    }
    long more = valueCount - values.size();
    if (more == 0 || !hasMoreValues()) {
      flow.setValue(row, values + (more == 0 ? "" : " and " + Printable.number(more) + " more"));
    }
  }

  private I currentKey() {
    try {
      return task.getCurrentKey();
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  private boolean hasMoreValues() {
    try {
      return task.getValues().iterator().hasNext();
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Of Hadoop's own type, since a reducer may mark a value and come back to it. */
  private final class Values implements ReduceContext.ValueIterator<J> {
    private final ReduceContext.ValueIterator<J> real;

    Values(ReduceContext.ValueIterator<J> real) {
      this.real = real;
    }

    @Override
    public boolean hasNext() {
      return real.hasNext();
    }

    @Override
    public J next() {
      J value = real.next();
      read(value);
      return value;
    }

    @Override
    public void mark() throws IOException {
      real.mark();
    }

    @Override
    public void reset() throws IOException {
      real.reset();
    }

    @Override
    public void clearMark() throws IOException {
      real.clearMark();
    }

    @Override
    public void resetBackupStore() throws IOException {
      real.resetBackupStore();
    }
  }
}
