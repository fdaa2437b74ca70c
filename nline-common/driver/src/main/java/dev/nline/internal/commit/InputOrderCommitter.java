package dev.nline.internal.commit;

import dev.nline.internal.files.Folders;
import dev.nline.internal.files.Storage;
import dev.nline.internal.split.PlannedSplit;
import dev.nline.internal.split.SplitAware;
import java.io.IOException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskID;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.jspecify.annotations.Nullable;

/**
 * Gives the files of a map task its split's number in place of its own. Hadoop gives task 0 the
 * largest split, so its own numbers are in no useful order.
 */
public final class InputOrderCommitter extends FileOutputCommitter implements SplitAware {
  private volatile @Nullable PlannedSplit split;

  public InputOrderCommitter(Path output, TaskAttemptContext task) throws IOException {
    super(output, task);
  }

  @Override
  public void setSplit(PlannedSplit split) {
    this.split = split;
  }

  @Override
  public void commitTask(TaskAttemptContext task) throws IOException {
    FileSystem fs = Storage.of(getWorkPath(), task.getConfiguration());
    for (String file : Folders.filesUnder(fs, getWorkPath()).keySet()) {
      String name = finalName(file, task);
      if (!name.equals(file)) {
        Folders.moveFile(
            fs, Storage.child(getWorkPath(), file), Storage.child(getWorkPath(), name));
      }
    }
    super.commitTask(task);
  }

  /** Returns the task's number in the names of its files, as in {@code m-00003}. */
  private String label(TaskAttemptContext task) {
    PlannedSplit read = split;
    return read == null ? labelByHadoop(task) : "m-" + read.label();
  }

  /** Returns the name under which a file of this task is committed. */
  private String finalName(String file, TaskAttemptContext task) {
    String number = "-" + labelByHadoop(task);
    int at = file.lastIndexOf(number);
    return at < 0
        ? file
        : file.substring(0, at + 1) + label(task) + file.substring(at + number.length());
  }

  private static String labelByHadoop(TaskAttemptContext task) {
    TaskID id = task.getTaskAttemptID().getTaskID();
    return TaskID.getRepresentingCharacter(id.getTaskType())
        + "-"
        + PlannedSplit.fiveDigits(id.getId());
  }
}
