package dev.nline.cli;

import dev.nline.input.Line;
import dev.nline.mapreduce.LineMapper;
import dev.nline.mapreduce.NoSharedState;
import dev.nline.mapreduce.PositionPartitioner;
import dev.nline.text.BadLineException;
import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import picocli.CommandLine.Command;

/** Writes each line under its position. It refuses the line "bad", and breaks on "bug". */
@Command(name = "echo")
class EchoJob extends LineJob {
  interface Change {
    void apply(Job job) throws IOException;
  }

  interface Action {
    void at(String line) throws IOException, InterruptedException;
  }

  /** What else the mapper does with each line. Local tasks share the test's JVM. */
  private static volatile Action action;

  private final Change change;

  EchoJob(Change change) {
    this.change = change;
  }

  static Change atEachLine(Action what) {
    return job -> action = what;
  }

  @Override
  protected void define(Job job) throws IOException {
    job.setMapperClass(EchoMapper.class);
    job.setPartitionerClass(PositionPartitioner.class);
    job.setOutputKeyClass(LongWritable.class);
    job.setOutputValueClass(Text.class);
    job.setNumReduceTasks(1);
    atEachLine(line -> {}).apply(job);
    change.apply(job);
  }

  @NoSharedState
  static final class EchoMapper extends LineMapper<LongWritable, Text> {
    @Override
    protected void map(Line line, Context context) throws IOException, InterruptedException {
      action.at(line.toString());
      switch (line.toString()) {
        case "bad" -> throw new BadLineException("no good");
        case "bug" -> throw new IllegalStateException("a bug in the mapper");
        case "full" ->
            throw new org.apache.hadoop.util.DiskChecker.DiskErrorException("Kein Platz");
        default -> context.write(new LongWritable(line.position()), new Text(line.toString()));
      }
    }
  }
}
