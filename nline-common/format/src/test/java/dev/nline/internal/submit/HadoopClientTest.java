package dev.nline.internal.submit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.security.PrivilegedExceptionAction;
import java.util.concurrent.ExecutorService;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.JobPriority;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.security.UserGroupInformation;
import org.junit.jupiter.api.Test;

class HadoopClientTest {
  @Test
  @SuppressWarnings("deprecation") // the only constructor for a subclass
  void aFailedPollDoesNotKillTheJob() throws Exception {
    Job job =
        new Job(new Configuration(false)) {
          private int polls;

          @Override
          public void submit() {}

          @Override
          public Counters getCounters() {
            return new Counters();
          }

          @Override
          public JobStatus getStatus() throws IOException {
            if (polls++ < 3) {
              throw new IOException("connection reset");
            }
            return new JobStatus(
                new JobID(),
                1,
                1,
                1,
                1,
                JobStatus.State.SUCCEEDED,
                JobPriority.NORMAL,
                "",
                "",
                "",
                "");
          }
        };

    assertThat(HadoopClient.run(job, HadoopClient.Listener.NONE).succeeded()).isTrue();
  }

  @Test
  void threadsActAsTheUserWhoMadeThem() throws Exception {
    PrivilegedExceptionAction<ExecutorService> makePool = () -> UserThreads.pool(1, "test");
    ExecutorService pool = UserGroupInformation.createRemoteUser("proxy").doAs(makePool);

    assertThat(pool.submit(() -> UserGroupInformation.getCurrentUser().getUserName()).get())
        .isEqualTo("proxy");
    UserThreads.stop(pool);
  }
}
