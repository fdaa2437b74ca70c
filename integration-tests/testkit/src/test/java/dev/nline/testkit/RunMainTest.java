package dev.nline.testkit;

import static dev.nline.testkit.JobResultAssert.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.example.TwoJobs;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.io.TempDir;

class RunMainTest {
  @JobTest
  void runsADriverAsItIsWrittenAndShowsEachOfItsJobs(JobRunner runner) throws Exception {
    JobResultAssert result =
        assertThat(runner.inputResource("words/in.txt").runMain(TwoJobs.class));

    result
        .job(0)
        .hasLines(0, "b a", "a")
        .hasRows(runner.resourceRows("words/expected.tsv"))
        .hasRowsInAnyOrder("b\t1", "a\t2");
    result.job(1).hasCounter("words", "different", 2);
    result.in("often").within(0.01).hasRows("a\t0.67");
    result.in("rare").within(0.01).hasRows("b\t0.33");

    assertThatThrownBy(() -> result.job(2)).hasMessageContaining("there were 2 jobs");
    assertThatThrownBy(() -> result.in("rar")).hasMessageContaining("rare-m-00000");
    assertThatThrownBy(() -> result.in("rare").within(0.001).hasRows("b\t0.33"))
        .hasMessageContaining("0.333");
    assertThatThrownBy(() -> result.in("rare").within(0.01).hasRows("c\t0.33"))
        .hasMessageContaining("0.333");
    assertThatThrownBy(() -> result.job(0).hasRowsInAnyOrder("a\t2")).hasMessageContaining("b\t1");
    assertThatThrownBy(() -> result.hasCounter("words", "different", 3)).hasMessageContaining("2L");
  }

  @JobTest(Engine.LOCAL)
  void runsADriverInAJarWhoseClassesLieInTwoPackages(JobRunner runner, @TempDir Path folder)
      throws Exception {
    String classes = folder.resolve("classes").toString();
    Path jar = folder.resolve("driver.jar");
    Path sources = Path.of(RunMainTest.class.getResource("/two-packages").toURI());
    runTool(
        "javac",
        "-proc:none",
        "-d",
        classes,
        sources.resolve("Driver.java").toString(),
        sources.resolve("KeyMapper.java").toString());
    runTool("jar", "cf", jar.toString(), "-C", classes, ".");

    try (URLClassLoader loader = new URLClassLoader(new URL[] {jar.toUri().toURL()})) {
      assertThat(runner.input("in.txt", "a").runMain(loader.loadClass("com.lab.Driver")))
          .hasRows("a\ta");
    }
  }

  static final class OwnOutput {
    public static void main(String[] args) throws Exception {
      Job job = Job.getInstance();
      FileInputFormat.addInputPath(job, new org.apache.hadoop.fs.Path(args[0]));
      FileOutputFormat.setOutputPath(job, new org.apache.hadoop.fs.Path(args[1] + "-own"));
      job.waitForCompletion(false);
    }
  }

  @JobTest(Engine.LOCAL)
  void aDriverThatWritesElsewhereIsNotTakenForOneWithNoRows(JobRunner runner) throws Exception {
    JobResultAssert result = assertThat(runner.input("in.txt", "a").runMain(OwnOutput.class));

    assertThatThrownBy(result::hasRows).hasMessageContainingAll("-own", "job(0)");
    result.job(0).hasRows("0\ta");
  }

  private static void runTool(String name, String... arguments) {
    int status = ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments);
    Assertions.assertThat(status).as(name).isZero();
  }

  @JobTest(Engine.LOCAL)
  void aStatusOrAnExceptionFailsTheRunAndNotTheJvm(JobRunner runner) throws Exception {
    String in = runner.input("in.txt", "a").inputFolder().toString();

    assertThat(runner.runMain(TwoJobs.class, in, runner.outputFolder().toString(), "one more"))
        .failedWith("exit status");
    assertThat(runner.runMain(TwoJobs.class, in + "-missing", runner.outputFolder().toString()))
        .failedWith("does not exist");
  }
}
