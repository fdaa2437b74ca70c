package dev.nline.internal.command;

import dev.nline.run.JobStep;
import dev.nline.run.Outcome;
import dev.nline.text.Printable;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.TaskCounter;
import picocli.CommandLine.Command;

/**
 * What the {@link Driver} needs of a job. {@code LineJob} documents these steps, and has an adapter
 * to them.
 */
public interface JobDefinition {
  /**
   * Returns the user's object. It has the job's options, and its class has the job's annotations.
   */
  Configurable command();

  void define(Job job) throws IOException;

  List<JobStep> nextJobs();

  String describe(Outcome outcome);

  default String name() {
    Command annotation = type().getAnnotation(Command.class);
    return annotation == null ? type().getSimpleName() : annotation.name();
  }

  default Class<?> type() {
    return command().getClass();
  }

  /** Returns the words for a job that has none of its own. */
  static String rowsOf(Outcome outcome) {
    long reduced = outcome.count(TaskCounter.REDUCE_OUTPUT_RECORDS);
    boolean mapOnly = outcome.count(TaskCounter.REDUCE_INPUT_RECORDS) == 0 && reduced == 0;
    return Printable.count(
        mapOnly ? outcome.count(TaskCounter.MAP_OUTPUT_RECORDS) : reduced, "row");
  }
}
