package dev.nline.it;

import static dev.nline.it.Samples.numbers;
import static dev.nline.testkit.Engine.CLUSTER;
import static dev.nline.testkit.JobResultAssert.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nline.cli.LineJob;
import dev.nline.input.LineCounter;
import dev.nline.mapreduce.DecimalWritable;
import dev.nline.mapreduce.PositionPartitioner;
import dev.nline.parity.ParityJob;
import dev.nline.parity.ParityMapper;
import dev.nline.parity.ParityReducer;
import dev.nline.testkit.JobResult;
import dev.nline.testkit.JobRunner;
import dev.nline.testkit.JobTest;
import java.io.File;
import java.io.IOException;
import java.util.concurrent.FutureTask;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobCounter;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.assertj.core.api.Assertions;

/** Bad input, failing tasks and a failing datanode, on YARN. */
class FaultsIT {
  private static final String GATE = "test.gate";

  @JobTest(CLUSTER)
  void aBadLineReachesTheUserWithItsFileAndLine(JobRunner runner) throws Exception {
    runner.input("in.txt.gz", Samples.gzip("1\n2\n3\n4\nfive\n6\n".getBytes(UTF_8)));

    JobResult result = runner.run(new ParityJob(), "-n", "3");

    assertThat(result).failedWith("in/in.txt.gz:5: not a number: \"five\"", "--bad-lines skip");
    Assertions.assertThat(result.messages()).doesNotContain("\tat ");
    Assertions.assertThat(result.files()).isEmpty();
  }

  @JobTest(CLUSTER)
  void aBugInATaskIsShownWithWhereItsLogsWereKept(JobRunner runner) throws Exception {
    runner.input("in.txt", "1").set(MRJobConfig.MAP_MAX_ATTEMPTS, 1);

    JobResult result = runner.run(new ParityWith(FailsAtFirst.class));

    assertThat(result)
        .failedWith("IllegalStateException: the first attempt fails", "logs were kept in ");
    String logs = result.messages().replaceAll("(?s).*logs were kept in ", "").strip();
    Assertions.assertThat(new File(logs)).isDirectoryRecursivelyContaining("glob:**/syslog");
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
  void aDatanodeThatStopsDuringTheJobChangesNothing(JobRunner runner) throws Exception {
    MiniDFSCluster dfs = runner.cluster().orElseThrow().dfs();
    Path gate = runner.inputFolder().suffix("-gate");
    runner.input("in.txt", numbers(1, 100_000, "\n")).set(GATE, gate);
    FutureTask<JobResult> job =
        new FutureTask<>(() -> runner.run(new ParityWith(WaitsAtTheGate.class), "-n", "50001"));
    new Thread(job).start();

    Shell.await(() -> job.isDone() || runner.fileSystem().exists(gate));
    MiniDFSCluster.DataNodeProperties stopped = dfs.stopDataNode(0);
    try {
      runner.fileSystem().mkdirs(gate.suffix("-open"));
      assertThat(job.get()).hasRows("odd\t2500000000", "even\t2500050000");
    } finally {
      dfs.restartDataNode(stopped, true);
      dfs.waitActive();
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
