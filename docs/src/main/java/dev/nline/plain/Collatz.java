package dev.nline.plain;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.KeyValueTextInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/**
 * Follows each number's Collatz sequence, a step for each job, until all are 1: Collatz INPUT
 * OUTPUT.
 */
public class Collatz {
  enum Numbers {
    NOT_YET_ONE
  }

  /** Gets (name, number), and writes (name, next number). */
  public static class Step extends Mapper<Text, Text, Text, LongWritable> {
    @Override
    protected void map(Text name, Text value, Context context)
        throws IOException, InterruptedException {
      long number = Long.parseLong(value.toString());
      if (number < 1) {
        throw new IOException("the sequence of " + number + " never reaches 1");
      }
      if (number > 1) {
        number = number % 2 == 0 ? number / 2 : Math.addExact(Math.multiplyExact(3, number), 1);
      }
      context.getCounter(Numbers.NOT_YET_ONE).increment(number > 1 ? 1 : 0);
      context.write(name, new LongWritable(number));
    }
  }

  public static void main(String[] args) throws Exception {
    Path input = new Path(args[0]);
    long left = 1;
    for (int round = 1; left > 0; round++) {
      Path output = new Path(args[1], "round-" + round);
      Job job = Job.getInstance(new Configuration(), "round " + round);
      job.setJarByClass(Collatz.class);
      job.setInputFormatClass(KeyValueTextInputFormat.class);
      job.setMapperClass(Step.class);
      job.setNumReduceTasks(0);
      FileInputFormat.addInputPath(job, input);
      FileOutputFormat.setOutputPath(job, output);
      if (!job.waitForCompletion(true)) {
        System.exit(1);
      }
      left = job.getCounters().findCounter(Numbers.NOT_YET_ONE).getValue();
      input = output; // each round reads what the one before wrote
    }
  }
}
