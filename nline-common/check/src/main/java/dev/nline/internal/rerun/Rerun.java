package dev.nline.internal.rerun;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nline.input.InputSettings;
import dev.nline.internal.classes.FreshClasses;
import dev.nline.internal.classes.ReloadableClasses;
import dev.nline.internal.disk.Folders;
import dev.nline.internal.files.Scratch;
import dev.nline.internal.files.Storage;
import dev.nline.internal.local.LocalSettings;
import dev.nline.internal.settings.Defaults;
import dev.nline.internal.settings.Settings;
import dev.nline.internal.shuffle.ShuffleSettings;
import dev.nline.internal.submit.HadoopClient;
import dev.nline.internal.task.Explanation;
import dev.nline.internal.task.TaskNote;
import dev.nline.internal.task.WatchSettings;
import dev.nline.internal.unseen.CheckCopies;
import dev.nline.internal.watch.JobRecord;
import dev.nline.internal.watch.JobSteering;
import dev.nline.internal.watch.JobWatcher;
import dev.nline.internal.way.Change;
import dev.nline.internal.way.CheckedJob;
import dev.nline.text.Printable;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.ThreadUtils;
import org.apache.commons.text.StringEscapeUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.ShutdownHookManager;

/**
 * Runs a job again on the kit's engine, into scratch space. Each task gets new copies of the
 * program's classes. That is the way {@code statics}, and it also keeps the program's own static
 * fields as they are.
 */
final class Rerun implements Closeable, JobWatcher.Listener, JobSteering {

  /**
   * Each {@code new Configuration()} of a task reads this, so that it too is inside the {@link
   * Fence}.
   */
  static final String TASK_SETTINGS = "nline-check-site.xml";

  /** Where and how the first run was made. */
  private static final List<String> OF_FIRST_RUN =
      List.of(
          MRConfig.FRAMEWORK_NAME,
          MRConfig.LOCAL_DIR,
          "mapreduce.jobtracker.staging.root.dir",
          InputSettings.SCRATCH_DIR,
          MRJobConfig.MR_JOB_END_NOTIFICATION_URL,
          MRJobConfig.MAPREDUCE_APPLICATION_FRAMEWORK_PATH,
          MRJobConfig.JOB_MAX_MAP,
          MRJobConfig.MAP_MAX_ATTEMPTS,
          MRJobConfig.REDUCE_MAX_ATTEMPTS,
          WatchSettings.TRACE,
          WatchSettings.TIMINGS,
          WatchSettings.RECORDS);

  private static final long STOCK_BLOCK_BYTES = 32 << 20;
  private static final long MOST_MILLIS_TO_NEXT_REPORT = 10_000;

  /** A run, and the folder that it wrote. */
  record Result(JobRecord job, Path output) {
    Optional<String> failure() {
      return job.failure().map(TaskNote.Failure::message);
    }
  }

  final File scratch;

  private final CheckedJob job;
  private final long resultBytes;
  private final Configuration definition;
  private final ReloadableClasses classes;
  private final Map<String, String> fence;
  private final List<Throwable> troubles = new CopyOnWriteArrayList<>();
  private int runs;

  /**
   * Takes a local folder to make its scratch space in, and whether tasks may write elsewhere too.
   */
  Rerun(CheckedJob job, Path parent, boolean allowsEffects) throws IOException {
    this.job = job;
    definition = job.conf();
    resultBytes =
        Folders.filesUnder(Storage.of(job.output(), definition), job.output()).values().stream()
            .mapToLong(Long::longValue)
            .sum();
    classes = CheckCopies.of(definition.getClassLoader(), job.code()::isOwn);
    scratch =
        Storage.asFile(
            new Scratch(new Path(Scratch.plainOrSystem(parent), Scratch.newName()))
                .resolve(definition, "."));
    fence = allowsEffects ? Map.of() : Fence.settings(scratch, definition);
    StringBuilder xml = new StringBuilder("<configuration>");
    fence.forEach(
        (name, value) ->
            xml.append(
                "<property><name>%s</name><value>%s</value><final>true</final></property>"
                    .formatted(name, StringEscapeUtils.escapeXml10(value))));
    FileUtils.write(new File(settingsFolder(), TASK_SETTINGS), xml + "</configuration>", UTF_8);
  }

  Result run(List<Change> changes) throws IOException, InterruptedException {
    Path folder = Storage.local(new File(scratch, "run-" + runs++));
    Path output = new Path(folder, "output");
    JobConf conf = settingsFor(changes, folder);
    conf.set(FileOutputFormat.OUTDIR, output.toString());
    Limits limits = new Limits(job, resultBytes, Storage.asFile(folder));
    conf.setLong(ShuffleSettings.MOST_SPILLED_BYTES, limits.mostBytes);
    List<JobRecord> ended;
    try (limits;
        JobWatcher watcher = new JobWatcher(folder, false, this, this)) {
      watcher.settings().forEach(conf::set);
      try {
        HadoopClient.run(Job.getInstance(conf), limits);
      } catch (IOException | RuntimeException notSubmitted) {
        troubles.add(notSubmitted);
      }
      ended = watcher.finish();
    }
    if (ShutdownHookManager.get().isShutdownInProgress()) {
      throw new InterruptedException();
    }
    Optional<String> stopped = Fence.stoppedWrite(scratch);
    if (stopped.isPresent()) {
      throw NotCheckedException.forEffects(
          "a task writes to "
              + Printable.escape(stopped.get())
              + ", which does not move with the job's output folder");
    }
    if (!troubles.isEmpty()) {
      throw new NotCheckedException("it cannot be run again: " + Explanation.of(troubles.get(0)));
    }
    Result result = new Result(ended.get(ended.size() - 1), output);
    Optional<String> excess = limits.excess(result.failure());
    if (excess.isPresent()) {
      awaitReporters();
      throw new NotCheckedException(
          "it " + excess.get() + " when it is run again" + wordsOn(changes));
    }
    return result;
  }

  /**
   * Hadoop does not end the reporting thread of a task that was stopped. That thread ends by itself
   * at its next report. Until then it holds the task's static fields, which may fill the heap.
   */
  private static void awaitReporters() throws InterruptedException {
    for (Thread reporter : ThreadUtils.findThreadsByName("communication thread")) {
      if (reporter.getContextClassLoader() instanceof FreshClasses) {
        reporter.join(MOST_MILLIS_TO_NEXT_REPORT);
      }
    }
  }

  static String wordsOn(List<Change> changes) {
    return changes.stream().map(change -> ", " + change.after()).collect(Collectors.joining());
  }

  /** Returns copies of the program's classes, for reading a result. */
  URLClassLoader newClasses() throws IOException {
    return new TaskClasses().reload(List.of());
  }

  private JobConf settingsFor(List<Change> changes, Path folder) throws IOException {
    JobConf conf = new JobConf(definition);
    conf.setClassLoader(new TaskClasses());
    conf.setBoolean(ReloadableClasses.FOR_EACH_TASK, true);
    OF_FIRST_RUN.forEach(conf::unset);
    conf.set("hadoop.tmp.dir", folder.toUri().getPath());
    Defaults.set(
        conf, "fs.local.block.size", STOCK_BLOCK_BYTES); // so that the splits stay the same
    LocalSettings.apply(conf, folder, folder, true);
    if (Settings.usesStockLocalRunner(conf)) {
      throw new NotCheckedException("it cannot run on the kit's engine");
    }
    fence.forEach(conf::set);
    changes.forEach(change -> change.applyTo(conf));
    return conf;
  }

  private File settingsFolder() {
    return new File(scratch, "settings");
  }

  /** With this, only the way {@code order} changes the order of the values. */
  @Override
  public void planned(Configuration conf, List<Integer> splitOfTask) {
    conf.set(
        ShuffleSettings.SPLIT_OF_TASK,
        splitOfTask.stream().map(String::valueOf).collect(Collectors.joining(",")));
  }

  @Override
  public void ended(JobRecord job, int index) {}

  @Override
  public void troubled(Throwable ofTheKit) {
    troubles.add(ofTheKit);
  }

  @Override
  public void close() {
    FileUtils.deleteQuietly(scratch);
  }

  /**
   * The input is cut with the program's classes as they are now, as in its driver. Only tasks get
   * copies.
   */
  private final class TaskClasses extends ClassLoader implements ReloadableClasses {
    private final URL settings = settingsFolder().toURI().toURL();

    TaskClasses() throws IOException {
      super(definition.getClassLoader());
    }

    @Override
    public URLClassLoader reload(List<URL> moreJars) {
      return classes.reload(Stream.concat(Stream.of(settings), moreJars.stream()).toList());
    }
  }
}
