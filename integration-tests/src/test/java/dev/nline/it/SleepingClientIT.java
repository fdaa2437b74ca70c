package dev.nline.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nline.cli.LineJob;
import dev.nline.internal.command.Console;
import dev.nline.internal.command.Driver;
import dev.nline.internal.job.TargetCluster;
import dev.nline.internal.testing.OutputText;
import dev.nline.parity.ParityJob;
import dev.nline.testkit.Engine;
import dev.nline.testkit.JobRunner;
import dev.nline.testkit.JobTest;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.client.api.YarnClient;

/** The client sleeps through its job's end, as after Ctrl-Z, and no history server can tell it. */
class SleepingClientIT {
  private static final String HISTORY_SERVER = "mapreduce.jobhistory.address";

  private final StringWriter said = new StringWriter();

  @JobTest(Engine.CLUSTER)
  void aJobThatFailedReplacesNoResult(JobRunner runner) throws Exception {
    Path output = runner.outputFolder();
    try (OutputStream out = runner.fileSystem().create(new Path(output, "part-r-00000"))) {
      out.write("good\n".getBytes(UTF_8));
    }
    runner.input("in.txt", "1", "x").set(HISTORY_SERVER, "");

    assertThat(runAsleep(runner, "--overwrite", "--retries", "0")).isOne();

    assertThat(said.toString()).contains("in.txt:2: not a number");
    assertThat(rows(runner)).containsOnly(Map.entry("part-r-00000", "good\n"));
  }

  @JobTest(Engine.CLUSTER)
  void aJobThatSucceededIsPublishedThoughTheHistoryServerIsDown(JobRunner runner) throws Exception {
    try (Socket notListening = new Socket()) {
      notListening.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      runner
          .input("in.txt", "1", "2", "3")
          .set(HISTORY_SERVER, "localhost:" + notListening.getLocalPort())
          .set("ipc.client.connect.max.retries", 0);

      assertThat(runAsleep(runner)).as(said.toString()).isZero();
    }

    assertThat(rows(runner)).containsEntry("part-r-00000", "odd\t4\n").containsKey("_SUCCESS");
    assertThat(said.toString()).contains("2 rows", "no history of this job");
  }

  @JobTest(Engine.CLUSTER)
  void aJobInWhichEveryLineWasBadHasNoResult(JobRunner runner) throws Exception {
    runner.input("in.txt", "x", "y").set(HISTORY_SERVER, "");

    assertThat(runAsleep(runner, "--bad-lines", "skip")).isOne();

    assertThat(said.toString()).contains("every line was set aside");
    assertThat(runner.fileSystem().exists(runner.outputFolder())).isFalse();
  }

  private static Map<String, String> rows(JobRunner runner) throws IOException {
    return OutputText.read(runner.outputFolder(), runner.configuration(ParityJob.class));
  }

  /** The client falls asleep as it says that the job is submitted. */
  private int runAsleep(JobRunner runner, String... options) throws IOException {
    Configuration conf = runner.configuration(ParityJob.class);
    PrintWriter err =
        new PrintWriter(said) {
          @Override
          public void println(String line) {
            super.println(line);
            if (line.startsWith("submitted ")) {
              awaitEndOfMaster(line.split("[ :]", -1)[1], conf);
            }
          }
        };
    Console console =
        new Console(InputStream.nullInputStream(), OutputStream.nullOutputStream(), err, false);
    String[] args =
        Stream.concat(
                Stream.of(options),
                Stream.of(runner.inputFolder().toString(), runner.outputFolder().toString()))
            .toArray(String[]::new);
    return new Driver(LineJob.definitionOf(new ParityJob()), console, TargetCluster.CONFIGURED)
        .run(conf, args);
  }

  private static void awaitEndOfMaster(String application, Configuration conf) {
    try (YarnClient yarn = YarnClient.createYarnClient()) {
      yarn.init(conf);
      yarn.start();
      ApplicationId id = ApplicationId.fromString(application);
      Shell.await(
          () ->
              yarn.getApplicationReport(id).getFinalApplicationStatus()
                      != FinalApplicationStatus.UNDEFINED
                  && ProcessHandle.current()
                      .descendants()
                      .noneMatch(
                          child -> child.info().commandLine().orElse("").contains(application)));
    } catch (Exception e) {
      throw new AssertionError(e);
    }
  }
}
