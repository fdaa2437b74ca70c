package dev.nline.recipes;

import static dev.nline.testkit.JobResultAssert.assertThat;

import dev.nline.testkit.JobRunner;
import dev.nline.testkit.JobTest;

class RecipesTest {
  @JobTest
  void numberedPartsAreInInputOrderWhateverTheirSizes(JobRunner runner) throws Exception {
    runner.input("a.txt", "x", "", "the longest line comes late").input("b.txt", "y");

    assertThat(runner.run(new NumberLines(), "-n", "2"))
        .hasRows("     1\tx", "     2\t", "     3\tthe longest line comes late", "     4\ty");
  }

  @JobTest
  void aSweepGivesEachLineATask(JobRunner runner) throws Exception {
    runner.input("rates.txt", "2", "", "2.5");

    assertThat(runner.run(new Sweep())).hasLinesPerSplit(1, 1).hasRows("2\t0.5000", "2.5\t0.6000");
    assertThat(runner.run(new Sweep(), "--reducers", "1")).failedWith("no reducers");
  }

  @JobTest
  void fastqRecordsNeverStraddleSplits(JobRunner runner) throws Exception {
    runner.input("in.fq", "@a", "AC", "+", "@I", "@b", "CC", "+", "II", "");

    assertThat(runner.run(new Fastq(), "-n", "4")).hasLinesPerSplit(4, 4).hasRows("A\t1", "C\t3");
    assertThat(runner.run(new Fastq(), "-n", "6")).failedWith("multiple of 4");
    assertThat(runner.input("cut.fq", "@a", "AC").run(new Fastq()))
        .failedWith("cut.fq:2", "2 of its 4");
  }
}
