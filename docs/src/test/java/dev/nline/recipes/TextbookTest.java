package dev.nline.recipes;

import static dev.nline.testkit.JobResultAssert.assertThat;
import static dev.nline.testkit.TaskResultAssert.assertThat;

import dev.nline.testkit.JobRunner;
import dev.nline.testkit.JobTest;
import dev.nline.testkit.TaskResult;
import dev.nline.testkit.TaskTester;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.junit.jupiter.api.Test;

class TextbookTest {
  @Test
  void theMapperWritesAOneForEachWord() throws Exception {
    TaskResult result = new TaskTester().lines("to be to").run(new Textbook.WordMapper());

    assertThat(result).hasPairs("to\t1", "be\t1", "to\t1");
  }

  @Test
  void theReducerAddsUp() throws Exception {
    TaskTester tester =
        new TaskTester().pairs(new Text("to"), new LongWritable(2), new LongWritable(1));

    assertThat(tester.run(new Textbook.SumReducer())).hasPairs("to\t3");
  }

  @JobTest
  void countsTheSameWithAndWithoutItsCombiner(JobRunner runner) throws Exception {
    runner.input("in.txt", "to be to", "be");

    assertThat(runner.run(new Textbook(), "-n", "1"))
        .hasRows("be\t2", "to\t2")
        .hasCounter(TaskCounter.REDUCE_INPUT_RECORDS, 3);
    assertThat(runner.run(new Textbook(), "-n", "1", "--no-combiner"))
        .hasRows("be\t2", "to\t2")
        .hasCounter(TaskCounter.REDUCE_INPUT_RECORDS, 4);
  }
}
