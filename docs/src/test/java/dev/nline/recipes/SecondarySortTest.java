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

  @JobTest
  void keepsNamesApartInOneReducer(JobRunner runner) throws Exception {
    runner.input("in.csv", "name,score", "b,2", "a,3", "ab,1", "b,1", "a,0.5");

    assertThat(runner.run(new SecondarySort(), "--reducers", "1"))
        .hasRows("a\t1\t0.5", "a\t2\t3", "ab\t1\t1", "b\t1\t1", "b\t2\t2");
  }

  @JobTest
  void keepsANameTogetherWithManyReducers(JobRunner runner) throws Exception {
    runner.input("in.csv", "name,score", "a,6", "a,5", "a,4", "a,3", "a,2", "a,1");

    assertThat(runner.run(new SecondarySort(), "-n", "1", "--reducers", "5"))
        .hasRows("a\t1\t1", "a\t2\t2", "a\t3\t3", "a\t4\t4", "a\t5\t5", "a\t6\t6");
  }
}
