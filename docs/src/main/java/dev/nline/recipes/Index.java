package dev.nline.recipes;

import dev.nline.cli.LineJob;
import dev.nline.input.Line;
import dev.nline.mapreduce.LineMapper;
import dev.nline.mapreduce.NeedsText;
import dev.nline.mapreduce.NoSharedState;
import java.io.IOException;
import java.util.Map;
import java.util.StringJoiner;
import java.util.StringTokenizer;
import java.util.TreeMap;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Reducer;
import picocli.CommandLine.Command;

/** An inverted index: for each word, the files that have it, and how often. */
@Command(name = "index", description = "Lists the files in which each word occurs.")
@NeedsText
public final class Index extends LineJob {
  public static void main(String[] args) {
    new Index().runAndExit(args);
  }

  @Override
  protected void define(Job job) {
    job.setMapperClass(PlaceMapper.class);
    job.setReducerClass(ListReducer.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(Text.class);
  }

  /** Writes (word, file) for each word. */
  @NoSharedState
  static final class PlaceMapper extends LineMapper<Text, Text> {
    @Override
    protected void map(Line line, Context context) throws IOException, InterruptedException {
      // The solution starts here.
      Text file = new Text(line.file());
      StringTokenizer words = new StringTokenizer(line.toString());
      while (words.hasMoreTokens()) {
        context.write(new Text(words.nextToken()), file);
      }
      // The solution ends here.
    }
  }

  /** Writes (word, "a.txt:2 b.txt:1"), with the files in order of name. */
  @NoSharedState
  static final class ListReducer extends Reducer<Text, Text, Text, Text> {
    @Override
    protected void reduce(Text word, Iterable<Text> files, Context context)
        throws IOException, InterruptedException {
      // The solution starts here.
      Map<String, Long> counts = new TreeMap<>();
      for (Text file : files) {
        counts.merge(file.toString(), 1L, Long::sum);
      }
      StringJoiner list = new StringJoiner(" ");
      counts.forEach((file, count) -> list.add(file + ":" + count));
      context.write(word, new Text(list.toString()));
      // The solution ends here.
    }
  }
}
