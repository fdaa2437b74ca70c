package dev.nline.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.nline.cli.LineJob;
import dev.nline.internal.command.Console;
import dev.nline.internal.command.Driver;
import dev.nline.internal.run.TargetCluster;
import dev.nline.internal.settings.Settings;
import dev.nline.internal.task.Explanation;
import dev.nline.internal.task.Notes;
import dev.nline.internal.task.TaskNote;
import dev.nline.internal.task.Watchers;
import dev.nline.internal.testing.OutputText;
import dev.nline.internal.testing.WatchingProvider;
import dev.nline.run.Outcome;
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
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.JobStatus;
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
  private final Path notes;
  private final @Nullable MiniCluster cluster;
  private final Set<File> earlierLogs;

  TestRun(Configuration conf, Path output, @Nullable MiniCluster cluster) {
    this.conf = conf;
    this.output = output;
    this.cluster = cluster;
    notes = output.suffix("-notes");
    earlierLogs = cluster == null ? Set.of() : cluster.logs().folders();
    conf.set(Watchers.NOTES_DIR, Settings.literal(notes));
    conf.setBoolean(Watchers.RECORDS, true);
  }

  JobResult drive(LineJob job, String[] args) throws IOException {
    ByteArrayOutputStream said = new ByteArrayOutputStream();
    PrintWriter err = new PrintWriter(said, true, UTF_8);
    Driver driver =
        new Driver(
            job,
            new Console(InputStream.nullInputStream(), said, err, false),
            TargetCluster.CONFIGURED);
    boolean succeeded = driver.run(conf, args) == 0;
    err.flush();
    return result(
        succeeded,
        said.toString(UTF_8),
        new Notes(conf).done(),
        driver.outcome().map(Outcome::counters).orElseGet(Counters::new));
  }

  JobResult watch(Client client) throws IOException {
    Configuration watched = new Configuration(conf);
    WatchingProvider.watch(watched);
    boolean succeeded = false;
    String thrown = "";
    try {
      succeeded = client.run(watched);
    } catch (Exception e) {
      thrown = Explanation.of(e) + "\n\n" + ExceptionUtils.getStackTrace(e);
    }
    List<WatchingProvider.Submitted> jobs = WatchingProvider.take(notes);
    if (jobs.isEmpty()) {
      return result(
          false,
          thrown.isEmpty() ? "no job was submitted with the settings of getConf()\n" : thrown,
          List.of(),
          new Counters());
    }
    // Of several jobs, the first has read the input, and the last has written the output.
    Notes all = new Notes(conf);
    String first = jobs.get(0).id().toString().substring("job".length());
    List<TaskNote> ofFirst =
        all.done().stream().filter(note -> note.task().contains(first)).toList();
    WatchingProvider.Submitted last = jobs.get(jobs.size() - 1);
    try {
      if (succeeded) {
        return result(true, "", ofFirst, last.client().getJobCounters(last.id()));
      }
      String account =
          requireNonNullElse(last.client().getJobStatus(last.id()).getFailureInfo(), "");
      TaskNote.Failure failure = all.whyFailed(account);
      boolean jobFailed =
          last.client().getJobStatus(last.id()).getState() != JobStatus.State.SUCCEEDED;
      String messages =
          jobFailed ? failure.message() + "\n\n" + failure.stackTrace() + thrown : thrown;
      return result(
          false,
          messages.isEmpty() ? "the Tool's exit status was not 0\n" : messages,
          ofFirst,
          new Counters());
    } catch (InterruptedException e) {
      throw new InterruptedIOException("interrupted");
    }
  }

  private JobResult result(
      boolean succeeded, String messages, List<TaskNote> taskNotes, Counters counters)
      throws IOException {
    List<ReceivedSplit> splits =
        taskNotes.stream()
            .filter(note -> note.isMap())
            .map(
                note ->
                    new ReceivedSplit(
                        note.file(), everyOther(note.records(), 0), everyOther(note.records(), 1)))
            .toList();
    return new JobResult(
        succeeded,
        succeeded ? messages : messages + keepLogs(),
        splits,
        OutputText.read(output, conf),
        counters,
        output);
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
