package dev.nline.recipes;

import dev.nline.cli.LineJob;
import dev.nline.input.BlankLines;
import dev.nline.input.InputSettings;
import dev.nline.input.Line;
import dev.nline.mapreduce.CountingMapper;
import dev.nline.mapreduce.Counts;
import dev.nline.text.BadLineException;
import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.reduce.LongSumReducer;
import picocli.CommandLine.Command;

/** Counts the bases in FASTQ files, whose records are four lines: name, bases, "+", qualities. */
@Command(name = "fastq", description = "Counts the bases of sequencing reads.")
public final class Fastq extends LineJob {
  @Override
  protected void define(Job job) {
    job.setMapperClass(BaseCounter.class);
    job.setReducerClass(LongSumReducer.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(LongWritable.class);
    job.getConfiguration().setInt(InputSettings.LINES_PER_RECORD, 4);
    InputSettings.set(job.getConfiguration(), InputSettings.BLANK_LINES, BlankLines.REFUSE);
  }

  static final class BaseCounter extends CountingMapper {
    @Override
    protected void count(Line line, Counts counts) throws IOException, InterruptedException {
      // Only its position tells what a line is: qualities can start with "@" too.
      long lineOfRecord = line.position() % 4;
      if (lineOfRecord == 1 && !line.toString().startsWith("@")) {
        throw new BadLineException("a record must start with @");
      }
      if (lineOfRecord == 2) {
        for (int base : line.toString().codePoints().toArray()) {
          counts.add(Character.toString(base));
        }
      }
    }
  }
}
