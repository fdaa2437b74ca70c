package dev.nline.classic;

import static dev.nline.testkit.TaskResultAssert.assertThat;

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
}
