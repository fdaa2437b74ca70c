package dev.nline.testkit;

import static dev.nline.testkit.JobResultAssert.assertThat;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.ArrayWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.MapFileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.MultipleOutputs;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.assertj.core.api.Assertions;

/**
 * Each of these programs runs on Hadoop alone. What the kit cannot make of them must not reach
 * them.
 */
class WatchingChangesNothingTest {
  static final class Named extends Reducer<LongWritable, Text, LongWritable, Text> {
    @Override
    public void run(Context context) throws IOException, InterruptedException {
      MultipleOutputs<LongWritable, Text> outputs = new MultipleOutputs<>(context);
      context.nextKey();
      outputs.write("side", context.getCurrentKey(), context.getCurrentValue());
      outputs.close();
    }
  }

  static final class WritesArrays extends Reducer<LongWritable, Text, LongWritable, ArrayWritable> {
    @Override
    protected void reduce(LongWritable key, Iterable<Text> values, Context context)
        throws IOException, InterruptedException {
      context.write(key, new ArrayWritable(Text.class, new Text[0]));
    }
  }

  static final class NamedGz<K, V> extends TextOutputFormat<K, V> {
    @Override
    public Path getDefaultWorkFile(TaskAttemptContext task, String suffix) throws IOException {
      return super.getDefaultWorkFile(task, ".gz");
    }
  }

  /** Its length is known only to the object that the format has made. */
  static final class Shy extends InputSplit implements Writable {
    private FileSplit part = new FileSplit();
    private Long length;

    @Override
    public long getLength() {
      return length;
    }

    @Override
    public String[] getLocations() {
      return new String[0];
    }

    @Override
    public void write(DataOutput out) throws IOException {
      part.write(out);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      part.readFields(in);
    }
  }

  static final class ShyFormat extends TextInputFormat {
    @Override
    public List<InputSplit> getSplits(JobContext job) throws IOException {
      Shy split = new Shy();
      split.part = (FileSplit) super.getSplits(job).get(0);
      split.length = 1L;
      return List.of(split);
    }

    @Override
    public RecordReader<LongWritable, Text> createRecordReader(
        InputSplit split, TaskAttemptContext task) {
      return new org.apache.hadoop.mapreduce.lib.input.LineRecordReader() {
        @Override
        public void initialize(InputSplit shy, TaskAttemptContext context) throws IOException {
          super.initialize(((Shy) shy).part, context);
        }
      };
    }
  }

  static final class ManyGroups extends Mapper<LongWritable, Text, LongWritable, Text> {
    @Override
    protected void setup(Context context) {
      IntStream.range(0, 48)
          .forEach(group -> context.getCounter("group " + group, "n").increment(1));
    }
  }

  public static final class Main {
    private Main() {}

    public static void main(String[] args) throws Exception {
      Job job = Job.getInstance();
      switch (args[0]) {
        case "map file" -> {
          job.setReducerClass(Named.class);
          MultipleOutputs.addNamedOutput(
              job, "side", MapFileOutputFormat.class, LongWritable.class, Text.class);
        }
        case "no empty constructor" -> {
          job.setMapOutputValueClass(Text.class);
          job.setOutputValueClass(ArrayWritable.class);
          job.setReducerClass(WritesArrays.class);
          job.setOutputFormatClass(SequenceFileOutputFormat.class);
        }
        case "named gz" -> job.setOutputFormatClass(NamedGz.class);
        case "no length" -> job.setInputFormatClass(ShyFormat.class);
        default -> {
          job.setMapperClass(ManyGroups.class);
          job.setNumReduceTasks(0);
        }
      }
      FileInputFormat.setInputPaths(job, args[1]);
      FileOutputFormat.setOutputPath(job, new Path(args[2]));
      System.exit(job.waitForCompletion(true) ? 0 : 1);
    }
  }

  @JobTest(Engine.LOCAL)
  void unusualOutputIsReadAsFarAsItCanBe(JobRunner runner) throws Exception {
    runner.input("in", "a");

    assertThat(runner.runMain(Main.class, "map file")).in("side").hasRows("0\ta");
    assertThat(runner.runMain(Main.class, "named gz")).hasRows("0\ta");
    JobResult unreadable = runner.runMain(Main.class, "no empty constructor");
    assertThat(unreadable).succeeded();
    Assertions.assertThat(unreadable.rows().get(0)).contains("cannot be read", "ArrayWritable");
  }

  @JobTest(Engine.LOCAL)
  void aSplitIsNotAskedForItsLengthAndNoCounterIsAdded(JobRunner runner) throws Exception {
    runner.input("in", "a");

    assertThat(runner.runMain(Main.class, "no length")).hasRows("0\ta");
    assertThat(runner.runMain(Main.class, "many groups"))
        .hasRows("0\ta")
        .hasCounter("group 47", "n", 1);
  }
}
