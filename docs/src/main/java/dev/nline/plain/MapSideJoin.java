package dev.nline.plain;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.KeyValueTextInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** Joins a large table with a small one, with no shuffle: MapSideJoin SMALL LARGE OUTPUT. */
public class MapSideJoin {
  /** Both tables have rows of a key, a tab and a value. */
  public static class Joiner extends Mapper<Text, Text, Text, Text> {
    private final Map<String, String> small = new HashMap<>();

    /** The distributed cache has put the small table into the task's own folder. */
    @Override
    protected void setup(Context context) throws IOException {
      for (String row : Files.readAllLines(new File("small-table").toPath())) {
        String[] keyAndValue = row.split("\t", 2);
        if (small.put(keyAndValue[0], keyAndValue[1]) != null) {
          throw new IOException("the small table has this key twice: " + keyAndValue[0]);
        }
      }
    }

    @Override
    protected void map(Text key, Text value, Context context)
        throws IOException, InterruptedException {
      String partner = small.get(key.toString());
      if (partner == null) {
        context.getCounter("join", "no partner").increment(1);
      } else {
        context.write(new Text(partner), value);
      }
    }
  }

  public static void main(String[] args) throws Exception {
    Job job = Job.getInstance(new Configuration(), "map-side join");
    job.setJarByClass(MapSideJoin.class);
    job.addCacheFile(new URI(new Path(args[0]).toUri() + "#small-table"));
    job.setInputFormatClass(KeyValueTextInputFormat.class);
    job.setMapperClass(Joiner.class);
    job.setNumReduceTasks(0);
    FileInputFormat.addInputPath(job, new Path(args[1]));
    FileOutputFormat.setOutputPath(job, new Path(args[2]));
    System.exit(job.waitForCompletion(true) ? 0 : 1);
  }
}
