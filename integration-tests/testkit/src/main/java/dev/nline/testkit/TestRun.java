package dev.nline.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.nline.cli.LineJob;
import dev.nline.internal.check.Inspector;
import dev.nline.internal.command.Console;
import dev.nline.internal.command.Driver;
import dev.nline.internal.files.Scratch;
import dev.nline.internal.files.Storage;
import dev.nline.internal.job.TargetCluster;
import dev.nline.internal.local.LocalSettings;
import dev.nline.internal.look.ProgramCode;
import dev.nline.internal.settings.Defaults;
import dev.nline.internal.task.Explanation;
import dev.nline.internal.task.OwnClasses;
import dev.nline.internal.task.TaskNote;
import dev.nline.internal.task.WatchSettings;
import dev.nline.internal.testing.OutputText;
import dev.nline.internal.watch.JobRecord;
import dev.nline.internal.watch.JobSteering;
import dev.nline.internal.watch.JobWatcher;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.jspecify.annotations.Nullable;

/** One run of a test's job, and the gathering of its {@link JobResult}. */
final class TestRun implements JobWatcher.Listener, Inspector.Listener {
  /** Code that submits jobs, and says whether they succeeded. */
  interface Client {
    boolean run(Configuration conf) throws Exception;
  }

  private static final Pattern ALLOW = Pattern.compile("add --allow (\\w+( --allow \\w+)*)$");

  private final Configuration conf;
  private final Path output;
  private final @Nullable MiniCluster cluster;
  private final KeptLogs logs;
  private final Inspector inspector;
  private final List<JobResult> eachJob = new ArrayList<>();
  private final List<Throwable> troubles = new CopyOnWriteArrayList<>();

  TestRun(Configuration conf, Class<?> driver, Path output, @Nullable MiniCluster cluster) {
    this.conf = conf;
    this.output = output;
    this.cluster = cluster;
    logs = new KeptLogs(cluster);
    inspector =
        new Inspector(
            conf, new ProgramCode(driver, OwnClasses.around(driver)), Scratch.localTemp(), this);
  }

  /** The kit's driver explains itself, and sums the counters of a chain. */
  JobResult drive(LineJob job, String[] args) throws IOException {
    ByteArrayOutputStream said = new ByteArrayOutputStream();
    Console console =
        new Console(InputStream.nullInputStream(), said, new PrintWriter(said, true, UTF_8), false);
    Driver driver = new Driver(LineJob.definitionOf(job), console, TargetCluster.CONFIGURED);
    Ran ran = run(given -> driver.run(given, args) == 0);
    driver
        .inspector()
        .ifPresent(
            own -> {
              own.said().forEach(this::alert);
              requireNoMistake(own);
            });
    return result(ran.succeeded, said.toString(UTF_8), ran.jobs, ran.jobs);
  }

  JobResult watch(Client client) throws IOException {
    if (cluster == null) {
      LocalSettings.forHadoopsOwnRunner(conf, Storage.local(new File(conf.get("hadoop.tmp.dir"))));
      Defaults.set(conf, MRJobConfig.IO_SORT_MB, 8);
    }
    Ran ran = run(client);
    requireNoMistake(inspector);
    String why = whyFailed(ran.jobs, ran.succeeded, ran.thrown);
    return result(
        why.isEmpty(),
        why
            + inspector.said().stream()
                .map(text -> forTests(text) + "\n")
                .collect(Collectors.joining()),
        ran.jobs,
        ran.jobs.subList(Math.max(0, ran.jobs.size() - 1), ran.jobs.size()));
  }

  private static void requireNoMistake(Inspector inspector) {
    List<String> mistakes = inspector.finish();
    if (!mistakes.isEmpty()) {
      throw new AssertionError(
          mistakes.stream().map(TestRun::forTests).collect(Collectors.joining("\n")));
    }
  }

  private static String forTests(String text) {
    return ALLOW
        .matcher(text)
        .replaceFirst(
            found -> "call runner.check(\"" + found.group(1).replace(" --allow ", "\", \"") + "\")")
        .replace("\n", "\n  ");
  }

  @Override
  public void alert(String text) {
    System.err.println(forTests(text));
  }

  @Override
  public void inform(String text) {}

  private record Ran(boolean succeeded, String thrown, List<JobRecord> jobs) {}

  private Ran run(Client client) throws IOException {
    try (JobWatcher watcher =
        new JobWatcher(output.suffix("-notes"), true, this, JobSteering.NONE)) {
      watcher.settings().forEach((key, value) -> Defaults.set(conf, key, value));
      conf.setBoolean(WatchSettings.RECORDS, true);
      try {
        return new Ran(client.run(new Configuration(conf)), "", watcher.finish());
      } catch (Exception e) {
        Throwable thrown =
            e instanceof ExecutionException ? requireNonNullElse(e.getCause(), e) : e;
        return new Ran(
            false,
            Explanation.of(thrown) + "\n\n" + ExceptionUtils.getStackTrace(thrown),
            watcher.finish());
      }
    } catch (InterruptedException e) {
      throw new InterruptedIOException("interrupted");
    }
  }

  private JobResult result(
      boolean succeeded, String messages, List<JobRecord> jobs, List<JobRecord> counted)
      throws IOException {
    if (!troubles
        .isEmpty()) { // the program has run undisturbed, but its result is not known in full
      throw new IOException("the test kit could not follow a job", troubles.get(0));
    }
    boolean hasCounters =
        !counted.isEmpty() && counted.stream().allMatch(job -> job.failure().isEmpty());
    return new JobResult(
        succeeded,
        succeeded ? messages : messages + logs.keep(),
        jobs.isEmpty() ? List.of() : splitsOf(jobs.get(0)),
        OutputText.read(output, conf),
        hasCounters ? JobRecord.countersOf(counted) : new Counters(),
        output,
        List.copyOf(eachJob));
  }

  /** Reads a job's output at once, since its program may go on to delete it. */
  @Override
  public void ended(JobRecord job, int index) throws IOException, InterruptedException {
    Path folder = new Path(job.conf().get(FileOutputFormat.OUTDIR, output.toString()));
    eachJob.add(
        new JobResult(
            job.failure().isEmpty(),
            job.failure().map(TaskNote.Failure::message).orElse(""),
            splitsOf(job),
            OutputText.read(folder, job.conf()),
            job.counters(),
            folder,
            List.of()));
    inspector.inspectIfPlain(job, index);
  }

  @Override
  public void troubled(Throwable ofTheKit) {
    troubles.add(ofTheKit);
  }

  private static String whyFailed(List<JobRecord> jobs, boolean succeeded, String thrown) {
    if (jobs.isEmpty()) {
      return thrown.isEmpty()
          ? "no job was submitted with the test's settings. A Tool must use getConf(); or else use runMain\n"
          : thrown;
    }
    String failure =
        jobs.get(jobs.size() - 1)
                .failure()
                .map(why -> why.message() + "\n\n" + why.stackTrace())
                .orElse("")
            + thrown;
    return (failure.isEmpty() && !succeeded) ? "the exit status was not 0\n" : failure;
  }

  private static List<ReceivedSplit> splitsOf(JobRecord job) {
    return job.done().stream()
        .filter(TaskNote::isMap)
        .map(
            note ->
                new ReceivedSplit(
                    FilenameUtils.getName(job.plan().rangesOf(note.number()).get(0).file()),
                    everyOther(note.records(), 0),
                    everyOther(note.records(), 1)))
        .toList();
  }

  private static List<String> everyOther(List<String> items, int first) {
    return IntStream.range(0, items.size() / 2).mapToObj(i -> items.get(2 * i + first)).toList();
  }
}
