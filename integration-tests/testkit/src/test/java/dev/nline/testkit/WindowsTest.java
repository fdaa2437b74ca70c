package dev.nline.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nline.cli.LineJob;
import dev.nline.cli.LocalMode;
import java.io.File;
import java.nio.file.Files;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.NLineInputFormat;
import org.apache.hadoop.mapreduce.lib.map.TokenCounterMapper;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Jobs in a JVM whose Hadoop believes that it is on Windows, with no winutils and no hadoop.dll.
 */
class WindowsTest {
  @TempDir File folder;

  static final class Count extends LineJob {
    @Override
    protected void define(Job job) {
      countWords(job);
    }
  }

  static final class PlainDriver {
    public static void main(String[] args) throws Exception {
      Job job = Job.getInstance();
      job.setJarByClass(PlainDriver.class);
      countWords(job);
      FileInputFormat.addInputPath(job, new Path(args[0]));
      FileOutputFormat.setOutputPath(job, new Path(args[1]));
      System.exit(job.waitForCompletion(true) ? 0 : 1);
    }
  }

  private static void countWords(Job job) {
    job.setMapperClass(TokenCounterMapper.class);
    job.setReducerClass(IntSumReducer.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(IntWritable.class);
  }

  public static void main(String[] args) throws Exception {
    String system = System.setProperty("os.name", "Windows 11");
    assertThat(org.apache.hadoop.util.Shell.WINDOWS).isTrue();
    assertThat(Path.WINDOWS).isTrue();
    System.setProperty("os.name", system);
    switch (args[0]) {
      case "LineJob" -> {
        new Count().runAndExit("in", "out", "-n", "1", "-files", "in/a#sent", "--reducers", "2");
        new Count().runAndExit("in", "out", "--overwrite", "--report", "r.html");
      }
      case "a share" -> {
        // Here the JDK reads //tmp/x as /tmp/x, so the first folder stands for the server.
        String share = "\\" + new File("").getAbsolutePath().replace('/', '\\');
        new Count().runAndExit(share + "\\in\\a", share + "\\out");
      }
      case "JobTest" -> {
        JobRunner runner = new JobRunner(null).input("in", "a b", "a");
        JobResultAssert.assertThat(runner.run(new Count())).hasRows("a\t2", "b\t1");
        JobResultAssert.assertThat(runner.runMain(PlainDriver.class)).hasRows("a\t2", "b\t1");
        JobResult plain = runner.run(WindowsTest::countWords);
        FileUtils.writeLines(new File("out/part-r-00000"), plain.rows());
        runner.close();
        System.exit(0); // as Surefire does: the driver's thread waits for ever in its own exit
      }
      default -> {
        Job job = Job.getInstance();
        if (!args[0].equals("stock")) {
          LocalMode.configure(job.getConfiguration());
        }
        job.setInputFormatClass(NLineInputFormat.class);
        countWords(job);
        FileInputFormat.addInputPath(job, new Path("in"));
        FileOutputFormat.setOutputPath(job, new Path("out"));
        System.exit(job.waitForCompletion(true) ? 0 : 1);
      }
    }
  }

  private Process run(String kind) throws Exception {
    FileUtils.write(new File(folder, "in/a"), "a b\na\n", UTF_8);
    ProcessBuilder java =
        new ProcessBuilder(
            System.getProperty("java.home") + "/bin/java",
            "-XX:TieredStopAtLevel=1",
            WindowsTest.class.getName(),
            kind);
    java.environment()
        .put(
            "CLASSPATH",
            System.getProperty("surefire.real.class.path", System.getProperty("java.class.path")));
    java.environment().put("PATH", ""); // so that no helper program can be found
    java.environment().remove("HADOOP_HOME");
    return java.directory(folder)
        .redirectErrorStream(true)
        .redirectOutput(new File(folder, "log"))
        .start()
        .onExit()
        .get(2, TimeUnit.MINUTES);
  }

  @ParameterizedTest
  @ValueSource(strings = {"LineJob", "a share", "JobTest", "a plain driver with its one line"})
  void runs(String kind) throws Exception {
    assertThat(run(kind).exitValue()).as(Files.readString(folder.toPath().resolve("log"))).isZero();
    assertThat(new File(folder, "out/part-r-00000")).hasContent("a\t2\nb\t1");
  }

  @Test
  void plainHadoopFailsInTheSameJvm() throws Exception {
    assertThat(run("stock").exitValue()).isNotZero();
    assertThat(new File(folder, "log")).content().contains("HADOOP_HOME");
  }
}
