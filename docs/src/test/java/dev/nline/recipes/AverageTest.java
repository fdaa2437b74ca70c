package dev.nline.recipes;

import static dev.nline.testkit.JobResultAssert.assertThat;

import dev.nline.testkit.Engine;
import dev.nline.testkit.JobRunner;
import dev.nline.testkit.JobTest;

class AverageTest {
  @JobTest
  void takesTheMeanAcrossSplitsOfUnequalSize(JobRunner runner) throws Exception {
    runner.input("in.csv", "course,score", "art,1", "art,2", "\"zoo, wild\",0.5", "art,6");

    assertThat(runner.run(new Average(), "-n", "3"))
        .hasLinesPerSplit(3, 1)
        .hasReducerRows(0, "art\t3")
        .hasReducerRows(1, "zoo, wild\t0.5");
  }

  @JobTest(Engine.LOCAL)
  void takesRowsAsPeopleTypeThem(JobRunner runner) throws Exception {
    runner.input("in.csv", "course,score", " caf\u00e9 , 1", ",", "", "cafe\u0301,2");

    assertThat(runner.run(new Average())).hasRows("caf\u00e9\t1.5");
  }

  @JobTest(Engine.LOCAL)
  void readsCsvAsASpreadsheetSavesIt(JobRunner runner) throws Exception {
    runner.input("in.csv", "course;year;score", "\"fine", "art\";1;1.234,5", "fine art;2;0,5");

    assertThat(runner.run(new Average(), "--column", "score")).failedWith("in.csv:2", "--decimal");
    assertThat(runner.run(new Average(), "--column", "score", "--decimal", "comma"))
        .hasRows("fine art\t617.5");
  }

  @JobTest(Engine.LOCAL)
  void refusesAThousandsCommaWithNoQuotes(JobRunner runner) throws Exception {
    assertThat(runner.input("in.csv", "shop,amount", "north,1,250").run(new Average()))
        .failedWith("in.csv:2: 3 cells");
  }
}
