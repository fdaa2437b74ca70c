package dev.nline.testkit;

import dev.nline.internal.disk.LocalFiles;
import dev.nline.internal.testing.LoneTask;
import dev.nline.internal.testing.StoredPair;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskType;

/**
 * Runs one mapper or one reducer with no job, on Hadoop's own context classes.
 *
 * <pre>{@code
 * assertThat(new TaskTester().lines("to be").run(new WordMapper())).hasPairs("to\t1", "be\t1");
 * }</pre>
 */
public final class TaskTester {
  /** Reading Hadoop's default settings takes longer than a test does. */
  private static final JobConf DEFAULTS = new JobConf();

  private final JobConf conf;
  private final List<String> lines = new ArrayList<>();
  private final List<StoredPair> pairs = new ArrayList<>();
  private final Map<String, List<String>> sideFiles = new LinkedHashMap<>();

  /** Starts with no records, and with Hadoop's default settings. */
  public TaskTester() {
    DEFAULTS.size();
    conf = new JobConf(DEFAULTS);
    LocalFiles.configure(conf);
  }

  /** Makes a Hadoop setting. */
  public TaskTester set(String key, Object value) {
    conf.set(key, value.toString());
    return this;
  }

  /** Sets up the job that the task belongs to, for example its grouping comparator. */
  public TaskTester in(JobRunner.JobSetup setup) throws IOException {
    Job job = Job.getInstance(conf);
    setup.define(job);
    job.getConfiguration().forEach(setting -> conf.set(setting.getKey(), setting.getValue()));
    return this;
  }

  /**
   * Adds lines for a mapper. The job's input format, or else the kit's, reads them as one split of
   * a file {@code in.txt}.
   */
  public TaskTester lines(String... more) {
    Collections.addAll(lines, more);
    return this;
  }

  /**
   * Sends the task a file through the distributed cache, in place of all files and archives that
   * its job sends. The task can open it by this name, or find it with {@code
   * context.getCacheFiles()}.
   *
   * <pre>{@code
   * new TaskTester().sideFile("stop-words", "the", "a").lines("the end").run(new WordMapper());
   * }</pre>
   */
  public TaskTester sideFile(String name, String... content) {
    if (!name.matches("[^/\\\\,#]+")) {
      throw new IllegalArgumentException("a side file's name cannot have / \\ , or #: " + name);
    }
    if (new File(name).exists()) {
      throw new IllegalStateException(
          "the task would open the file "
              + new File(name).getAbsolutePath()
              + ", and not this side file. Move that file, or leave out the call of sideFile");
    }
    sideFiles.put(name, List.of(content));
    return this;
  }

  /** Adds a record for each value. A reducer gets them sorted and grouped by their keys. */
  public TaskTester pairs(Writable key, Writable... values) {
    for (Writable value : values) {
      pairs.add(StoredPair.of(key, value));
    }
    return this;
  }

  /**
   * Runs a mapper on the lines or, if there are none, on the pairs. What it throws is passed on.
   */
  public TaskResult run(Mapper<?, ?, ?, ?> mapper) throws IOException, InterruptedException {
    if (!lines.isEmpty() && !pairs.isEmpty()) {
      throw new IllegalStateException("give a mapper lines or pairs, not both");
    }
    try (LoneTask task = new LoneTask(conf, TaskType.MAP)) {
      task.send(sideFiles);
      if (lines.isEmpty()) {
        task.mapPairs(mapper, pairs);
      } else {
        task.mapLines(mapper, lines);
      }
      return new TaskResult(task.written(), task.counters(), task.files());
    }
  }

  /** Runs a reducer or a combiner on the pairs. What it throws is passed on. */
  public TaskResult run(Reducer<?, ?, ?, ?> reducer) throws IOException, InterruptedException {
    if (pairs.isEmpty() || !lines.isEmpty()) {
      throw new IllegalStateException("give a reducer pairs, and no lines");
    }
    try (LoneTask task = new LoneTask(conf, TaskType.REDUCE)) {
      task.send(sideFiles);
      task.reduce(reducer, pairs);
      return new TaskResult(task.written(), task.counters(), task.files());
    }
  }
}
