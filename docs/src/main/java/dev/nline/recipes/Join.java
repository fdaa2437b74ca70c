package dev.nline.recipes;

import dev.nline.cli.LineJob;
import dev.nline.cli.UsageException;
import dev.nline.input.ExactNLineInputFormat;
import dev.nline.input.InputSettings;
import dev.nline.input.Line;
import dev.nline.mapreduce.LineMapper;
import dev.nline.mapreduce.NeedsText;
import dev.nline.mapreduce.NoSharedState;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.MultipleInputs;
import picocli.CommandLine.Command;

/** A reduce-side join: the rows of two CSV files that have the same key. */
@Command(name = "join", description = "Joins two CSV files by their first column, or by --column.")
@NeedsText
public final class Join extends LineJob {
  public static void main(String[] args) {
    new Join().runAndExit(args);
  }

  @Override
  protected void define(Job job) {
    Path[] inputs = FileInputFormat.getInputPaths(job);
    // MultipleInputs keeps its paths in a list with commas and semicolons.
    if (inputs.length != 2
        || inputs[0].equals(inputs[1])
        || (inputs[0] + " " + inputs[1]).matches(".*[,;].*")) {
      throw new UsageException(
          "name two different inputs, with no comma or semicolon in their paths");
    }
    MultipleInputs.addInputPath(job, inputs[0], ExactNLineInputFormat.class, LeftMapper.class);
    MultipleInputs.addInputPath(job, inputs[1], ExactNLineInputFormat.class, RightMapper.class);
    job.setReducerClass(PairReducer.class);
    job.setOutputKeyClass(Text.class);
    job.setMapOutputValueClass(Text.class);
    job.setOutputValueClass(NullWritable.class);
    job.getConfiguration().setInt(InputSettings.COLUMN, 1); // the key; --column may name another
    job.getConfiguration().setBoolean(InputSettings.CSV_TOTAL_IS_DATA, true); // nothing is summed
  }

  /** Writes (key, "L" and the other cells). */
  @NoSharedState
  static class LeftMapper extends LineMapper<Text, Text> {
    private static final Pattern BREAKS = Pattern.compile("[\\t\\r\\n]+");

    String tag() {
      return "L";
    }

    @Override
    protected void map(Line keyCell, Context context) throws IOException, InterruptedException {
      if (keyCell.isBlank()) {
        return; // as in SQL, a missing key matches nothing
      }
      StringBuilder tagged = new StringBuilder(tag());
      for (String cell : keyCell.cells().others()) {
        tagged.append('\t').append(oneLine(cell));
      }
      context.write(new Text(oneLine(keyCell.toString()).strip()), new Text(tagged.toString()));
    }

    private static String oneLine(String cell) {
      return BREAKS.matcher(cell).replaceAll(" ");
    }
  }

  /** The same, with the tag "R". */
  @NoSharedState
  static final class RightMapper extends LeftMapper {
    @Override
    String tag() {
      return "R";
    }
  }

  /**
   * Writes a row for each pair of a left and a right value: the key, then both without their tags.
   */
  @NoSharedState
  static final class PairReducer extends Reducer<Text, Text, Text, NullWritable> {
    @Override
    protected void reduce(Text key, Iterable<Text> values, Context context)
        throws IOException, InterruptedException {
      // The solution starts here.
      List<String> lefts = new ArrayList<>();
      List<String> rights = new ArrayList<>();
      for (Text value : values) {
        // Hadoop uses one Text for all values, so keep a String.
        (value.charAt(0) == 'L' ? lefts : rights).add(value.toString().substring(1));
      }
      Collections.sort(lefts);
      Collections.sort(rights);
      for (String left : lefts) {
        for (String right : rights) {
          context.write(new Text(key + left + right), NullWritable.get());
        }
      }
      // The solution ends here.
    }
  }
}
