package dev.nline.classic;

import java.io.IOException;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;

/** Gets (offset, line), and writes (word, 1) for each word between the tabs. */
public class TabMapper extends Mapper<LongWritable, Text, Text, IntWritable> {
  private static final IntWritable ONE = new IntWritable(1);

  @Override
  protected void map(LongWritable offset, Text line, Context context)
      throws IOException, InterruptedException {
    for (String word : line.toString().split("\t", -1)) {
      if (!word.isEmpty()) {
        context.write(new Text(word), ONE);
      }
    }
  }
}
