package dev.nline.plain;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.NLineInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** The parity job as courses teach it. It is wrong for an odd N: ClassicParity N INPUT OUTPUT. */
public class ClassicParity {
  /** Writes (1, number) for its first, third, ... line, and (2, number) for the others. */
  public static class OddOrEvenMapper
      extends Mapper<LongWritable, Text, IntWritable, LongWritable> {
    private long linesSeen; // starts again in each mapper

    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      linesSeen++;
      long number = Long.parseLong(line.toString().strip());
      context.write(new IntWritable(linesSeen % 2 == 1 ? 1 : 2), new LongWritable(number));
    }
  }

  /** Sends the odd lines to reducer 0, and the even lines to reducer 1. */
  public static class OddOrEvenPartitioner extends Partitioner<IntWritable, LongWritable> {
    @Override
    public int getPartition(IntWritable kind, LongWritable number, int reducers) {
      return kind.get() == 1 ? 0 : 1;
    }
  }

  public static class SumReducer extends Reducer<IntWritable, LongWritable, Text, LongWritable> {
    @Override
    protected void reduce(IntWritable kind, Iterable<LongWritable> numbers, Context context)
        throws IOException, InterruptedException {
      long sum = 0;
      for (LongWritable number : numbers) {
        sum = Math.addExact(sum, number.get());
      }
      context.write(new Text(kind.get() == 1 ? "odd" : "even"), new LongWritable(sum));
    }
  }

  public static void main(String[] args) throws Exception {
    Job job = Job.getInstance(new Configuration(), "parity");
    job.setJarByClass(ClassicParity.class);
    job.setInputFormatClass(NLineInputFormat.class);
    NLineInputFormat.setNumLinesPerSplit(job, Integer.parseInt(args[0]));
    job.setMapperClass(OddOrEvenMapper.class);
    job.setMapOutputKeyClass(IntWritable.class);
    job.setPartitionerClass(OddOrEvenPartitioner.class);
    job.setReducerClass(SumReducer.class);
    job.setNumReduceTasks(2);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(LongWritable.class);
    FileInputFormat.addInputPath(job, new Path(args[1]));
    FileOutputFormat.setOutputPath(job, new Path(args[2]));
    System.exit(job.waitForCompletion(true) ? 0 : 1);
  }
}
