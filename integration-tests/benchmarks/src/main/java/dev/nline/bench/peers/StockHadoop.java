package dev.nline.bench.peers;

import java.io.IOException;
import java.util.StringTokenizer;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.NLineInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.reduce.LongSumReducer;

/**
 * The textbook jobs on Hadoop's own format. Takes the job's name ("parity", "wordcount" or "plan"),
 * the input, the output, N, and "textbook", "quiet" or "tuned". Parity is right only for an even N.
 */
public final class StockHadoop {
  private StockHadoop() {}

  public static void main(String[] args) throws Exception {
    Job job = Job.getInstance();
    job.setInputFormatClass(NLineInputFormat.class);
    FileInputFormat.addInputPath(job, new Path(args[1]));
    FileOutputFormat.setOutputPath(job, new Path(args[2]));
    NLineInputFormat.setNumLinesPerSplit(job, Integer.parseInt(args[3]));
    if (args[0].equals("plan")) {
      new NLineInputFormat().getSplits(job).forEach(System.out::println);
      return;
    }
    job.setReducerClass(LongSumReducer.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(LongWritable.class);
    if (args[0].equals("parity")) {
      job.setMapperClass(NumberMapper.class);
      job.setPartitionerClass(OddEvenPartitioner.class);
      job.setNumReduceTasks(2);
    } else {
      job.setMapperClass(WordMapper.class);
    }
    if (args[4].equals("tuned")) {
      job.setCombinerClass(LongSumReducer.class);
      int cores = Runtime.getRuntime().availableProcessors();
      job.getConfiguration().setInt("mapreduce.local.map.tasks.maximum", cores);
    }
    // Hadoop looks for the job's end every second while it prints progress, and else every five.
    System.exit(job.waitForCompletion(!args[4].equals("quiet")) ? 0 : 1);
  }

  static final class WordMapper extends Mapper<LongWritable, Text, Text, LongWritable> {
    private final Text word = new Text();
    private final LongWritable one = new LongWritable(1);

    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      StringTokenizer words = new StringTokenizer(line.toString());
      while (words.hasMoreTokens()) {
        word.set(words.nextToken());
        context.write(word, one);
      }
    }
  }

  static final class NumberMapper extends Mapper<LongWritable, Text, Text, LongWritable> {
    private final Text odd = new Text("odd");
    private final Text even = new Text("even");
    private final LongWritable number = new LongWritable();
    private long seen;

    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      number.set(Long.parseLong(line.toString()));
      context.write(++seen % 2 == 0 ? even : odd, number);
    }
  }

  static final class OddEvenPartitioner extends Partitioner<Text, LongWritable> {
    @Override
    public int getPartition(Text key, LongWritable value, int reducers) {
      return key.charAt(0) == 'o' ? 0 : 1;
    }
  }
}
