package dev.nline.it;

import static dev.nline.it.Samples.numbers;
import static dev.nline.testkit.Engine.CLUSTER;
import static dev.nline.testkit.Engine.LOCAL;
import static dev.nline.testkit.JobResultAssert.assertThat;

import dev.nline.input.ExactNLineInputFormat;
import dev.nline.input.InputSettings;
import dev.nline.parity.ParityJob;
import dev.nline.testkit.JobResult;
import dev.nline.testkit.JobRunner;
import dev.nline.testkit.JobTest;
import java.io.IOException;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobClient;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.input.NLineInputFormat;
import org.apache.hadoop.util.Tool;
import org.assertj.core.api.Assertions;

/** The format on YARN beside Hadoop's own, with packed files, and through the old API. */
class FormatsIT {
  @JobTest({LOCAL, CLUSTER})
  void anOrdinaryMapperGetsWhatHadoopsOwnFormatGivesIt(JobRunner runner) throws Exception {
    runner.input("in.txt", numbers(1, 30_000, "\n"));
    // The kit's side also plans on the cluster, from within Hadoop's own submission.
    runner
        .set(InputSettings.CLUSTER_PLANNING_BYTES, 100_000)
        .set(NLineInputFormat.LINES_PER_MAP, 15_001);

    JobResult stock = runner.run(job -> mapOnly(job, NLineInputFormat.class));
    JobResult kit =
        runner
            .set("mapreduce.output.basename", "lines")
            .run(
                job -> {
                  job.setJarByClass(ParityJob.class);
                  mapOnly(job, ExactNLineInputFormat.class);
                });

    assertThat(stock).hasLinesPerSplit(15_001, 14_999);
    assertThat(kit).hasCounter(TaskCounter.MAP_INPUT_RECORDS, 30_000);
    Assertions.assertThat(kit.splits()).isEqualTo(stock.splits());
  }

  @JobTest({LOCAL, CLUSTER})
  void smallFilesShareATaskAndKeepTheirOwnPositions(JobRunner runner) throws Exception {
    runner
        .input("a.txt", "1", "2", "3")
        .input("b.gz", Samples.gzip(numbers(10, 11, "\n")))
        .input("c.txt")
        .input("d.txt", "100");

    assertThat(runner.run(new ParityJob()))
        .hasSplitCount(1)
        .hasLines(0, "1", "2", "3", "10", "11", "100")
        .hasOffsets(0, 0, 2, 4, 0, 3, 0)
        .hasRows("odd\t114", "even\t13");
  }

  @JobTest({LOCAL, CLUSTER})
  void theOldApiReadsCompressedInputThroughJobClient(JobRunner runner) throws Exception {
    runner
        .input("in.gz", Samples.gzip(numbers(8, 10, "\n")))
        .set(NLineInputFormat.LINES_PER_MAP, 2);

    assertThat(runner.run(new OldApiTool()))
        .hasRows("0\t8", "2\t9", "4\t10")
        .hasCounter(TaskCounter.SHUFFLED_MAPS, 2);
  }

  static final class OldApiTool extends Configured implements Tool {
    @Override
    public int run(String[] args) throws IOException {
      JobConf job = new JobConf(getConf());
      job.setInputFormat(dev.nline.mapred.ExactNLineInputFormat.class);
      org.apache.hadoop.mapred.FileInputFormat.setInputPaths(job, new Path(args[0]));
      org.apache.hadoop.mapred.FileOutputFormat.setOutputPath(job, new Path(args[1]));
      return JobClient.runJob(job).isSuccessful() ? 0 : 1;
    }
  }

  private static void mapOnly(Job job, Class<? extends NLineInputFormat> format) {
    job.setInputFormatClass(format);
    job.setNumReduceTasks(0);
  }
}
