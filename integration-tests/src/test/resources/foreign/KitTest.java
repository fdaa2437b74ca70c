import static dev.nline.testkit.JobResultAssert.assertThat;

import dev.nline.testkit.JobRunner;
import dev.nline.testkit.JobTest;

class KitTest {
  @JobTest
  void copies(JobRunner runner) throws Exception {
    assertThat(runner.input("in", "a").run(job -> job.setNumReduceTasks(0)))
        .hasRows(System.getProperty("row", "0\ta"));
  }
}
