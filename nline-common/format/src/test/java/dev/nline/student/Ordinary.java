package dev.nline.student;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nline.text.BadLineException;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Collections;
import java.util.Iterator;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.MarkableIterator;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.output.BindingPathOutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.MultipleOutputs;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.apache.hadoop.mapreduce.lib.partition.HashPartitioner;
import org.apache.hadoop.mapreduce.lib.reduce.LongSumReducer;

/** MapReduce code as other people write it. None of it knows the kit. */
public final class Ordinary {
  private static final LongWritable ONE = new LongWritable(1);

  private Ordinary() {}

  public static class Lines extends Mapper<LongWritable, Text, Text, LongWritable> {
    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      context.write(new Text(keyFor(line.toString(), context)), ONE);
    }

    String keyFor(String line, Context context) throws IOException, InterruptedException {
      return line;
    }
  }

  public static final class StaticField extends Lines {
    private static final Text WORD = new Text();

    @Override
    String keyFor(String line, Context context) throws InterruptedException {
      WORD.set(line);
      Thread.sleep(20);
      return WORD.toString();
    }
  }

  public static final class StaticSum extends Reducer<Text, LongWritable, Text, LongWritable> {
    private static final Text KEY = new Text();

    @Override
    protected void reduce(Text key, Iterable<LongWritable> values, Context context)
        throws IOException, InterruptedException {
      KEY.set(key);
      Thread.sleep(50);
      context.write(KEY, ONE);
    }
  }

  public static final class FileNames extends Lines {
    @Override
    String keyFor(String line, Context context) {
      return ((FileSplit) context.getInputSplit()).getPath().getName();
    }
  }

  /** Runs the script that was sent in a folder or an archive. */
  public static final class RunsScript extends Lines {
    @Override
    String keyFor(String line, Context context) throws IOException {
      Process script = new ProcessBuilder("sent/run.sh").start();
      return new String(script.getInputStream().readAllBytes(), UTF_8).strip();
    }
  }

  public static final class ReadsJar extends Lines {
    @Override
    String keyFor(String line, Context context) throws IOException {
      return IOUtils.toString(
              Thread.currentThread().getContextClassLoader().getResource("run.sh"), UTF_8)
          .strip();
    }
  }

  public static final class Threads extends Lines {
    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws InterruptedException {
      ExecutorService pool = Executors.newFixedThreadPool(4);
      Callable<Void> writer =
          () -> {
            for (int i = 0; i < 5000; i++) {
              context.write(new Text(line), ONE);
            }
            return null;
          };
      pool.invokeAll(Collections.nCopies(4, writer));
      pool.shutdown();
    }
  }

  public static final class Lenient extends Lines {
    @Override
    protected void map(LongWritable offset, Text line, Context context) {
      try {
        context.write(line, ONE);
      } catch (Exception e) {
        context.getCounter("app", "malformed").increment(1);
      }
    }
  }

  /** Writes under a name of its own, in a subfolder. */
  public static final class Named extends Lines {
    @Override
    public void run(Context context) throws IOException, InterruptedException {
      MultipleOutputs<Text, LongWritable> outputs = new MultipleOutputs<>(context);
      while (context.nextKeyValue()) {
        outputs.write(context.getCurrentValue(), ONE, "year=2024/side");
      }
      outputs.close();
    }
  }

  public static final class StrictSum extends LongSumReducer<Text> {
    @Override
    public void reduce(Text key, Iterable<LongWritable> values, Context context)
        throws IOException, InterruptedException {
      if (key.toString().equals("bad")) {
        throw new BadLineException("a bad key");
      }
      super.reduce(key, values, context);
    }
  }

  public static final class ReadsTwice extends Reducer<Text, LongWritable, Text, LongWritable> {
    @Override
    protected void reduce(Text key, Iterable<LongWritable> values, Context context)
        throws IOException, InterruptedException {
      MarkableIterator<LongWritable> each = new MarkableIterator<>(values.iterator());
      each.mark();
      long sum = sum(each);
      Thread.sleep(20);
      each.reset();
      context.write(key, new LongWritable(sum + sum(each)));
    }

    private static long sum(Iterator<LongWritable> values) {
      long sum = 0;
      while (values.hasNext()) {
        sum += values.next().get();
      }
      return sum;
    }
  }

  /** A key class whose registered comparator is one object for the JVM, and keeps state. */
  public static final class Reversed implements WritableComparable<Reversed> {
    static {
      WritableComparator.define(Reversed.class, new WritableComparator(Reversed.class, true) {});
    }

    private int number;

    @Override
    public void write(DataOutput out) throws IOException {
      out.writeInt(number);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      number = in.readInt();
    }

    @Override
    public int compareTo(Reversed other) {
      return Integer.compare(other.number, number);
    }

    @Override
    public String toString() {
      return "#" + number;
    }
  }

  public static final class ManyKeys extends Mapper<LongWritable, Text, Reversed, LongWritable> {
    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      Reversed key = new Reversed();
      for (int i = 0; i < 5000; i++) {
        key.number = i * 7919 % 1000;
        context.write(key, ONE);
      }
    }
  }

  public static final class Descending extends Text.Comparator {
    @Override
    public int compare(byte[] one, int at, int length, byte[] other, int otherAt, int otherLength) {
      return super.compare(other, otherAt, otherLength, one, at, length);
    }
  }

  public static final class ByFirstLetter extends Text.Comparator {
    @Override
    public int compare(byte[] one, int at, int length, byte[] other, int otherAt, int otherLength) {
      return one[at + 1] - other[otherAt + 1];
    }
  }

  public static final class Delegating<K, V> extends TextOutputFormat<K, V> {
    @Override
    public synchronized OutputCommitter getOutputCommitter(TaskAttemptContext task)
        throws IOException {
      return new BindingPathOutputCommitter(getOutputPath(task), task);
    }
  }

  public static final class OwnSuffix<K, V> extends TextOutputFormat<K, V> {
    @Override
    public Path getDefaultWorkFile(TaskAttemptContext task, String suffix) throws IOException {
      return super.getDefaultWorkFile(task, ".tsv");
    }
  }

  /** Sets up a count of equal lines. */
  public static void countLines(Job job) {
    job.setMapperClass(Lines.class);
    job.setPartitionerClass(HashPartitioner.class);
    job.setReducerClass(LongSumReducer.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(LongWritable.class);
  }
}
