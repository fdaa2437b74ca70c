package dev.nline.student;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Comparator;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.util.ReflectionUtils;

/** Keys and comparators that keep state, as other people write them. */
public final class OwnKeys {
  private OwnKeys() {}

  /** Remembers its label, and has a place in its digits. */
  public static class Code implements WritableComparable<Code> {
    int group;
    final Text digits = new Text();
    String label;
    int at;

    @Override
    public void write(DataOutput out) throws IOException {
      out.writeInt(group);
      digits.write(out);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      group = in.readInt();
      digits.readFields(in);
      label = null;
      at = 0;
    }

    @Override
    public int compareTo(Code other) {
      return toString().compareTo(other.toString());
    }

    @Override
    public String toString() {
      label = label == null ? group + ":" + digits : label;
      return label;
    }
  }

  /** Writes enough keys for many runs of the sort. Its first 3,000 all differ in their group. */
  public static final class ManyCodes extends Mapper<LongWritable, Text, Code, LongWritable> {
    private int written;

    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      Random random = new Random(offset.get());
      Code key = (Code) ReflectionUtils.newInstance(context.getMapOutputKeyClass(), null);
      for (int i = 0; i < 3000; i++, written++) {
        key.group = written < 3000 ? 100 + written * 7919 % 3000 : random.nextInt(50);
        key.digits.set((100 + random.nextInt(30)) + (i % 999 == 0 ? "0".repeat(600) : ""));
        context.write(key, new LongWritable(i));
      }
    }
  }

  public static final class ByGroup extends Partitioner<Code, LongWritable> {
    @Override
    public int getPartition(Code key, LongWritable value, int reducers) {
      return key.group % reducers;
    }
  }

  /** Works in fields of its own. */
  public static class WithScratch extends WritableComparator {
    private final StringBuilder left = new StringBuilder();
    private final StringBuilder right = new StringBuilder();

    public WithScratch() {
      super(Code.class, true);
    }

    @Override
    @SuppressWarnings("rawtypes")
    public int compare(WritableComparable one, WritableComparable other) {
      return compareCodes((Code) one, (Code) other);
    }

    int compareCodes(Code one, Code other) {
      left.replace(0, left.length(), one.toString());
      right.replace(0, right.length(), other.toString());
      return right.compareTo(left);
    }
  }

  /** Hadoop reads both keys anew for each comparison, so this works there. */
  public static final class TurnsItsKeys extends WithScratch {
    @Override
    int compareCodes(Code one, Code other) {
      one.group = -one.group;
      other.group = -other.group;
      return one.group != other.group
          ? one.group - other.group
          : one.digits.compareTo(other.digits);
    }
  }

  /** Changes its keys only where their groups are the same. */
  public static final class UsesUpItsKeysInATie extends WithScratch {
    @Override
    int compareCodes(Code one, Code other) {
      int sign = one.group - other.group;
      while (sign == 0 && one.at < one.digits.getLength()) {
        sign = one.digits.charAt(one.at++) - other.digits.charAt(other.at++);
      }
      return sign != 0 ? sign : other.at - other.digits.getLength();
    }
  }

  /** Changes only the keys of one group, which the first comparisons do not meet. */
  public static final class MovesRareKeys extends WithScratch {
    @Override
    int compareCodes(Code one, Code other) {
      int sign = one.group - other.group;
      one.group = one.group == 7 ? 47 : one.group;
      return sign;
    }
  }

  /** Its order of bytes is not that of its objects, and Hadoop sorts by the first. */
  public static final class OwnBytes extends WithScratch {
    @Override
    public int compare(byte[] one, int at, int length, byte[] other, int otherAt, int otherLength) {
      return compareBytes(one, at, length, other, otherAt, otherLength);
    }
  }

  /** Shuffles the keys. */
  public static final class AtRandom extends WithScratch {
    private final Random random = new Random(1);

    @Override
    int compareCodes(Code one, Code other) {
      return random.nextBoolean() ? 1 : -1;
    }
  }

  /**
   * Sorts one group elsewhere if it has the job's settings. Those that a comparator makes for
   * itself do not.
   */
  public static final class ConfiguredCode extends Code implements Configurable {
    private boolean hasSettings;

    @Override
    public void setConf(Configuration conf) {
      hasSettings = conf.get(MRJobConfig.KEY_COMPARATOR) != null;
    }

    @Override
    public Configuration getConf() {
      return null;
    }

    @Override
    public int compareTo(Code other) {
      return rank().compareTo(((ConfiguredCode) other).rank());
    }

    private String rank() {
      return (hasSettings && group == 7 ? "last " : "") + this;
    }
  }

  public static final class OfConfiguredCodes extends WritableComparator {
    public OfConfiguredCodes() {
      super(ConfiguredCode.class, true);
    }
  }

  /**
   * Writes each group's total at the end, the last group first. The order of its input does not
   * matter.
   */
  public static final class Totals extends Reducer<Code, LongWritable, Code, LongWritable> {
    private final Map<Integer, Long> totals = new TreeMap<>(Comparator.reverseOrder());

    @Override
    protected void reduce(Code key, Iterable<LongWritable> values, Context context) {
      values.forEach(value -> totals.merge(key.group, value.get(), Long::sum));
    }

    @Override
    protected void cleanup(Context context) throws IOException, InterruptedException {
      for (Map.Entry<Integer, Long> total : totals.entrySet()) {
        Code key = new Code();
        key.group = total.getKey();
        context.write(key, new LongWritable(total.getValue()));
      }
    }
  }

  public static final class OnlyFirstKey extends Reducer<Code, LongWritable, Code, LongWritable> {
    @Override
    public void run(Context context) throws IOException, InterruptedException {
      context.nextKey();
      context.write(context.getCurrentKey(), context.getCurrentValue());
    }
  }

  /** Is small as bytes, and large as an object. */
  public static final class WithBuffer extends Code {
    public static final AtomicInteger MADE = new AtomicInteger();

    final byte[] buffer = new byte[4096];

    public WithBuffer() {
      MADE.incrementAndGet();
    }
  }

  public static final class ManyBuffers
      extends Mapper<LongWritable, Text, WithBuffer, LongWritable> {
    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      WithBuffer key = new WithBuffer();
      for (key.group = 0; key.group < 1000; key.group++) {
        context.write(key, offset);
      }
    }
  }

  public static void sumByCode(Job job) {
    job.setMapperClass(ManyCodes.class);
    job.setOutputKeyClass(Code.class);
    job.setPartitionerClass(ByGroup.class);
  }
}
