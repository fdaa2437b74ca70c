package dev.nline.recipes;

import dev.nline.cli.LineJob;
import dev.nline.input.InputSettings;
import dev.nline.input.Line;
import dev.nline.mapreduce.DecimalWritable;
import dev.nline.mapreduce.LineMapper;
import dev.nline.mapreduce.NeedsText;
import dev.nline.mapreduce.NoSharedState;
import dev.nline.text.ExactSum;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.text.Normalizer;
import java.util.regex.Pattern;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.Reducer;
import picocli.CommandLine.Command;

/**
 * Reads a CSV file with a header, and writes the mean of the second column for each key in the
 * first.
 */
@Command(name = "average", description = "Writes the mean of column 2 for each key in column 1.")
@NeedsText
public final class Average extends LineJob {
  public static void main(String[] args) {
    new Average().runAndExit(args);
  }

  @Override
  protected void define(Job job) {
    job.setMapperClass(RowMapper.class);
    job.setMapOutputKeyClass(Text.class);
    job.setMapOutputValueClass(SumAndCount.class);
    job.setCombinerClass(SumCombiner.class);
    job.setPartitionerClass(AlphabetPartitioner.class);
    job.setReducerClass(MeanReducer.class);
    job.setNumReduceTasks(2);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(DecimalWritable.class);
    job.getConfiguration()
        .setInt(InputSettings.COLUMN, 2); // the input is CSV, and --column may name another
  }

  /** A mean of means is wrong, so sums and counts travel until the very end. */
  @NoSharedState
  static final class SumAndCount implements Writable {
    BigDecimal sum = BigDecimal.ZERO;
    long count;

    /** Hadoop makes an empty one, and then calls {@link #readFields}. */
    SumAndCount() {}

    SumAndCount(BigDecimal number) {
      sum = number;
      count = 1;
    }

    static SumAndCount of(Iterable<SumAndCount> parts) {
      SumAndCount total = new SumAndCount();
      for (SumAndCount part : parts) {
        total.sum = total.sum.add(part.sum);
        total.count += part.count;
      }
      return total;
    }

    @Override
    public void write(DataOutput out) throws IOException {
      out.writeUTF(sum.toString());
      out.writeLong(count);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      sum = new BigDecimal(in.readUTF());
      count = in.readLong();
    }

    @Override
    public String toString() {
      return sum + "/" + count;
    }
  }

  @NoSharedState
  static final class RowMapper extends LineMapper<Text, SumAndCount> {
    private static final Pattern SPACES = Pattern.compile("(?U)\\s+");

    @Override
    protected void map(Line value, Context context) throws IOException, InterruptedException {
      BigDecimal number = ExactSum.parse(value, value.numberStyle());
      // A line end or a tab in a key would break its row of the result.
      String key = SPACES.matcher(value.cells().get(1)).replaceAll(" ").strip();
      context.write(
          new Text(Normalizer.normalize(key, Normalizer.Form.NFC)), new SumAndCount(number));
    }
  }

  /** A combiner must write the types that it reads. */
  @NoSharedState
  static final class SumCombiner extends Reducer<Text, SumAndCount, Text, SumAndCount> {
    @Override
    protected void reduce(Text key, Iterable<SumAndCount> parts, Context context)
        throws IOException, InterruptedException {
      context.write(key, SumAndCount.of(parts));
    }
  }

  /** Shares out the alphabet: with two reducers, A to M and N to Z. */
  @NoSharedState
  static final class AlphabetPartitioner extends Partitioner<Text, SumAndCount> {
    @Override
    public int getPartition(Text key, SumAndCount value, int reducers) {
      int letter = key.getLength() == 0 ? 0 : Character.toLowerCase(key.charAt(0)) - 'a';
      return Math.max(0, Math.min(letter, 25)) * reducers / 26;
    }
  }

  @NoSharedState
  static final class MeanReducer extends Reducer<Text, SumAndCount, Text, DecimalWritable> {
    @Override
    protected void reduce(Text key, Iterable<SumAndCount> parts, Context context)
        throws IOException, InterruptedException {
      SumAndCount total = SumAndCount.of(parts);
      BigDecimal mean = total.sum.divide(BigDecimal.valueOf(total.count), MathContext.DECIMAL64);
      context.write(key, new DecimalWritable(mean));
    }
  }
}
