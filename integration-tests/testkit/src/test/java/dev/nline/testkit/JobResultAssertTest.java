package dev.nline.testkit;

import static dev.nline.testkit.JobResultAssert.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.input.NLineInputFormat;
import org.apache.hadoop.mapreduce.lib.map.TokenCounterMapper;
import org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer;

/** The test kit on a job that is all Hadoop's own, and what its failures say. */
class JobResultAssertTest {
  private static void stockWordCount(Job job) {
    job.setInputFormatClass(NLineInputFormat.class);
    NLineInputFormat.setNumLinesPerSplit(job, 2);
    job.setMapperClass(TokenCounterMapper.class);
    job.setReducerClass(IntSumReducer.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(IntWritable.class);
  }

  @JobTest
  void seesWhatEachTaskReceivedInInputOrder(JobRunner runner) throws Exception {
    runner.input("in.txt", "a", "b", "a a a a a a");

    assertThat(runner.run(JobResultAssertTest::stockWordCount))
        .hasSplitCount(2)
        .hasLinesPerSplit(2, 1)
        .hasLines(0, "a", "b")
        .hasOffsets(1, 4)
        .hasReducerRows(0, "a\t7", "b\t1")
        .hasCounter(TaskCounter.MAP_INPUT_RECORDS, 3);
  }

  @JobTest(Engine.LOCAL)
  void eachAssertionCanFailAndShowsExpectedBesideActual(JobRunner runner) throws Exception {
    JobResultAssert result =
        assertThat(runner.input("in.txt", "a", "b").run(JobResultAssertTest::stockWordCount));

    assertThatThrownBy(() -> result.hasSplitCount(7))
        .hasMessageContainingAll("expected: 7", "but was: 1");
    assertThatThrownBy(() -> result.hasLinesPerSplit(1, 1))
        .hasMessageContainingAll("[1, 1]", "[2]");
    assertThatThrownBy(() -> result.hasLines(0, "x")).hasMessageContainingAll("\"x\"", "\"a\"");
    assertThatThrownBy(() -> result.hasOffsets(0, 0, 3)).hasMessageContainingAll("3L", "2L");
    assertThatThrownBy(() -> result.hasOffsets(5)).hasMessageContaining("there were 1 splits");
    assertThatThrownBy(() -> result.hasReducerRows(0, "x")).hasMessageContaining("b\t1");
    assertThatThrownBy(() -> result.hasReducerRows(1)).hasMessageContaining("part-r-00001");
    assertThatThrownBy(() -> result.hasRows("x")).hasMessageContaining("a\t1");
    assertThatThrownBy(() -> result.hasCounter(TaskCounter.MAP_INPUT_RECORDS, 9))
        .hasMessageContaining("9L");
    assertThatThrownBy(() -> result.failedWith("x"))
        .hasMessageContaining("Expected the job to fail");
  }

  @JobTest(Engine.LOCAL)
  void aFailedJobShowsItsTasksError(JobRunner runner) throws Exception {
    JobResult result = runner.input("in.txt", "a").run(job -> job.setMapOutputKeyClass(Text.class));

    assertThatThrownBy(() -> assertThat(result).hasSplitCount(1))
        .hasMessageContaining("Type mismatch in key");
  }
}
