package dev.nline.student;

import dev.nline.text.BadLineException;
import java.io.IOException;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.Reducer;

/** What people write first. It is in a package of its own, as their code would be. */
public final class Mistakes {
  private Mistakes() {}

  public static class Parses extends Mapper<LongWritable, Text, Text, IntWritable> {
    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      if (line.toString().isEmpty()) {
        throw new BadLineException("no score");
      }
      context.getCounter("mine", "SCORES").increment(1);
      context.write(new Text("score"), new IntWritable(Integer.parseInt(line.toString())));
    }
  }

  public static class Divides extends Reducer<Text, IntWritable, Text, DoubleWritable> {
    @Override
    protected void reduce(Text key, Iterable<IntWritable> values, Context context)
        throws IOException, InterruptedException {
      context.write(key, new DoubleWritable(Math.floorDiv(100, values.iterator().next().get())));
    }
  }

  public static class WantsTextKeys extends Mapper<Text, Text, Text, IntWritable> {
    @Override
    protected void map(Text key, Text line, Context context) {}
  }

  public static class MisnamesMap extends Mapper<LongWritable, Text, Text, IntWritable> {
    public void mapLine(LongWritable offset, Text line, Context context) {}
  }

  public static class Negative extends Partitioner<Text, IntWritable> {
    @Override
    public int getPartition(Text key, IntWritable value, int reducers) {
      return -1;
    }
  }
}
