package dev.nline.it;

import static dev.nline.testkit.Engine.CLUSTER;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import dev.nline.input.InputSettings;
import dev.nline.parity.ParityJob;
import dev.nline.testkit.JobRunner;
import dev.nline.testkit.JobTest;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.mapreduce.Cluster;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.JobStatus;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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
  void theStandaloneOneRunsWhereTokensNameHosts() throws Exception {
    Configuration site = new Configuration(false);
    site.setBoolean("hadoop.security.token.service.use_ip", false);
    try (OutputStream out = Files.newOutputStream(folder.resolve("core-site.xml"))) {
      site.writeXml(out);
    }

    shell
        .run(
            "seq 19 >in; %s %s in out"
                .formatted(STANDALONE.replace("-jar ", "-cp .:"), ParityJob.class.getName()))
        .succeeded();

    assertThat(folder.resolve("out/part-r-00000")).hasContent("odd\t100");
  }

  @Test
  void theStandaloneOneCanWriteJsonAsHadoopsClientsDo() throws Exception {
    URL jar = folder.resolve("nline-parity-standalone.jar").toUri().toURL();
    try (URLClassLoader alone =
        new URLClassLoader(new URL[] {jar}, ClassLoader.getPlatformClassLoader())) {
      Object mapper =
          alone
              .loadClass("com.fasterxml.jackson.databind.ObjectMapper")
              .getConstructor()
              .newInstance();

      assertThat((byte[]) MethodUtils.invokeMethod(mapper, "writeValueAsBytes", 19))
          .asString(UTF_8)
          .isEqualTo("19");
    }
  }

  @JobTest(CLUSTER)
  void theStandaloneOneSpeaksWebHdfsWhichTheClustersRefuse(JobRunner runner) throws Exception {
    String input =
        "webhdfs://"
            + runner.configuration(ParityJob.class).get("dfs.namenode.http-address")
            + runner.inputFolder().toUri().getPath();

    assertThat(shell.run(STANDALONE + " " + input + " out").refused())
        .containsPattern("40[13]|Authentication required");
  }

  /** A JDK that asks for a service fails on a missing class, and a newer one asks for more. */
  @Test
  void theStandaloneOneHoldsEveryServiceThatItNames() throws IOException {
    try (java.nio.file.FileSystem jar =
            FileSystems.newFileSystem(folder.resolve("nline-parity-standalone.jar"));
        Stream<Path> services = Files.list(jar.getPath("META-INF/services"))) {
      for (Path service : services.toList()) {
        assertThat(Files.readAllLines(service))
            .map(line -> line.replaceAll("#.*", "").strip())
            .filteredOn(name -> !name.isEmpty())
            .allSatisfy(
                name -> assertThat(jar.getPath(name.replace('.', '/') + ".class")).exists());
      }
    }
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aFullStandardOutputIsAFailure() throws Exception {
    assertThat(shell.run("seq 3 >in; " + STANDALONE + " in --plan >/dev/full").refused())
        .contains("cannot write to standard output");
  }

  @Test
  void aUserIdWithNoNameCanRunAJob() throws Exception {
    org.junit.jupiter.api.Assumptions.assumeTrue(
        shell.run("setpriv --reuid 54321 true").status() == 0, "only root can change its id");

    assertThat(
            shell
                .run(
                    "seq 19 >in; chmod 777 .; TMPDIR=$PWD; setpriv --reuid 54321 --regid 54321 --clear-groups "
                        + STANDALONE
                        + " in out")
                .succeeded())
        .contains("odd   100");
  }

  @Test
  void withoutTheEnginesServiceFileAJobRunsOnHadoopsRunnerWithTheSameMessages() throws Exception {
    try (java.nio.file.FileSystem jar =
        FileSystems.newFileSystem(folder.resolve("nline-parity.jar"))) {
      Files.delete(
          jar.getPath(
              "META-INF/services/org.apache.hadoop.mapreduce.protocol.ClientProtocolProvider"));
    }

    assertThat(shell.run("seq 19 >in; hadoop jar nline-parity.jar in out -n 3").succeeded())
        .contains("7 splits", "odd   100", "1 from reducer 1");
    assertThat(shell.run("echo x >>in; hadoop jar nline-parity.jar in other").refused())
        .startsWith("parity: in:20: not a number");
  }

  @Test
  void theThinOneHoldsNoHadoop() throws IOException {
    try (JarFile jar = new JarFile(folder.resolve("nline-parity.jar").toFile())) {
      assertThat(jar.stream().map(JarEntry::getName))
          .contains("dev/nline/input/ExactNLineInputFormat.class")
          .noneMatch(name -> name.startsWith("org/apache/hadoop/"));
    }
  }

  @ParameterizedTest
  @CsvSource({"077, rwx------, rw-------", "002, rwxrwxr-x, rw-rw-r--"})
  void aResultIsAsOpenAsTheUsersUmask(String umask, String ofFolder, String ofFile)
      throws Exception {
    shell.run("umask " + umask + "; echo 1 >in; " + STANDALONE + " in out").succeeded();

    assertThat(Files.getPosixFilePermissions(folder.resolve("out")))
        .isEqualTo(PosixFilePermissions.fromString(ofFolder));
    assertThat(Files.getPosixFilePermissions(folder.resolve("out/part-r-00000")))
        .isEqualTo(PosixFilePermissions.fromString(ofFile));
  }

  @Test
  void nativeCodeThatCannotBeLoadedIsExplained() throws Exception {
    Files.write(folder.resolve("in.zst"), Zstd.compress(Samples.numbers(1, 19, "\n")));

    assertThat(
            shell
                .run(
                    STANDALONE.replace("-jar", "-DZstdNativePath=/no/such.so -jar") + " in.zst out")
                .refused())
        .contains("in.zst", "noexec", "TMPDIR");
  }

  @JobTest(CLUSTER)
  void aDecodedCopyOutlivesAClientThatOnlySubmitsAndGoesWithTheNextJob(JobRunner runner)
      throws Exception {
    org.apache.hadoop.fs.Path scratch = runner.inputFolder().suffix("-scratch");
    runner
        .input("in.gz", Samples.gzip(Samples.numbers(8, 9, "\n")))
        .set(InputSettings.SCRATCH_DIR, scratch)
        .set("fs.hdfs.impl.disable.cache", true);
    Configuration conf = writeSettings(runner, FormatAlone.class);
    shell.environment.put("LIBRARIES", System.getProperty("java.class.path"));
    String client =
        "java -XX:TieredStopAtLevel=1 -cp \"$LIBRARIES\" %s cluster.xml %2$s %2$s-out"
            .formatted(FormatAlone.class.getName(), runner.inputFolder());

    JobID id = JobID.forName(shell.run(client + " false 2>&1 | grep ^job_").succeeded().strip());
    assertThat(new Cluster(conf).getJob(id).waitForCompletion(false)).isTrue();
    Shell.await(
        () ->
            runner
                    .fileSystem()
                    .globStatus(new org.apache.hadoop.fs.Path("/staging/*/.staging/" + id))
                    .length
                == 0);

    shell.run(client + "-again true").succeeded();
    assertThat(runner.fileSystem().listStatus(scratch)).isEmpty();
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
            "exec "
                + STANDALONE
                + " -n 1  -Dmapreduce.job.name=doomed "
                + clusterArguments(runner));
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

  private Configuration writeSettings(JobRunner runner, Class<?> job) throws IOException {
    Configuration conf = runner.configuration(job);
    try (OutputStream out = Files.newOutputStream(folder.resolve("cluster.xml"))) {
      conf.writeXml(out);
    }
    // Hadoop's login reads its settings from the class path, and its key from the environment.
    Path site = Files.createDirectories(folder.resolve("site"));
    Configuration security = new Configuration(false);
    conf.getValByRegex("^hadoop\\.security\\.auth").forEach(security::set);
    try (OutputStream out = Files.newOutputStream(site.resolve("core-site.xml"))) {
      security.writeXml(out);
    }
    shell.environment.put(
        "JDK_JAVA_OPTIONS",
        "-Xbootclasspath/a:"
            + site
            + " -Djava.security.krb5.conf="
            + conf.get("java.security.krb5.conf"));
    shell.environment.put("KRB5PRINCIPAL", conf.get("dfs.namenode.kerberos.principal"));
    shell.environment.put("KRB5KEYTAB", conf.get("dfs.namenode.keytab.file"));
    return conf;
  }

  private String clusterArguments(JobRunner runner) throws IOException {
    writeSettings(runner, ParityJob.class);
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
