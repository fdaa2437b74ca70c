package dev.nline.recipes;

import dev.nline.cli.LineJob;
import dev.nline.input.BlankLines;
import dev.nline.input.InputSettings;
import dev.nline.input.Line;
import dev.nline.mapreduce.LineMapper;
import dev.nline.mapreduce.MapOnly;
import dev.nline.mapreduce.NoSharedState;
import dev.nline.text.BadLineException;
import java.io.IOException;
import java.util.Locale;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import picocli.CommandLine.Command;

/** A parameter sweep: each line is one experiment, and gets a task of its own. */
@Command(name = "sweep", description = "Runs the logistic map for the growth rate on each line.")
@MapOnly(linesPerSplit = "1")
public final class Sweep extends LineJob {
  public static void main(String[] args) {
    new Sweep().runAndExit(args);
  }

  @Override
  protected void define(Job job) {
    job.setMapperClass(Experiment.class);

    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(Text.class);

    InputSettings.set(job.getConfiguration(), InputSettings.BLANK_LINES, BlankLines.SKIP);
    job.getConfiguration().setBoolean(KEEP_FINISHED_SPLITS, true);
  }

  @NoSharedState
  static final class Experiment extends LineMapper<Text, Text> {
    @Override
    protected void map(Line line, Context context) throws IOException, InterruptedException {
      String rate = line.toString().strip();
      if (!rate.matches("[0-3](\\.\\d+)?")) {
        throw new BadLineException("not a growth rate from 0 to below 4");
      }
      double population = settle(Double.parseDouble(rate));
      context.write(new Text(rate), new Text(String.format(Locale.ROOT, "%.4f", population)));
    }

    /** Stands for the long computation that you would put here. */
    private static double settle(double rate) {
      double population = 0.2;
      for (int year = 0; year < 1_000_000; year++) {
        population *= rate * (1 - population);
      }
      return population;
    }
  }
}
