package dev.nline.plain;

import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.CombineTextInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.KeyValueTextInputFormat;
import org.apache.hadoop.mapreduce.lib.input.NLineInputFormat;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** Reads one input with four of Hadoop's formats, to compare them: FourFormats INPUT OUTPUT. */
public class FourFormats {
  public static void main(String[] args) throws Exception {
    copy("text", TextInputFormat.class, args);
    copy("key-value", KeyValueTextInputFormat.class, args);
    copy("n-line", NLineInputFormat.class, args);
    copy("combining", CombineTextInputFormat.class, args);
  }

  /** Hadoop's default mapper writes each record as it is. */
  private static void copy(String name, Class<? extends InputFormat<?, ?>> format, String[] args)
      throws Exception {
    Job job = Job.getInstance(new Configuration(), name);
    job.setInputFormatClass(format);
    NLineInputFormat.setNumLinesPerSplit(job, 2);
    job.setNumReduceTasks(0);
    FileInputFormat.addInputPath(job, new Path(args[0]));
    FileOutputFormat.setOutputPath(job, new Path(args[1], name));
    if (!job.waitForCompletion(true)) {
      System.exit(1);
    }
  }
}
