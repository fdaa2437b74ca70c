package dev.nline.recipes;

import static dev.nline.testkit.JobResultAssert.assertThat;

import dev.nline.testkit.JobRunner;
import dev.nline.testkit.JobTest;

class SecondarySortTest {
  @JobTest
  void ranksTheNumbersOfEachName(JobRunner runner) throws Exception {
    runner.input("in.csv", "name,score", "a,10", "b,7", "a,9", "a,-1.5", "b,7");

    assertThat(runner.run(new SecondarySort(), "-n", "2"))
        .hasReducerRows(0, "a\t1\t-1.5", "a\t2\t9", "a\t3\t10")
        .hasReducerRows(1, "b\t1\t7", "b\t2\t7");
  }
}
