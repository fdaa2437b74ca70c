package dev.nline.recipes;

import static dev.nline.testkit.JobResultAssert.assertThat;

import dev.nline.testkit.JobRunner;
import dev.nline.testkit.JobTest;

class TopTest {
  @JobTest
  void writesTheMostFrequentWordsAndBreaksTiesByWord(JobRunner runner) throws Exception {
    runner.input("in.txt", "to be or", "not to be to", "be is");

    assertThat(runner.run(new Top(), "-k", "3", "-n", "2", "--reducers", "2"))
        .hasLinesPerSplit(2, 1)
        .hasRows("be\t3", "to\t3", "is\t1");
  }
}
