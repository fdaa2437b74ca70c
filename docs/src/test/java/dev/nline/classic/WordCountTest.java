package dev.nline.classic;

import static dev.nline.testkit.TaskResultAssert.assertThat;

import dev.nline.testkit.JobResultAssert;
import dev.nline.testkit.JobRunner;
import dev.nline.testkit.JobTest;
import dev.nline.testkit.TaskTester;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.junit.jupiter.api.Test;

class WordCountTest {
  @Test
  void theMapperSplitsAtTabsAndTheReducerAddsUp() throws Exception {
    assertThat(new TaskTester().lines("new york\t\tparis").run(new TabMapper()))
        .hasPairs("new york\t1", "paris\t1");
    assertThat(
            new TaskTester()
                .pairs(new Text("a"), new IntWritable(1), new IntWritable(2))
                .run(new SumReducer()))
        .hasPairs("a\t3");
  }

  @JobTest
  void theDriverGivesEachMapperFourLines(JobRunner runner) throws Exception {
    runner.input("in.tsv", "a\tb", "a", "a", "a", "b");

    JobResultAssert.assertThat(runner.runMain(WordCountDriver.class))
        .hasLinesPerSplit(4, 1)
        .hasRows("a\t4", "b\t2");
  }
}
