package org.apache.hadoop.examples;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobClient;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.chain.ChainMapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.MultipleInputs;
import org.apache.hadoop.mapreduce.lib.input.NLineInputFormat;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.mapreduce.lib.jobcontrol.ControlledJob;
import org.apache.hadoop.mapreduce.lib.jobcontrol.JobControl;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.NullOutputFormat;

/** Programs that are easy to describe wrongly: Traps KIND INPUT OUTPUT. Students keep this package's name. */
public class Traps {
  public static class Numbers extends Mapper<LongWritable, Text, LongWritable, Text> {
    @Override
    protected void map(LongWritable offset, Text line, Context context) throws IOException, InterruptedException {
      context.getCounter(Kind.NUMBERS).increment(1);
      try {
        context.write(new LongWritable(Long.parseLong(line.toString())), line);
      } catch (NumberFormatException e) {
        throw new IOException("each line must be an age", e);
      }
    }
  }

  enum Kind { NUMBERS }

  public static class Copies extends Mapper<LongWritable, Text, LongWritable, Text> {}

  public static class Strings extends Mapper<LongWritable, Text, String, Text> {
    @Override
    protected void map(LongWritable offset, Text line, Context context) throws IOException, InterruptedException {
      context.write(line.toString(), line);
    }
  }

  public static class SideFile extends Mapper<LongWritable, Text, LongWritable, Text> {
    @Override
    protected void map(LongWritable offset, Text line, Context context) throws IOException, InterruptedException {
      context.write(offset, new Text(Files.readAllLines(java.nio.file.Path.of("side")).get(0)));
    }
  }

  public static class FailsAtTheEnd extends Reducer<LongWritable, Text, LongWritable, Text> {
    @Override
    protected void cleanup(Context context) {
      throw new IllegalStateException("no top row");
    }
  }

  public static class BadCombiner extends Reducer<LongWritable, Text, LongWritable, Text> {
    @Override
    protected void reduce(LongWritable key, Iterable<Text> values, Context context) {
      throw new IllegalStateException("cannot combine");
    }
  }

  public static void main(String[] args) throws Exception {
    Path input = new Path(args[1]);
    Job job = Job.getInstance();
    FileInputFormat.setInputPaths(job, input);
    FileOutputFormat.setOutputPath(job, new Path(args[2]));
    switch (args[0]) {
      case "numbers" -> job.setMapperClass(Numbers.class);
      case "strings" -> job.setMapperClass(Strings.class);
      case "no-mapper" -> job.setOutputKeyClass(Text.class);
      case "cleanup" -> job.setReducerClass(FailsAtTheEnd.class);
      case "combiner" -> job.setCombinerClass(BadCombiner.class);
      case "no-output" -> job.setOutputFormatClass(NullOutputFormat.class);
      case "resource" -> System.out.write(Traps.class.getResourceAsStream("note.txt").readAllBytes());
      case "side-file" -> {
        job.addCacheFile(new URI(args[1] + "#side"));
        job.setMapperClass(SideFile.class);
        job.setNumReduceTasks(0);
      }
      case "chain" -> {
        ChainMapper.addMapper(job, Copies.class, LongWritable.class, Text.class, LongWritable.class, Text.class, new Configuration(false));
        ChainMapper.addMapper(job, Numbers.class, LongWritable.class, Text.class, LongWritable.class, Text.class, new Configuration(false));
      }
      case "two-formats" -> {
        MultipleInputs.addInputPath(job, input, NLineInputFormat.class, Copies.class);
        MultipleInputs.addInputPath(job, input.suffix(".gz"), TextInputFormat.class, Copies.class);
      }
      case "old-inputs" -> {
        JobConf conf = new JobConf();
        org.apache.hadoop.mapred.lib.MultipleInputs.addInputPath(conf, input, org.apache.hadoop.mapred.lib.NLineInputFormat.class);
        org.apache.hadoop.mapred.lib.MultipleInputs.addInputPath(conf, input.suffix(".gz"), org.apache.hadoop.mapred.lib.NLineInputFormat.class);
        org.apache.hadoop.mapred.FileOutputFormat.setOutputPath(conf, new Path(args[2]));
        JobClient.runJob(conf);
        return;
      }
      case "job-control" -> {
        JobControl control = new JobControl("one job");
        control.addJob(new ControlledJob(job, null));
        new Thread(control).start();
        while (!control.allFinished()) {
          Thread.sleep(50);
        }
        System.exit(0);
      }
      default -> {}
    }
    job.waitForCompletion(true);
  }
}
