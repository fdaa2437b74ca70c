package dev.nline.recipes;

import static dev.nline.testkit.TaskResultAssert.assertThat;

import dev.nline.testkit.TaskResult;
import dev.nline.testkit.TaskTester;
import org.junit.jupiter.api.Test;

class InMapperTest {
  @Test
  void theMapperWritesEachWordOnceAndCountsBlankLines() throws Exception {
    TaskResult result = new TaskTester().lines("to be", "", "to").run(new InMapper.TotalsMapper());

    assertThat(result).hasPairsInAnyOrder("to\t2", "be\t1").hasCounter(InMapper.Lines.BLANK, 1);
  }
}
