import java.io.IOException;
import org.apache.hadoop.conf.*;
import org.apache.hadoop.fs.*;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapred.JobClient;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.*;
import org.apache.hadoop.mapreduce.lib.input.*;
import org.apache.hadoop.mapreduce.lib.map.TokenCounterMapper;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer;
import org.apache.hadoop.util.*;

/** The ways in which plain programs run a job: Habits KIND INPUT OUTPUT. */
public class Habits extends Configured implements Tool {
  public static class OldLengths extends org.apache.hadoop.mapred.MapReduceBase
      implements org.apache.hadoop.mapred.Mapper<LongWritable, Text, LongWritable, Text> {
    public void map(LongWritable offset, Text line, OutputCollector<LongWritable, Text> out, Reporter reporter)
        throws IOException {
      out.collect(new LongWritable(100 / line.getLength()), line);
    }
  }

  public static void main(String[] args) throws Exception {
    switch (args[0]) {
      case "old-api" -> {
        JobConf conf = new JobConf(Habits.class);
        conf.setMapperClass(OldLengths.class);
        org.apache.hadoop.mapred.FileInputFormat.setInputPaths(conf, new Path(args[1]));
        org.apache.hadoop.mapred.FileOutputFormat.setOutputPath(conf, new Path(args[2]));
        if (args[1].endsWith(".gz")) {
          conf.setInputFormat(org.apache.hadoop.mapred.lib.NLineInputFormat.class);
        }
        JobClient.runJob(conf);
      }
      case "tool" -> System.exit(ToolRunner.run(new Habits(), new String[] {"-D", "mapreduce.job.reduces=2", args[1], args[2]}));
      case "polling" -> {
        Job job = count(new Configuration(), args[1], args[2]);
        job.submit();
        while (!job.isComplete()) {
          Thread.sleep(Long.getLong("pause", 50));
        }
        System.out.println("succeeded: " + job.isSuccessful());
      }
      case "no-waiting" -> count(new Configuration(), args[1], args[2]).submit();
      case "own-framework" -> {
        Configuration conf = new Configuration();
        conf.set("mapreduce.framework.name", "local");
        count(conf, args[1], args[2]).waitForCompletion(false);
      }
      case "deletes-and-reuses" -> {
        Job first = count(new Configuration(), args[1], args[2]);
        first.waitForCompletion(true);
        System.out.println(first.getMapperClass().getSimpleName());
        FileSystem.get(first.getConfiguration()).delete(new Path(args[2]), true);
        Job.getInstance(first.getConfiguration()).waitForCompletion(true);
      }
      case "hook" -> {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println(new Object() {}.getClass())));
        count(new Configuration(), args[1], args[2]).waitForCompletion(true);
      }
      case "exits" -> {
        try {
          count(new Configuration(), args[1], args[2]).waitForCompletion(true);
          System.exit(7);
        } finally {
          System.out.println("never printed");
        }
      }
      default -> {
        Job job = count(new Configuration(), args[1], args[2]);
        job.setMapOutputKeyClass(String.class); // fails before any code of the job runs
        job.waitForCompletion(true);
      }
    }
  }

  public int run(String[] args) throws Exception {
    return count(getConf(), args[0], args[1]).waitForCompletion(true) ? 0 : 1;
  }

  private static Job count(Configuration conf, String input, String output) throws IOException {
    Job job = Job.getInstance(conf, "count");
    job.setMapperClass(TokenCounterMapper.class);
    job.setCombinerClass(IntSumReducer.class);
    job.setReducerClass(IntSumReducer.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(IntWritable.class);
    FileInputFormat.setInputPaths(job, new Path(input));
    FileOutputFormat.setOutputPath(job, new Path(output));
    return job;
  }
}
