package dev.nline.it;

import static dev.nline.it.Samples.numbers;
import static dev.nline.testkit.Engine.CLUSTER;
import static dev.nline.testkit.JobResultAssert.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nline.cli.LineJob;
import dev.nline.input.LineCounter;
import dev.nline.input.LineSplit;
import dev.nline.mapreduce.DecimalWritable;
import dev.nline.mapreduce.PositionPartitioner;
import dev.nline.parity.ParityJob;
import dev.nline.parity.ParityMapper;
import dev.nline.parity.ParityReducer;
import dev.nline.testkit.JobResult;
import dev.nline.testkit.JobRunner;
import dev.nline.testkit.JobTest;
import dev.nline.testkit.MiniCluster;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.util.concurrent.FutureTask;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobCounter;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.assertj.core.api.Assertions;

/** Bad input, failing tasks and a failing datanode, on YARN. */
class FaultsIT {
  private static final String GATE = "test.gate";

  @JobTest(CLUSTER)
  void aBadLineReachesTheUserWithItsFileAndLine(JobRunner runner) throws Exception {
    runner.input("in.txt.gz", Samples.gzip("1\n2\n3\n4\nfive\n6\n".getBytes(UTF_8)));

    JobResult result = runner.run(new ParityWith(LeavesATrack.class), "-n", "6", "--retries", "3");

    assertThat(result).failedWith("in/in.txt.gz:5: not a number: \"five\"", "--bad-lines skip");
    Assertions.assertThat(result.messages()).doesNotContain("\tat ");
    Assertions.assertThat(result.files()).isEmpty();
    Assertions.assertThat(result.messages())
        .containsPattern("submitted application_\\w+: http://localhost:[1-9]");
    Assertions.assertThat(runner.fileSystem().listStatus(runner.inputFolder().suffix("-attempts")))
        .hasSize(1);
  }

  @JobTest(CLUSTER)
  void aBugInATaskIsShownWithWhereItsLogsWereKept(JobRunner runner) throws Exception {
    runner.input("in.txt", "1").set(MRJobConfig.MAP_MAX_ATTEMPTS, 1);

    JobResult result = runner.run(new ParityWith(FailsAtFirst.class));

    assertThat(result)
        .failedWith(
            "the mapper failed",
            "IllegalStateException: the first attempt fails",
            "at FaultsIT.java:");
    Assertions.assertThat(keptLogs(result)).isDirectoryRecursivelyContaining("glob:**/syslog");
  }

  private static File keptLogs(JobResult result) {
    return new File(result.messages().replaceAll("(?s).*logs were kept in ", "").strip());
  }

  @JobTest(CLUSTER)
  void anAttemptThatFailsAfterWritingCountsForNothing(JobRunner runner) throws Exception {
    runner.input("in.txt", "1", "x", "3", "4", "y", "6");

    JobResult result =
        runner.run(new ParityWith(FailsAtFirst.class), "-n", "3", "--bad-lines", "skip");

    assertThat(result)
        .hasRows("odd\t4", "even\t10")
        .hasCounter(JobCounter.NUM_FAILED_MAPS, 2)
        .hasCounter(TaskCounter.MAP_INPUT_RECORDS, 6)
        .hasCounter(LineCounter.REJECTED_LINES, 2);
    Assertions.assertThat(result.files())
        .containsOnlyKeys(
            "_SUCCESS",
            "part-r-00000",
            "part-r-00001",
            "_rejected/split-00000",
            "_rejected/split-00001");
    Assertions.assertThat(result.files().get("_rejected/split-00001"))
        .endsWith("in.txt:5: not a number: \"y\"\n")
        .hasLineCount(1);
  }

  @JobTest(CLUSTER)
  void aRunningJobRefusesOtherHostsAndOutlivesTheDatanodeThatItReads(JobRunner runner)
      throws Exception {
    MiniCluster cluster = runner.cluster().orElseThrow();
    FileSystem fs = runner.fileSystem();
    Path input = new Path(runner.inputFolder(), "in.txt");
    try (OutputStream out = fs.create(input, (short) 1)) {
      out.write(numbers(1, 10_000, "\n"));
    }
    String onlyHolder = fs.getFileBlockLocations(input, 0, 1)[0].getNames()[0];
    Path gate = runner.inputFolder().suffix("-gate");
    runner.set(GATE, gate).set("dfs.client.retry.window.base", 10);
    FutureTask<JobResult> job =
        new FutureTask<>(() -> runner.run(new ParityWith(WaitsAtTheGate.class)));
    new Thread(job).start();
    Shell.await(() -> job.isDone() || fs.exists(gate));

    try {
      OtherHost.assertRefused(runner.configuration(ParityJob.class));
      // The task has the file open, and knows of no copy but the first.
      fs.setReplication(input, (short) 2);
      Shell.await(() -> fs.getFileBlockLocations(input, 0, 1)[0].getNames().length == 2);
      cluster.stopDataNode(onlyHolder);
    } finally {
      fs.mkdirs(gate.suffix("-open"));
      job.get();
      cluster.restartDataNodes();
    }
    assertThat(job.get()).hasRows("odd\t25000000", "even\t25005000");
  }

  @JobTest(CLUSTER)
  void aSpeculativeAttemptAddsNothing(JobRunner runner) throws Exception {
    runner
        .input("in.txt", "1", "x", "3", "4")
        .set(MRJobConfig.MAP_SPECULATIVE, true)
        .set(MRJobConfig.SPECULATIVE_RETRY_AFTER_NO_SPECULATE, 100);

    JobResult result =
        runner.run(new ParityWith(StallsAtFirst.class), "-n", "2", "--bad-lines", "skip");

    assertThat(result)
        .hasRows("odd\t4", "even\t4")
        .hasCounter(JobCounter.NUM_KILLED_MAPS, 1)
        .hasCounter(LineCounter.REJECTED_LINES, 1);
    Assertions.assertThat(result.files().get("_rejected/split-00000")).hasLineCount(1);
  }

  static final class LeavesATrack
      extends Mapper<LongWritable, Text, LongWritable, DecimalWritable> {
    @Override
    public void run(Context context) throws IOException, InterruptedException {
      Path track =
          FileInputFormat.getInputPaths(context)[0].suffix(
              "-attempts/" + context.getTaskAttemptID());
      track.getFileSystem(context.getConfiguration()).mkdirs(track);
      new ParityMapper().run(context);
    }
  }

  /** The first attempt at the first split writes a wrong sum, and then never ends. */
  static final class StallsAtFirst
      extends Mapper<LongWritable, Text, LongWritable, DecimalWritable> {
    @Override
    public void run(Context context) throws IOException, InterruptedException {
      boolean stalls =
          ((LineSplit) context.getInputSplit()).index() == 0
              && context.getTaskAttemptID().getId() == 0;
      if (stalls) {
        context.write(new LongWritable(1), new DecimalWritable(BigDecimal.TEN));
        while (true) {
          context.progress();
          Thread.sleep(100);
        }
      }
      new ParityMapper().run(context);
    }
  }

  /** The parity job with another mapper. */
  static final class ParityWith extends LineJob {
    private final Class<? extends Mapper<?, ?, ?, ?>> mapper;

    ParityWith(Class<? extends Mapper<?, ?, ?, ?>> mapper) {
      this.mapper = mapper;
    }

    @Override
    protected void define(Job job) {
      job.setMapperClass(mapper);
      job.setMapOutputKeyClass(LongWritable.class);
      job.setPartitionerClass(PositionPartitioner.class);
      job.setReducerClass(ParityReducer.class);
      job.setNumReduceTasks(2);
      job.setOutputValueClass(DecimalWritable.class);
    }
  }

  static final class FailsAtFirst
      extends Mapper<LongWritable, Text, LongWritable, DecimalWritable> {
    @Override
    public void run(Context context) throws IOException, InterruptedException {
      new ParityMapper().run(context);
      if (context.getTaskAttemptID().getId() == 0) {
        throw new IllegalStateException("the first attempt fails");
      }
    }
  }

  /** Has its split open when the datanode stops, and reads it afterwards. */
  static final class WaitsAtTheGate
      extends Mapper<LongWritable, Text, LongWritable, DecimalWritable> {
    @Override
    public void run(Context context) throws IOException, InterruptedException {
      Path gate = new Path(context.getConfiguration().get(GATE));
      FileSystem fs = gate.getFileSystem(context.getConfiguration());
      fs.mkdirs(gate);
      while (!fs.exists(gate.suffix("-open"))) {
        Thread.sleep(100);
      }
      new ParityMapper().run(context);
    }
  }
}
