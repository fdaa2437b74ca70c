package dev.nline.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nline.internal.testing.OutputText;
import dev.nline.recipes.Pipe;
import dev.nline.testkit.Engine;
import dev.nline.testkit.JobRunner;
import dev.nline.testkit.JobTest;
import java.io.IOException;
import java.nio.file.Files;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.util.ToolRunner;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A command as the mapper: in a process that is killed, and on YARN. */
class PipeIT {
  private static final String PIPE = "java -Djava.io.tmpdir=\"$TMPDIR\" -jar \"$JAR\" pipe ";

  /** Notes each call, and hangs at line 4 until the file "go" is there. */
  private static final String HANGS =
      "--command 'read n; echo $n >>calls; [ $n != 4 ] || [ -e go ] || sleep 600; echo $n' in out --jobs 1";

  private static final String FORMAT_TWO =
      PIPE
          + "--command 'read h; read n; echo $n >>calls; [ $n != 3 ] || [ -e fixed ] && echo $h && echo $n' --csv --output-header --jobs 1 --resume ";

  @TempDir java.nio.file.Path folder;
  private Shell shell;

  @BeforeEach
  void openShell(@TempDir java.nio.file.Path home) throws IOException {
    shell = new Shell(folder, home);
    shell.environment.put(
        "JAR", Samples.CHECKOUT.resolve("docs/target/nline-recipes-standalone.jar").toString());
    Files.write(folder.resolve("in"), Samples.numbers(1, 6, "\n"));
  }

  private List<ProcessHandle> awaitHang(Process run) throws Exception {
    Shell.await(
        () ->
            !run.isAlive()
                || run.descendants()
                    .anyMatch(child -> child.info().command().orElse("").endsWith("sleep")));
    return run.descendants().toList();
  }

  @Test
  void aCommandThatIsNotAsciiIsRunAsTypedOrRefused() throws Exception {
    Files.writeString(folder.resolve("in"), "café\ncafe\n");
    Files.writeString(folder.resolve("command"), "grep café");
    String grep = "--command \"$(cat command)\" -n 2 in - 2>err || cat err";

    // A container's JVM has ASCII as its charset, although the client could read the command.
    assertThat(
            shell
                .run(
                    "LC_ALL=C.UTF-8 "
                        + PIPE.replace("java ", "java -Dfile.encoding=US-ASCII ")
                        + grep)
                .succeeded())
        .isEqualTo("café\n");
    assertThat(shell.run("LC_ALL=POSIX " + PIPE + grep).succeeded())
        .containsAnyOf("café\n", "set LC_ALL=C.UTF-8");
  }

  @Test
  void aRunThatIsKilledGoesOnWhereItWas() throws Exception {
    Process run = shell.start("exec " + PIPE + HANGS);
    List<ProcessHandle> commands = awaitHang(run);
    assertThat(shell.run(PIPE + HANGS + " --resume").refused())
        .contains("another run is writing it");
    run.destroyForcibly().waitFor();
    commands.forEach(ProcessHandle::destroyForcibly);

    assertThat(shell.run(PIPE + "--command cat in out --resume").refused())
        .contains("--command has changed");
    shell
        .run(
            "touch go && "
                + PIPE
                + HANGS
                + " --resume && "
                + PIPE
                + "--command cat in unbroken && diff -r -x _log.tsv -x .job-splits out unbroken")
        .succeeded();

    assertThat(Files.readAllLines(folder.resolve("calls")))
        .containsExactly("1", "2", "3", "4", "4", "5", "6");
    assertThat(folder).isDirectoryNotContaining("glob:**/.nline*");
  }

  /** The folder under test resources is what version 0.2.0 left of this command. */
  @Test
  void keptWorkOfFormatOneResumesWhole() throws Exception {
    String command =
        "--command 'read n; echo $n >>calls; [ $n != 3 ] || [ -e fixed ] && echo $n done' in out --resume --jobs 1";
    byte[] hash =
        MessageDigest.getInstance("SHA-256")
            .digest(folder.toRealPath().resolve("out").toString().getBytes(UTF_8));
    FileUtils.copyDirectory(
        Samples.CHECKOUT.resolve("integration-tests/src/test/resources/kept-work-1").toFile(),
        folder.resolve(".nline-work-" + HexFormat.of().formatHex(hash, 0, 8)).toFile());

    assertThat(shell.run("seq 5 >in; " + PIPE + command).refused())
        .contains("the input has changed");
    assertThat(shell.run("seq 4 >in; " + PIPE + "--command cat in out --resume").refused())
        .contains("--command has changed");
    assertThat(shell.run(PIPE + command).refused()).contains("2 of 4 splits are finished");
    shell.run("touch fixed; seq 5 >in; " + PIPE + command).succeeded();

    assertThat(shell.run("cat calls out/part-* | xargs").succeeded())
        .isEqualTo("3 3 4 5 1 done 2 done 3 done 4 done 5 done\n");
    assertThat(folder).isDirectoryNotContaining("glob:**/.nline*");
  }

  /**
   * Each folder under test resources is what version 0.3.0 or 0.4.0 left of {@link #FORMAT_TWO}.
   */
  @ParameterizedTest
  @CsvSource({
    "kept-work-2/staged, .nline-work-762069bc07a6e1b5",
    "kept-work-2/published, out",
    "kept-work-2/staged-by-0.4, .nline-work-762069bc07a6e1b5",
    "kept-work-2/published-by-0.4, out"
  })
  void keptWorkOfFormatTwoResumesWhole(String stored, String name) throws Exception {
    FileUtils.copyDirectory(
        Samples.CHECKOUT.resolve("integration-tests/src/test/resources").resolve(stored).toFile(),
        folder.resolve(name).toFile());
    Files.writeString(folder.resolve("a.csv"), "n\n1\n");
    Files.writeString(folder.resolve("b.csv"), "n\n2\n3\n");

    assertThat(shell.run(FORMAT_TWO + "a.csv out").refused()).contains("no longer an input");
    shell.run("touch fixed; echo 4 >>b.csv; " + FORMAT_TWO + "a.csv b.csv out").succeeded();

    assertThat(shell.run("cat calls out/part-* | xargs").succeeded()).isEqualTo("3 4 n 1 2 3 4\n");
    assertThat(folder).isDirectoryNotContaining("glob:**/.nline*");
  }

  @Test
  void theOnlyHeaderOfFormatTwoOutlivesItsSplit() throws Exception {
    FileUtils.copyDirectory(
        Samples.CHECKOUT
            .resolve("integration-tests/src/test/resources/kept-work-2/published")
            .toFile(),
        folder.resolve("out").toFile());
    Files.writeString(folder.resolve("a.csv"), "n\n3\n");
    Files.writeString(folder.resolve("b.csv"), "n\n2\n");

    shell
        .run(FORMAT_TWO + "--overwrite --keep-going --encoding windows-1252 a.csv b.csv out")
        .refused();

    assertThat(shell.run("cat calls out/part-* | xargs").succeeded()).isEqualTo("3 n 2\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"INT", "TERM"})
  @EnabledOnOs(OS.LINUX)
  void aSignalToTheGroupKeepsNoHalfSplitOfACommandThatCatchesIt(String signal) throws Exception {
    Files.writeString(
        folder.resolve("work.sh"),
        "trap 'exit 0' INT TERM; while read n; do echo $n; [ $n != 2 ] || [ -e go ] || sleep 600; done");
    String command = PIPE + "--command 'exec sh work.sh' -n 6 in out";
    Process run = shell.start("exec setsid env --default-signal=INT " + command);
    awaitHang(run);

    assertThat(
            new ProcessBuilder("sh", "-c", "kill -" + signal + " -" + run.pid()).start().waitFor())
        .isZero();

    assertThat(shell.finish(run).status()).isNotZero();
    shell.run("touch go; " + command + " --resume").succeeded();
    assertThat(folder.resolve("out/part-m-00000")).hasSameTextualContentAs(folder.resolve("in"));
  }

  @Test
  void aScriptThatWasSentMayBeEditedAfterAKill() throws Exception {
    String command = PIPE + "--command 'sh work.sh' -files sent/work.sh in out --jobs 1";
    Process run =
        shell.start(
            "mkdir sent; echo 'read n; [ $n != 4 ] || sleep 600; echo $n' >sent/work.sh; exec "
                + command);
    List<ProcessHandle> commands = awaitHang(run);
    run.destroyForcibly().waitFor();
    commands.forEach(ProcessHandle::destroyForcibly);

    assertThat(shell.run("echo cat >sent/work.sh; " + command + " --resume").succeeded())
        .contains("3 splits of an earlier run");
    assertThat(folder.toFile().list()).containsOnly("in", "out", "sent");
  }

  @Test
  void streamsWithANameAreReadAndErrorsNameTheirSplit() throws Exception {
    assertThat(
            shell
                .run(
                    "seq 3 4 | (seq 2 | "
                        + PIPE
                        + "--command 'cat; echo oh >&2' -n 9 --jobs 1 /dev/stdin /dev/fd/3 - >rows) 3<&0")
                .succeeded())
        .contains("standard input:1: oh", "/dev/fd/3:1: oh");
    assertThat(folder.resolve("rows")).hasContent("1\n2\n3\n4\n");
  }

  @JobTest({Engine.LOCAL, Engine.CLUSTER})
  void aListWithBadItemsEndsAsAnUnbrokenRunOnceTheyAreFixed(JobRunner runner) throws Exception {
    String command =
        "read n; echo $n >>"
            + folder
            + "/calls; case $n in fails) exit 3 ;; hangs) sleep 600 ;; esac; echo $n";
    Path output = runner.inputFolder().suffix("-out");
    String[] args = {
      "--command",
      command,
      "--timeout",
      "3",
      "--retries",
      "0",
      "--keep-going",
      "--resume",
      runner.inputFolder().toString(),
      output.toString()
    };
    Configuration conf =
        runner.input("in.txt", "fails", "b", "hangs", "d").configuration(Pipe.class);

    assertThat(ToolRunner.run(conf, new Pipe(), args)).isOne();
    assertThat(OutputText.read(output, conf))
        .containsOnlyKeys("_log.tsv", "part-m-00001", "part-m-00003")
        .extractingByKey("_log.tsv")
        .asString()
        .contains("status 3", "timed out after 3 s");

    runner.input("in.txt", "a", "b", "c", "d");
    assertThat(ToolRunner.run(conf, new Pipe(), args)).isZero();
    assertThat(OutputText.read(output, conf))
        .hasSize(6)
        .containsAllEntriesOf(
            Map.of(
                "_SUCCESS",
                "",
                "part-m-00000",
                "a\n",
                "part-m-00001",
                "b\n",
                "part-m-00002",
                "c\n",
                "part-m-00003",
                "d\n"));
    assertThat(Files.readAllLines(folder.resolve("calls")))
        .containsExactlyInAnyOrder("fails", "b", "hangs", "d", "a", "c");
  }

  @Test
  void anInterruptEndsTheCommandAndKeepsTheFinishedSplits() throws Exception {
    Process run = shell.start("exec " + PIPE + HANGS);
    List<ProcessHandle> commands = awaitHang(run);

    run.destroy();

    assertThat(shell.finish(run).output())
        .contains("pipe: interrupted", "3 of 6 splits are finished", "--resume");
    assertThat(commands).isNotEmpty().noneMatch(command -> command.info().command().isPresent());
    assertThat(shell.temp).isEmptyDirectory();
  }

  /** Ctrl-C at a terminal also reaches the shell, which may end first and leave its children. */
  @Test
  @EnabledOnOs(OS.LINUX)
  void anInterruptEndsTheProcessesThatHaveLostTheirShell() throws Exception {
    Process run =
        shell.start("exec " + PIPE + "--command '(sleep 900 & echo $! >new); mv new pid' in out");
    Shell.await(() -> !run.isAlive() || Files.exists(folder.resolve("pid")));
    ProcessHandle orphan =
        ProcessHandle.of(Long.parseLong(Files.readString(folder.resolve("pid")).strip()))
            .orElseThrow();
    try {
      run.destroy();

      assertThat(shell.finish(run).output()).contains("pipe: interrupted");
      assertThat(orphan.info().command()).isEmpty();
    } finally {
      orphan.destroyForcibly();
    }
  }

  @JobTest(Engine.CLUSTER)
  void onYarnAScriptIsSentRetriedAndResumedAndMayBeSilent(JobRunner runner) throws Exception {
    String script =
        "read n; echo $n >>$1/calls; case $n in flaky) mkdir $1/once && exit 3 ;; broken) [ -e $1/fixed ] || exit 4; sleep 10 ;; esac; echo $n";

    runner.input("in.txt", "flaky", "broken").set(MRJobConfig.JOB_RUNNING_MAP_LIMIT, 1);
    String[] args = {
      "--command",
      "sh work.sh " + folder,
      "-files",
      runner.sideFile("work.sh", script).toString(),
      "--retries",
      "1",
      runner.inputFolder().toString(),
      runner.inputFolder() + "-out"
    };
    Configuration conf = runner.configuration(Pipe.class);

    assertThat(ToolRunner.run(conf, new Pipe(), args)).isOne();
    List<String> before = Files.readAllLines(folder.resolve("calls"));
    assertThat(before).containsExactly("flaky", "flaky", "broken", "broken");

    Files.createFile(folder.resolve("fixed"));
    conf.setInt(MRJobConfig.TASK_TIMEOUT, 8000);
    conf.setInt(MRJobConfig.TASK_TIMEOUT_CHECK_INTERVAL_MS, 200);
    assertThat(
            ToolRunner.run(
                conf,
                new Pipe(),
                Stream.concat(Stream.of(args), Stream.of("--resume")).toArray(String[]::new)))
        .isZero();

    assertThat(Files.readAllLines(folder.resolve("calls"))).hasSize(5).endsWith("broken");
    assertThat(OutputText.read(runner.inputFolder().suffix("-out"), conf))
        .hasSize(4)
        .containsAllEntriesOf(
            Map.of("_SUCCESS", "", "part-m-00000", "flaky\n", "part-m-00001", "broken\n"));
  }
}
