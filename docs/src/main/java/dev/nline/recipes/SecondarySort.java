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
import java.util.regex.Pattern;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.Reducer;
import picocli.CommandLine.Command;

/**
 * Ranks the numbers of each name in a CSV file. The shuffle sorts them, and the reducer does not.
 */
@Command(
    name = "secondary-sort",
    description = "Ranks the numbers in column 2 for each name in column 1.")
@NeedsText
public final class SecondarySort extends LineJob {
  public static void main(String[] args) {
    new SecondarySort().runAndExit(args);
  }

  @Override
  protected void define(Job job) {
    job.setMapperClass(RowMapper.class);
    job.setMapOutputKeyClass(NameAndNumber.class);
    job.setMapOutputValueClass(DecimalWritable.class);
    job.setReducerClass(RankReducer.class);
    job.setNumReduceTasks(2);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(DecimalWritable.class);
    job.getConfiguration().setInt(InputSettings.COLUMN, 2);
    // The solution starts here.
    job.setPartitionerClass(NamePartitioner.class);
    job.setGroupingComparatorClass(SameName.class);
    // The solution ends here.
  }

  /** A key of two parts. It sorts by name, and then by number. */
  @NoSharedState
  static final class NameAndNumber implements WritableComparable<NameAndNumber> {
    final Text name = new Text();
    DecimalWritable number = new DecimalWritable();

    @Override
    public void write(DataOutput out) throws IOException {
      name.write(out);
      number.write(out);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      name.readFields(in);
      number.readFields(in);
    }

    @Override
    public int compareTo(NameAndNumber other) {
      int byName = name.compareTo(other.name);
      return byName != 0 ? byName : number.get().compareTo(other.number.get());
    }

    @Override
    public String toString() {
      return name + " " + number;
    }
  }

  @NoSharedState
  static final class RowMapper extends LineMapper<NameAndNumber, DecimalWritable> {
    private static final Pattern SPACES = Pattern.compile("\\s+");

    @Override
    protected void map(Line cell, Context context) throws IOException, InterruptedException {
      NameAndNumber key = new NameAndNumber();
      key.name.set(SPACES.matcher(cell.cells().get(1)).replaceAll(" ").strip());
      key.number = new DecimalWritable(ExactSum.parse(cell, cell.numberStyle()));
      context.write(key, key.number);
    }
  }

  /** Sends all keys of one name to one reducer. */
  @NoSharedState
  static final class NamePartitioner extends Partitioner<NameAndNumber, DecimalWritable> {
    @Override
    public int getPartition(NameAndNumber key, DecimalWritable value, int reducers) {
      return Math.floorMod(key.name.hashCode(), reducers);
    }
  }

  /** Makes all keys of one name one call of {@code reduce}. */
  @NoSharedState
  static final class SameName extends WritableComparator {
    SameName() {
      super(NameAndNumber.class, true);
    }

    @Override
    @SuppressWarnings("rawtypes") // Hadoop declares the method so
    public int compare(WritableComparable one, WritableComparable other) {
      return ((NameAndNumber) one).name.compareTo(((NameAndNumber) other).name);
    }
  }

  /** Writes the name, the rank from 1, and the number. */
  @NoSharedState
  static final class RankReducer
      extends Reducer<NameAndNumber, DecimalWritable, Text, DecimalWritable> {
    @Override
    protected void reduce(NameAndNumber key, Iterable<DecimalWritable> numbers, Context context)
        throws IOException, InterruptedException {
      // The solution starts here.
      long rank = 0;
      for (DecimalWritable number : numbers) {
        rank++;
        context.write(new Text(key.name + "\t" + rank), number);
      }
      // The solution ends here.
    }
  }
}
