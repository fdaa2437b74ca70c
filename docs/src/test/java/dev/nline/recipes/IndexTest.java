package dev.nline.recipes;

import static dev.nline.testkit.JobResultAssert.assertThat;

import dev.nline.testkit.JobRunner;
import dev.nline.testkit.JobTest;

class IndexTest {
  @JobTest
  void listsTheFilesOfEachWord(JobRunner runner) throws Exception {
    runner.input("a.txt", "to be", "to").input("b.txt", "be");
    String in = runner.inputFolder() + "/";

    assertThat(runner.run(new Index(), "-n", "1"))
        .hasRows("be\t" + in + "a.txt:1 " + in + "b.txt:1", "to\t" + in + "a.txt:2");
  }

  @JobTest
  void countsAWordEachTimeThatALineHasIt(JobRunner runner) throws Exception {
    runner.input("a.txt", "  la la\tla ", "");

    assertThat(runner.run(new Index())).hasRows("la\t" + runner.inputFolder() + "/a.txt:3");
  }

  @JobTest
  void listsTheFilesInOrderOfTheirNames(JobRunner runner) throws Exception {
    runner.input("p.txt", "x").input("a.txt", "x").input("z.txt", "x", "x");
    String in = runner.inputFolder() + "/";

    assertThat(runner.run(new Index(), "-n", "1"))
        .hasRows("x\t" + in + "a.txt:1 " + in + "p.txt:1 " + in + "z.txt:2");
  }
}
