package com.example;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.KeyValueTextInputFormat;
import org.apache.hadoop.mapreduce.lib.map.TokenCounterMapper;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.MultipleOutputs;
import org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer;

/** A driver as a course has it. It counts words, and then writes each one's share of three. */
public final class TwoJobs {
  private static int runs;

  private TwoJobs() {}

  static final class Shares extends Mapper<Text, Text, Text, Text> {
    @Override
    public void run(Context context) throws IOException, InterruptedException {
      MultipleOutputs<Text, Text> outputs = new MultipleOutputs<>(context);
      while (context.nextKeyValue()) {
        double share = Integer.parseInt(context.getCurrentValue().toString()) / 3.0;
        outputs.write(
            context.getCurrentKey(), new Text("" + share), share > 0.5 ? "often/part" : "rare");
        context.getCounter("words", "different").increment(1);
      }
      outputs.close();
    }
  }

  public static void main(String[] args) throws Exception {
    if (++runs > 1) {
      throw new IllegalStateException("a program starts with fresh static fields");
    }
    Path between = new Path(args[1] + "-between");
    Job count = Job.getInstance(new Configuration());
    count.setMapperClass(TokenCounterMapper.class);
    count.setReducerClass(IntSumReducer.class);
    count.setOutputKeyClass(Text.class);
    count.setOutputValueClass(IntWritable.class);
    FileInputFormat.addInputPath(count, new Path(args[0]));
    FileOutputFormat.setOutputPath(count, between);
    count.waitForCompletion(false);

    Job share = Job.getInstance(new Configuration());
    share.setInputFormatClass(KeyValueTextInputFormat.class);
    share.setMapperClass(Shares.class);
    share.setNumReduceTasks(0);
    FileInputFormat.addInputPath(share, between);
    FileOutputFormat.setOutputPath(share, new Path(args[1]));
    share.waitForCompletion(false);
    between.getFileSystem(share.getConfiguration()).delete(between, true);
    FileSystem.get(share.getConfiguration()).close();
    System.exit(args.length - 2);
  }
}
