package dev.nline.internal.task;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NotesTest {
  @Test
  void theNoteOfATaskThatTheJobMayLoseDoesNotHideTheRealCause(@TempDir File folder)
      throws IOException {
    Configuration conf = new Configuration();
    conf.set(Watchers.NOTES_DIR, folder.toURI().toString());
    conf.set(MRConfig.FRAMEWORK_NAME, "yarn");
    conf.setInt(MRJobConfig.MAP_FAILURES_MAX_PERCENT, 10);
    Notes notes = new Notes(conf);
    notes.write(
        Notes.Kind.FAILED,
        new TaskNote(
            "task_1_0001_m_000000",
            true,
            0,
            "",
            "",
            new TaskNote.Timing("", 0, 0),
            false,
            List.of(),
            List.of(),
            new TaskNote.Failure("lost", "", false, 1)));

    assertThat(notes.whyFailed("Task failed task_1_0001_r_000000: killed").message())
        .endsWith("killed");
    assertThat(notes.whyFailed("Task failed task_1_0001_m_000000").message()).isEqualTo("lost");
  }
}
