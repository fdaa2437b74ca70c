package dev.nline.internal.commit;

import dev.nline.internal.files.Folders;
import dev.nline.internal.files.RunException;
import dev.nline.internal.files.Storage;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.PathOutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.PathOutputCommitterFactory;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.hadoop.util.ReflectionUtils;

/**
 * Moves each task's files to a folder beside the job's output folder, and writes a {@link Receipt}
 * for them. Both outlive a job that fails, so a later run can go on from there.
 */
public final class ReceiptCommitter extends InputOrderCommitter {
  /** The folder of committed files. It becomes OUTPUT, and is hidden until then. */
  public static final String RESULT = ".result";

  public static final String RECEIPTS = "receipts";

  /** Hadoop's plug-in point for the committer of every {@link FileOutputFormat}. */
  public static final class Factory extends PathOutputCommitterFactory {
    @Override
    public PathOutputCommitter createOutputCommitter(Path output, TaskAttemptContext task)
        throws IOException {
      return new ReceiptCommitter(output, task);
    }
  }

  /**
   * Makes this the job's committer, and says whether that worked. If the job has a committer of its
   * own, or one that only delegates to the configured one, its settings stay as they were.
   */
  public static boolean install(JobContext job) throws IOException, InterruptedException {
    String key = PathOutputCommitterFactory.COMMITTER_FACTORY_CLASS;
    String factory = job.getConfiguration().getTrimmed(key, "");
    Configuration trial = new Configuration(job.getConfiguration());
    trial.set(key, Factory.class.getName());
    OutputFormat<?, ?> format =
        ReflectionUtils.newInstance(
            trial.getClass(
                MRJobConfig.OUTPUT_FORMAT_CLASS_ATTR, TextOutputFormat.class, OutputFormat.class),
            trial);
    boolean isUsed =
        (factory.isEmpty() || factory.startsWith("org.apache.hadoop."))
            && format.getOutputCommitter(new TaskAttemptContextImpl(trial, new TaskAttemptID()))
                instanceof ReceiptCommitter;
    if (isUsed) {
      job.getConfiguration().set(key, Factory.class.getName());
    }
    return isUsed;
  }

  private ReceiptCommitter(Path output, TaskAttemptContext task) throws IOException {
    super(output, task);
  }

  /** A task that writes the result gets a receipt even if it has no file. */
  @Override
  public boolean needsTaskCommit(TaskAttemptContext task) throws IOException {
    return writesResult(task) || super.needsTaskCommit(task);
  }

  @Override
  public void commitTask(TaskAttemptContext task) throws IOException {
    FileSystem fs = Storage.of(getWorkPath(), task.getConfiguration());
    Path result = new Path(getOutputPath().getParent(), RESULT);
    Path receipts = new Path(getOutputPath().getParent(), RECEIPTS);
    SortedMap<String, Long> written = Folders.filesUnder(fs, getWorkPath());
    requireFileForRows(task, written.keySet());

    Optional<Receipt> earlier = Receipt.read(fs, receipts, label(task));
    if (earlier.isPresent()) {
      fs.delete(new Path(receipts, label(task)), false);
      for (String file : earlier.get().files().keySet()) {
        fs.delete(Storage.child(result, file), false);
      }
    }
    SortedMap<String, Long> committed = new TreeMap<>();
    for (Map.Entry<String, Long> file : written.entrySet()) {
      String name = finalName(file.getKey(), task);
      Folders.moveFile(
          fs, Storage.child(getWorkPath(), file.getKey()), Storage.child(result, name));
      committed.put(name, file.getValue());
      task.progress();
    }
    List<Long> counts =
        Receipt.COUNTERS.stream().map(counter -> task.getCounter(counter).getValue()).toList();
    new Receipt(label(task), counts, committed).write(fs, receipts);
    fs.delete(getWorkPath(), true);
  }

  /** Writing to a file that someone has deleted gives no error on a local disk. */
  private static void requireFileForRows(TaskAttemptContext task, Set<String> files)
      throws IOException {
    Configuration conf = task.getConfiguration();
    String format =
        conf.get(MRJobConfig.OUTPUT_FORMAT_CLASS_ATTR, TextOutputFormat.class.getName());
    boolean surelyWritesFiles =
        format.startsWith("org.apache.hadoop.") || format.startsWith("dev.nline.mapreduce.");
    TaskCounter rows =
        task.getNumReduceTasks() == 0
            ? TaskCounter.MAP_OUTPUT_RECORDS
            : TaskCounter.REDUCE_OUTPUT_RECORDS;
    if (surelyWritesFiles
        && writesResult(task)
        && files.stream().allMatch(file -> Storage.isHidden(file))
        && task.getCounter(rows).getValue() > 0) {
      throw new RunException("a part file was removed while its task was writing it");
    }
  }

  private static boolean writesResult(TaskAttemptContext task) {
    return task.getNumReduceTasks() == 0
        || task.getTaskAttemptID().getTaskType() == TaskType.REDUCE;
  }
}
