package dev.nline.internal.command;

import dev.nline.run.JobStep;
import dev.nline.run.Outcome;
import dev.nline.text.Printable;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.TaskCounter;
import picocli.CommandLine.Command;

/** What the {@link Driver} needs of a job. Jobs extend {@code LineJob}, which documents it. */
public abstract class JobDefinition extends Configured {
  protected abstract void define(Job job) throws IOException;

  protected List<JobStep> nextJobs() {
    return List.of();
  }

  protected String describe(Outcome outcome) {
    return rowsOf(outcome);
  }

  static String rowsOf(Outcome outcome) {
    long reduced = outcome.count(TaskCounter.REDUCE_OUTPUT_RECORDS);
    boolean mapOnly = outcome.count(TaskCounter.REDUCE_INPUT_RECORDS) == 0 && reduced == 0;
    return Printable.count(
        mapOnly ? outcome.count(TaskCounter.MAP_OUTPUT_RECORDS) : reduced, "row");
  }

  final String commandName() {
    Command command = getClass().getAnnotation(Command.class);
    return command == null ? getClass().getSimpleName() : command.name();
  }
}
