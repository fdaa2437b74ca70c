package lab;

import java.io.FileReader;
import java.io.IOException;
import java.net.URI;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapreduce.*;
import org.apache.hadoop.mapreduce.lib.input.*;
import org.apache.hadoop.mapreduce.lib.output.*;

/** A program with the habits of a course. Its first argument says which. */
public class Pasted {
  static String label = "unset";
  static int lines;

  public static class Lines extends Mapper<LongWritable, Text, Text, Text> {
    /** If the classes of ended tasks were kept, these would fill the heap. */
    static final byte[] TABLE = new byte[8 << 20];

    @Override
    protected void map(LongWritable offset, Text line, Context context) throws IOException, InterruptedException {
      String habit = context.getConfiguration().get("habit");
      if (habit.equals("side")) {
        label = java.nio.file.Files.readString(java.nio.file.Path.of("table")).strip();
        while (line.toString().equals("hang")) {
          Thread.sleep(100);
        }
      } else if (habit.equals("java.io")) {
        new FileReader(context.getLocalCacheFiles()[0].toString()).close();
      } else if (habit.equals("drive")) {
        label = "D:\\lab\\in";
      }
      context.write(line, new Text(label + " " + ++lines / line.getLength()));
    }
  }

  public static class Fifth extends Partitioner<Text, Text> {
    @Override
    public int getPartition(Text key, Text value, int reducers) {
      return 5;
    }
  }

  public static void main(String[] args) throws Exception {
    if (args[0].equals("drive")) {
      args = new String[] {"drive", "D:\\lab\\in", "D:\\lab\\out"};
    }
    label = "set by main";
    Configuration conf = new Configuration();
    conf.set("habit", args[0]);
    Job job = Job.getInstance(conf);
    job.setInputFormatClass(NLineInputFormat.class);
    job.setMapperClass(Lines.class);
    job.setOutputKeyClass(Text.class);
    switch (args[0]) {
      case "side", "java.io" -> job.addCacheFile(new URI("data/table"));
      case "local" -> job.getConfiguration().set("mapreduce.framework.name", "local");
      case "partition" -> {
        job.setNumReduceTasks(2);
        job.setPartitionerClass(Fifth.class);
      }
      case "gzip" -> {
        FileOutputFormat.setCompressOutput(job, true);
        FileOutputFormat.setOutputCompressorClass(job, org.apache.hadoop.io.compress.GzipCodec.class);
        job.getConfiguration().set("mapreduce.output.basename", "sub/part");
      }
      case "import" -> job.setOutputKeyClass(org.w3c.dom.Text.class);
      case "text" -> job.setInputFormatClass(TextInputFormat.class);
      default -> {}
    }
    FileInputFormat.setInputPaths(job, new Path(args[1]));
    FileOutputFormat.setOutputPath(job, new Path(args[2]));
    try {
      System.exit(job.waitForCompletion(true) ? 0 : 1);
    } catch (IOException e) {
      if (!args[0].equals("catches")) {
        throw e;
      }
    }
  }
}
