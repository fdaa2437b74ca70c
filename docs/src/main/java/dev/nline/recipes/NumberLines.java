package dev.nline.recipes;

import dev.nline.cli.LineJob;
import dev.nline.input.InputSettings;
import dev.nline.input.Line;
import dev.nline.input.Numbering;
import dev.nline.mapreduce.LineMapper;
import dev.nline.mapreduce.MapOnly;
import dev.nline.mapreduce.NoSharedState;
import java.io.IOException;
import java.util.Arrays;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import picocli.CommandLine.Command;

/** Numbers lines as {@code cat -n} does. The part files, in order of name, are the whole text. */
@Command(name = "number", description = "Puts each line's number before it.")
@MapOnly
public final class NumberLines extends LineJob {
  public static void main(String[] args) {
    new NumberLines().runAndExit(args);
  }

  @Override
  protected void define(Job job) {
    job.setMapperClass(Numberer.class);

    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(Text.class);
    InputSettings.set(job.getConfiguration(), InputSettings.NUMBERING, Numbering.CONTINUOUS);
    job.getConfiguration().set(InputSettings.DELIMITER, "\n"); // for cat, CR ends no line
  }

  @NoSharedState
  static final class Numberer extends LineMapper<Text, Text> {
    @Override
    protected void map(Line line, Context context) throws IOException, InterruptedException {
      String number = StringUtils.leftPad(Long.toString(line.position()), 6);
      byte[] text = Arrays.copyOfRange(line.bytes(), line.start(), line.end());
      context.write(new Text(number), new Text(text));
    }
  }
}
