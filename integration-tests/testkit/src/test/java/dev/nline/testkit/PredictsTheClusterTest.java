package dev.nline.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nline.cli.LineJob;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;

/** A test must not pass by a habit that the cluster does not have. */
class PredictsTheClusterTest {
  static final class OneKey extends Mapper<LongWritable, Text, NullWritable, Text> {
    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      context.write(NullWritable.get(), line);
      context
          .getCounter("thread", Thread.currentThread().getName().replaceAll(" .*", ""))
          .increment(1);
    }
  }

  private static void oneKey(Job job) {
    job.setMapperClass(OneKey.class);
    job.setOutputKeyClass(NullWritable.class);
  }

  @JobTest(Engine.LOCAL)
  void aPlainJobRunsOnHadoopsOwnRunner(JobRunner runner) throws Exception {
    JobResult result = runner.input("in", "a", "b", "c").run(PredictsTheClusterTest::oneKey);

    assertThat(result.counters().findCounter("thread", "LocalJobRunner").getValue()).isEqualTo(3);
    assertThat(result.rows())
        .containsExactlyInAnyOrder("a", "b", "c")
        .isNotEqualTo(List.of("a", "b", "c"));
  }

  @JobTest(Engine.LOCAL)
  void aLineJobGetsItsValuesOutOfOrderAndLeavesTheCachedFileSystemAlone(JobRunner runner)
      throws Exception {
    JobResult result =
        runner
            .input("in", "a", "b", "c")
            .run(
                new LineJob() {
                  @Override
                  protected void define(Job job) {
                    oneKey(job);
                  }
                },
                "-n",
                "2");

    assertThat(result.rows()).containsExactly("c", "b", "a");
    assertThat(FileSystem.getLocal(new Configuration())).isExactlyInstanceOf(LocalFileSystem.class);
  }
}
