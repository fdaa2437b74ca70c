package dev.nline.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nline.cli.LineJob;
import dev.nline.internal.command.Console;
import dev.nline.internal.command.Driver;
import dev.nline.internal.files.Storage;
import dev.nline.internal.run.LocalSettings;
import dev.nline.internal.run.TargetCluster;
import dev.nline.internal.settings.Defaults;
import dev.nline.internal.task.Explanation;
import dev.nline.internal.task.TaskNote;
import dev.nline.internal.task.Watchers;
import dev.nline.internal.testing.OutputText;
import dev.nline.internal.watch.JobRecord;
import dev.nline.internal.watch.JobWatcher;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jspecify.annotations.Nullable;

/** One run of a test's job, and the gathering of its {@link JobResult}. */
final class TestRun {
  /** Code that submits jobs, and says whether they succeeded. */
  interface Client {
    boolean run(Configuration conf) throws Exception;
  }

  private static final File KEPT_LOGS = new File("target", "container-logs").getAbsoluteFile();

  private final Configuration conf;
  private final Path output;
  private final @Nullable MiniCluster cluster;
  private final Set<File> earlierLogs;

  TestRun(Configuration conf, Path output, @Nullable MiniCluster cluster) {
    this.conf = conf;
    this.output = output;
    this.cluster = cluster;
    earlierLogs = cluster == null ? Set.of() : cluster.logs().folders();
  }

  /** The kit's driver explains itself, and sums the counters of a chain. */
  JobResult drive(LineJob job, String[] args) throws IOException {
    ByteArrayOutputStream said = new ByteArrayOutputStream();
    Console console =
        new Console(InputStream.nullInputStream(), said, new PrintWriter(said, true, UTF_8), false);
    Ran ran =
        run(given -> new Driver(job, console, TargetCluster.CONFIGURED).run(given, args) == 0);
    return result(ran.succeeded, said.toString(UTF_8), ran.jobs, ran.jobs);
  }

  JobResult watch(Client client) throws IOException {
    if (cluster == null) {
      LocalSettings.forHadoopsOwnRunner(conf, Storage.local(new File(conf.get("hadoop.tmp.dir"))));
      Defaults.set(conf, MRJobConfig.IO_SORT_MB, 8);
    }
    Ran ran = run(client);
    String why = whyFailed(ran.jobs, ran.succeeded, ran.thrown);
    return result(
        why.isEmpty(),
        why,
        ran.jobs,
        ran.jobs.subList(Math.max(0, ran.jobs.size() - 1), ran.jobs.size()));
  }

  private record Ran(boolean succeeded, String thrown, List<JobRecord> jobs) {}

  private Ran run(Client client) throws IOException {
    try (JobWatcher watcher =
        new JobWatcher(output.suffix("-notes"), true, JobWatcher.Listener.NONE)) {
      watcher.settings().forEach((key, value) -> Defaults.set(conf, key, value));
      conf.setBoolean(Watchers.RECORDS, true);
      try {
        return new Ran(client.run(new Configuration(conf)), "", watcher.finish());
      } catch (Exception e) {
        return new Ran(
            false, Explanation.of(e) + "\n\n" + ExceptionUtils.getStackTrace(e), watcher.finish());
      }
    } catch (InterruptedException e) {
      throw new InterruptedIOException("interrupted");
    }
  }

  private JobResult result(
      boolean succeeded, String messages, List<JobRecord> jobs, List<JobRecord> counted)
      throws IOException {
    boolean hasCounters =
        !counted.isEmpty() && counted.stream().allMatch(job -> job.failure().isEmpty());
    return new JobResult(
        succeeded,
        succeeded ? messages : messages + keepLogs(),
        jobs.isEmpty() ? List.of() : splitsOf(jobs.get(0)),
        OutputText.read(output, conf),
        hasCounters ? JobRecord.countersOf(counted) : new Counters(),
        output);
  }

  private static String whyFailed(List<JobRecord> jobs, boolean succeeded, String thrown) {
    if (jobs.isEmpty()) {
      return thrown.isEmpty() ? "no job was submitted with the settings of getConf()\n" : thrown;
    }
    String failure =
        jobs.get(jobs.size() - 1)
                .failure()
                .map(why -> why.message() + "\n\n" + why.stackTrace())
                .orElse("")
            + thrown;
    return (failure.isEmpty() && !succeeded) ? "the Tool's exit status was not 0\n" : failure;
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

  private String keepLogs() throws IOException {
    Set<File> kept = cluster == null ? Set.of() : cluster.logs().keepAllBut(earlierLogs, KEPT_LOGS);
    return kept.isEmpty()
        ? ""
        : kept.stream()
            .map(File::getPath)
            .collect(Collectors.joining(" and ", "Container logs were kept in ", "\n"));
  }
}
