package org.apache.hadoop.examples;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.JobClient;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.MarkableIterator;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.chain.ChainMapper;
import org.apache.hadoop.mapreduce.lib.chain.ChainReducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.LineRecordReader;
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
      context.getConfiguration().getClassByNameOrNull("Base").getName(); // of a library
      context.write(offset, new Text(Files.readAllLines(java.nio.file.Path.of("side")).get(0)));
    }
  }

  public static class FailsAtTheEnd extends Reducer<LongWritable, Text, LongWritable, Text> {
    @Override
    protected void cleanup(Context context) {
      throw new IllegalStateException("no top row");
    }
  }

  public static class FailsAtTheStart extends Copies {
    @Override
    protected void setup(Context context) {
      IllegalStateException cause = new IllegalStateException("no setting");
      throw new RuntimeException(cause.getMessage(), cause);
    }
  }

  public static class Exits extends Copies {
    @Override
    protected void setup(Context context) {
      System.exit(3);
    }
  }

  public static class ReadsTwice extends Reducer<LongWritable, Text, LongWritable, Text> {
    @Override
    protected void reduce(LongWritable key, Iterable<Text> values, Context context) throws IOException {
      MarkableIterator<Text> again = new MarkableIterator<>(values.iterator());
      again.mark();
      again.next();
      again.reset();
      again.next();
    }
  }

  /** Its reader has a key and a value from the start. */
  public static class Eager extends TextInputFormat {
    @Override
    public RecordReader<LongWritable, Text> createRecordReader(InputSplit split, TaskAttemptContext task) {
      return new LineRecordReader() {
        @Override
        public LongWritable getCurrentKey() {
          return new LongWritable();
        }

        @Override
        public Text getCurrentValue() {
          return new Text();
        }
      };
    }
  }

  public static class Nameless extends InputSplit implements Writable {
    public long getLength() { return 1; }
    public String[] getLocations() { return new String[0]; }
    public void write(java.io.DataOutput out) {}
    public void readFields(java.io.DataInput in) {}
    public String toString() { return null; }
  }

  public static class OfNamelessSplits extends TextInputFormat {
    @Override
    public List<InputSplit> getSplits(JobContext job) {
      return List.of(new Nameless());
    }

    @Override
    public RecordReader<LongWritable, Text> createRecordReader(InputSplit split, TaskAttemptContext task) {
      return new LineRecordReader() {
        @Override
        public void initialize(InputSplit none, TaskAttemptContext unused) {}

        @Override
        public boolean nextKeyValue() {
          return false;
        }
      };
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
        job.getConfiguration().set("tmpjars", new java.io.File("lib/base.jar").toURI().toString());
        job.setMapperClass(SideFile.class);
        job.setNumReduceTasks(0);
      }
      case "chain" -> {
        ChainMapper.addMapper(job, Copies.class, LongWritable.class, Text.class, LongWritable.class, Text.class, new Configuration(false));
        ChainMapper.addMapper(job, Numbers.class, LongWritable.class, Text.class, LongWritable.class, Text.class, new Configuration(false));
      }
      case "chain-reducer" -> {
        ChainReducer.setReducer(job, Reducer.class, LongWritable.class, Text.class, LongWritable.class, Text.class, new Configuration(false));
        ChainReducer.addMapper(job, Numbers.class, LongWritable.class, Text.class, LongWritable.class, Text.class, new Configuration(false));
      }
      case "setup" -> {
        job.setInputFormatClass(Eager.class);
        job.setMapperClass(FailsAtTheStart.class);
      }
      case "reads-twice" -> job.setReducerClass(ReadsTwice.class);
      case "own-split" -> job.setInputFormatClass(OfNamelessSplits.class);
      case "stopped" -> {
        job.addCacheFile(new URI(args[1] + "#side"));
        job.setMapperClass(Exits.class);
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
