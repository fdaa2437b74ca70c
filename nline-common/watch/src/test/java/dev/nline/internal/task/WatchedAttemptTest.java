package dev.nline.internal.task;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WatchedAttemptTest {
  @ParameterizedTest
  @CsvSource({"1, 0, 0", "1, 1, 1", "1, 4, 8", "1, 7, 60", "1, 5000, 60", "300, 3, 300"})
  void thePauseDoublesUpToAMinuteOrTheFirstPause(double first, int failedTries, double seconds) {
    assertThat(WatchedAttempt.pauseSeconds(first, failedTries)).isEqualTo(seconds);
  }

  @Test
  void theAttemptsOfASecondMasterAreNoThousandTries(@TempDir File notes) throws IOException {
    Configuration conf = new Configuration();
    conf.set(MRConfig.FRAMEWORK_NAME, "yarn");
    conf.set(WatchSettings.NOTES_DIR, notes.toURI().toString());

    assertThat(
            WatchedAttempt.tries(
                new TaskAttemptContextImpl(conf, new TaskAttemptID("1", 1, TaskType.MAP, 0, 1001))))
        .isEqualTo(2);
  }

  @Test
  void aFullHeapIsNotHiddenByWhatFailsInExplainingIt() {
    WatchedAttempt attempt =
        new WatchedAttempt(
            new TaskAttemptContextImpl(new Configuration(false), new TaskAttemptID()), null);
    OutOfMemoryError full = new OutOfMemoryError();

    assertThatThrownBy(
            () ->
                attempt.explainFailures(
                    () -> {
                      throw full;
                    },
                    failure -> {
                      throw new NoClassDefFoundError("its start has met the full heap");
                    }))
        .isSameAs(full);
  }
}
