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
}
