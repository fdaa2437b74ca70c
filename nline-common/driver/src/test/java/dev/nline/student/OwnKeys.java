package dev.nline.student;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Partitioner;

/** Keys and comparators that keep state, as other people write them. */
public final class OwnKeys {
  private OwnKeys() {}

  /** Reads into the same list again and again, and remembers its sum. */
  public static final class Digits implements WritableComparable<Digits> {
    private final List<Integer> digits = new ArrayList<>();
    private int sum = -1;

    @Override
    public void write(DataOutput out) throws IOException {
      out.writeInt(digits.size());
      for (int digit : digits) {
        out.writeByte(digit);
      }
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      digits.clear();
      sum = -1;
      for (int left = in.readInt(); left > 0; left--) {
        digits.add((int) in.readByte());
      }
    }

    private int sum() {
      sum = sum < 0 ? digits.stream().mapToInt(digit -> digit).sum() : sum;
      return sum;
    }

    @Override
    public int compareTo(Digits other) {
      return sum() != other.sum() ? sum() - other.sum() : toString().compareTo(other.toString());
    }

    @Override
    public String toString() {
      return digits.toString();
    }
  }

  /** Writes enough keys for many runs of the sort, and now and then a long one. */
  public static final class ManyDigits extends Mapper<LongWritable, Text, Digits, LongWritable> {
    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      Random random = new Random(offset.get());
      Digits key = new Digits();
      for (int i = 0; i < 4000; i++) {
        key.digits.clear();
        random.ints(i % 999 == 0 ? 600 : 4, 0, 10).forEach(key.digits::add);
        context.write(key, new LongWritable(i));
      }
    }
  }

  public static final class BySum extends Partitioner<Digits, LongWritable> {
    @Override
    public int getPartition(Digits key, LongWritable value, int reducers) {
      return key.digits.stream().mapToInt(digit -> digit).sum() % reducers;
    }
  }

  /** Works in fields of its own. */
  public static class WithScratch extends WritableComparator {
    private final StringBuilder left = new StringBuilder();
    private final StringBuilder right = new StringBuilder();

    public WithScratch() {
      super(Digits.class, true);
    }

    @Override
    @SuppressWarnings("rawtypes")
    public int compare(WritableComparable one, WritableComparable other) {
      left.replace(0, left.length(), textOf((Digits) one));
      right.replace(0, right.length(), textOf((Digits) other));
      return right.compareTo(left);
    }

    String textOf(Digits key) {
      return key.toString();
    }
  }

  /** Hadoop reads both keys anew for each comparison, so this works there. */
  public static final class TurnsItsKeys extends WithScratch {
    @Override
    String textOf(Digits key) {
      Collections.reverse(key.digits);
      return key.toString();
    }
  }

  public static final class UsesUpItsKeys extends WithScratch {
    @Override
    String textOf(Digits key) {
      return key.digits.remove(0) + key.toString();
    }
  }

  /** Its order of bytes is not that of its objects, and Hadoop sorts by the first. */
  public static final class OwnBytes extends WithScratch {
    @Override
    public int compare(byte[] one, int at, int length, byte[] other, int otherAt, int otherLength) {
      return compareBytes(one, at, length, other, otherAt, otherLength);
    }
  }

  public static void sumByDigits(Job job) {
    job.setMapperClass(ManyDigits.class);
    job.setOutputKeyClass(Digits.class);
    job.setPartitionerClass(BySum.class);
  }
}
