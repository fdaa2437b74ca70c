package dev.nline.internal.command;

import static java.util.Objects.requireNonNull;

import dev.nline.internal.output.Staging;
import dev.nline.internal.run.Execution;
import dev.nline.internal.run.PlannedJob;
import dev.nline.internal.run.Workplace;
import dev.nline.internal.settings.Settings;
import dev.nline.internal.split.Plan;
import dev.nline.internal.task.TaskNote;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.CounterGroup;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** The jobs of a run that come before its last one, and what the summary needs of them. */
final class Chain {
  private record Done(
      Plan plan, List<TaskNote> notes, Counters counters, Path output, Configuration conf) {}

  private final Console console;
  private final Options options;
  private final Staging staging;
  private final List<Done> jobs = new ArrayList<>();

  Chain(Console console, Options options, Staging staging) {
    this.console = console;
    this.options = options;
    this.staging = staging;
  }

  /** Returns the job's output folder, which goes away with the scratch space. */
  Path runToTemporaryFolder(PlannedJob job, Workplace workplace)
      throws IOException, InterruptedException {
    Configuration conf = job.getConfiguration();
    Path output = workplace.scratch().resolve(conf, "between");
    conf.set(FileOutputFormat.OUTDIR, Settings.literal(output));
    Plan plan = workplace.plan();
    Progress progress = new Progress(console, options, plan, workplace, staging, null);
    Execution execution = new Execution(job, workplace.scratch().resolve(conf, "notes"));
    List<TaskNote> lost = execution.run(plan, progress);
    if (!lost.isEmpty()) {
      throw requireNonNull(lost.get(0).failure())
          .asException("a job of the chain has lost a task, so the next does not start\n");
    }
    jobs.add(new Done(plan, progress.notes(), execution.counters(Stream.empty()), output, conf));
    return output;
  }

  /** Adds the jobs' own counters and the kit's. Hadoop's stay those of the last job. */
  void addTo(Counters last) {
    for (Done job : jobs) {
      for (CounterGroup group : job.counters) {
        if (!group.getName().startsWith("org.apache.hadoop.")) {
          last.getGroup(group.getName()).incrAllCounters(group);
        }
      }
    }
  }

  /** The first job has read the user's input, so its bad lines belong in the result. */
  void addRejectedLines() throws IOException {
    if (!jobs.isEmpty()) {
      staging.copyRejectedLines(jobs.get(0).output, jobs.get(0).conf);
    }
  }

  Plan firstPlanOr(Plan only) {
    return jobs.isEmpty() ? only : jobs.get(0).plan;
  }

  List<TaskNote> firstNotesOr(List<TaskNote> only) {
    return jobs.isEmpty() ? only : jobs.get(0).notes;
  }
}
