package dev.nline.it;

import static dev.nline.testkit.Engine.CLUSTER;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import dev.nline.input.InputSettings;
import dev.nline.parity.ParityJob;
import dev.nline.testkit.JobRunner;
import dev.nline.testkit.JobTest;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.mapreduce.Cluster;
import org.apache.hadoop.mapreduce.JobStatus;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The two jars of a job, copied out of the checkout and run as processes. */
class JarsIT {
  private static final String STANDALONE =
      "java -Djava.io.tmpdir=\"$TMPDIR\" -jar nline-parity-standalone.jar";

  @TempDir Path folder;
  private Shell shell;

  @BeforeEach
  void copyJars(@TempDir Path home) throws IOException {
    for (String jar : List.of("nline-parity.jar", "nline-parity-standalone.jar")) {
      Files.copy(Samples.CHECKOUT.resolve("nline-parity/target").resolve(jar), folder.resolve(jar));
    }
    shell = new Shell(folder, home);
  }

  @Test
  void bothRunLocally() throws Exception {
    Files.write(folder.resolve("in.zst"), Zstd.compress(Samples.numbers(1, 19, "\n")));

    shell
        .run(STANDALONE + " in.zst a -n 3 && hadoop jar nline-parity.jar in.zst b -n 3")
        .succeeded();

    assertThat(shell.run("cat a/part-* b/part-*").succeeded())
        .isEqualTo("odd\t100\neven\t90\n".repeat(2));
  }

  @Test
  void theThinOneHoldsNoHadoop() throws IOException {
    try (JarFile jar = new JarFile(folder.resolve("nline-parity.jar").toFile())) {
      assertThat(jar.stream().map(JarEntry::getName))
          .contains("dev/nline/input/ExactNLineInputFormat.class")
          .noneMatch(name -> name.startsWith("org/apache/"));
    }
  }

  @Test
  void aResultIsNoMoreOpenThanTheUsersUmask() throws Exception {
    shell.run("umask 077; echo 1 >in; " + STANDALONE + " in out").succeeded();

    assertThat(Files.getPosixFilePermissions(folder.resolve("out/part-r-00000")))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
  }

  @JobTest(CLUSTER)
  void theThinOneDecodesOnTheClusterWithNothingButHadoopBesideIt(JobRunner runner)
      throws Exception {
    runner.input("in.zst", Zstd.compress("\ufeff1\n2\n3\n".getBytes(UTF_16LE)));
    runner.set(InputSettings.CLUSTER_PLANNING_BYTES, 1);

    String said = shell.run("hadoop jar nline-parity.jar " + clusterArguments(runner)).succeeded();

    assertThat(said).contains("counted on the cluster", "odd   4", "even  2");
    assertNothingLeftBeside(runner, "in", "in-out");
  }

  @JobTest(CLUSTER)
  void theStandaloneOneSubmitsToAClusterAndKillsItsJobWhenInterrupted(JobRunner runner)
      throws Exception {
    runner.input("in.gz", Samples.gzip(Samples.numbers(1, 500, "\n")));
    Cluster cluster = new Cluster(runner.configuration(ParityJob.class));
    Process process =
        shell.start(
            "exec " + STANDALONE + " -n 1 -Dmapreduce.job.name=doomed " + clusterArguments(runner));
    Shell.await(
        () -> !process.isAlive() || statesOfDoomed(cluster).contains(JobStatus.State.RUNNING));

    process.destroy();

    assertThat(shell.finish(process).output()).endsWith("parity: interrupted\n");
    Shell.await(() -> !statesOfDoomed(cluster).contains(JobStatus.State.RUNNING));
    assertThat(statesOfDoomed(cluster)).containsExactly(JobStatus.State.KILLED);
    assertNothingLeftBeside(runner, "in");
    cluster.close();
  }

  private static List<JobStatus.State> statesOfDoomed(Cluster cluster) throws Exception {
    return Stream.of(cluster.getAllJobStatuses())
        .filter(job -> job.getJobName().equals("doomed"))
        .map(JobStatus::getState)
        .toList();
  }

  private String clusterArguments(JobRunner runner) throws IOException {
    try (OutputStream out = Files.newOutputStream(folder.resolve("cluster.xml"))) {
      runner.configuration(ParityJob.class).writeXml(out);
    }
    return "-conf cluster.xml %1$s %1$s-out".formatted(runner.inputFolder());
  }

  private static void assertNothingLeftBeside(JobRunner runner, String... names)
      throws IOException {
    FileSystem fs = runner.fileSystem();
    assertThat(fs.listStatus(runner.inputFolder().getParent()))
        .extracting(entry -> entry.getPath().getName())
        .containsExactly(names);
    assertThat(fs.globStatus(new org.apache.hadoop.fs.Path("/staging/*/.staging/.nline-*")))
        .isEmpty();
  }
}
