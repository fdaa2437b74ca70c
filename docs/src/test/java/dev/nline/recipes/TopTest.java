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

  @JobTest
  void comparesCountsAsNumbers(JobRunner runner) throws Exception {
    runner.input("in.txt", "nine ".repeat(9), "ten ".repeat(10), "many ".repeat(200), "one");

    assertThat(runner.run(new Top(), "-k", "3")).hasRows("many\t200", "ten\t10", "nine\t9");
  }

  @JobTest
  void writesKWordsOfManyWithOneCount(JobRunner runner) throws Exception {
    runner.input("in.txt", "e d", "c b", "a f");

    assertThat(runner.run(new Top(), "-k", "2", "-n", "1", "--reducers", "3"))
        .hasRows("a\t1", "b\t1");
  }

  @JobTest
  void writesAllWordsIfThereAreFewerThanK(JobRunner runner) throws Exception {
    runner.input("in.txt", "b a b");

    assertThat(runner.run(new Top(), "-k", "5")).hasRows("b\t2", "a\t1");
  }
}
