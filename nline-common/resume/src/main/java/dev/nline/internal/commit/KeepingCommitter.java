package dev.nline.internal.commit;

import static java.util.Objects.requireNonNull;

import dev.nline.internal.disk.Folders;
import dev.nline.internal.files.RunException;
import dev.nline.internal.files.Storage;
import dev.nline.internal.output.Staging;
import dev.nline.internal.split.PlannedSplit;
import dev.nline.internal.task.TaskCounts;
import dev.nline.internal.task.TaskListener;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Base64;
import java.util.BitSet;
import java.util.Set;
import java.util.SortedMap;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.PathOutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.PathOutputCommitterFactory;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.hadoop.util.ReflectionUtils;
import org.apache.hadoop.util.ShutdownHookManager;
import org.jspecify.annotations.Nullable;

/**
 * Moves each map task's files to a folder beside the job's output folder, and writes a {@link
 * Manifest} for them. Both outlive a job that fails, so a later run can go on from there.
 */
public final class KeepingCommitter extends FileOutputCommitter implements TaskListener {
  /** The folder of manifests. Stored work fixes its name. */
  public static final String MANIFESTS = "receipts";

  /** The splits whose tasks do nothing, as a set of bits in Base64. */
  private static final String SKIPPED = "nline.keep.skipped.splits";

  /** Hadoop's plug-in point for the committer of every {@link FileOutputFormat}. */
  public static final class Factory extends PathOutputCommitterFactory {
    @Override
    public PathOutputCommitter createOutputCommitter(Path output, TaskAttemptContext task)
        throws IOException {
      return new KeepingCommitter(output, task);
    }
  }

  private @Nullable PlannedSplit split;
  private boolean isSkipped;
  private boolean readOffsets = true;
  private long startNanos;
  private int tries;

  private KeepingCommitter(Path output, TaskAttemptContext task) throws IOException {
    super(output, task);
  }

  /**
   * Makes this the job's committer, and says whether that worked. If the job has a committer of its
   * own, or one that only delegates to the configured one, its settings stay as they were.
   */
  public static boolean install(Configuration conf) throws IOException, InterruptedException {
    String key = PathOutputCommitterFactory.COMMITTER_FACTORY_CLASS;
    String factory = conf.getTrimmed(key, "");
    Configuration trial = new Configuration(conf);
    trial.set(key, Factory.class.getName());
    OutputFormat<?, ?> format =
        ReflectionUtils.newInstance(
            trial.getClass(
                MRJobConfig.OUTPUT_FORMAT_CLASS_ATTR, TextOutputFormat.class, OutputFormat.class),
            trial);
    boolean isUsed =
        (factory.isEmpty() || factory.startsWith("org.apache.hadoop."))
            && format.getOutputCommitter(new TaskAttemptContextImpl(trial, new TaskAttemptID()))
                instanceof KeepingCommitter;
    if (isUsed) {
      conf.set(key, Factory.class.getName());
    }
    return isUsed;
  }

  /** Tells a job's tasks which splits an earlier run has finished. */
  public static void skip(Configuration conf, Set<Integer> splits) {
    BitSet bits = new BitSet();
    splits.forEach(bits::set);
    conf.set(SKIPPED, Base64.getEncoder().encodeToString(bits.toByteArray()));
  }

  @Override
  public boolean taskStarts(TaskAttemptContext task, PlannedSplit split, int tries) {
    this.split = split;
    this.tries = tries;
    startNanos = System.nanoTime();
    isSkipped =
        BitSet.valueOf(Base64.getDecoder().decode(task.getConfiguration().get(SKIPPED, "")))
            .get(split.index());
    return !isSkipped;
  }

  @Override
  public void mapperEnded(boolean wasGivenOffsets) {
    readOffsets = wasGivenOffsets;
  }

  /** A task gets a manifest even if it has no file. */
  @Override
  public boolean needsTaskCommit(TaskAttemptContext task) {
    return !isSkipped;
  }

  @Override
  public void commitTask(TaskAttemptContext task) throws IOException {
    // A mapper that was told to stop may have returned as if it were done.
    if (ShutdownHookManager.get().isShutdownInProgress()) {
      throw new InterruptedIOException("interrupted");
    }
    PlannedSplit read = requireNonNull(split);
    FileSystem fs = Storage.of(getWorkPath(), task.getConfiguration());
    Path result = new Path(getOutputPath().getParent(), Staging.RESULT);
    SortedMap<String, Long> files = Folders.filesUnder(fs, getWorkPath());
    requireFileForRows(task, files.keySet());
    for (String file : files.keySet()) {
      Folders.moveFile(fs, Storage.child(getWorkPath(), file), Storage.child(result, file));
      task.progress();
    }

    long millis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos);
    new Manifest(TaskCounts.of(task), files, tries, millis, readOffsets)
        .write(fs, new Path(result.getParent(), MANIFESTS), read.index());
    // It is empty, unless the task made subfolders. A recursive delete would take several calls.
    if (!Storage.isLocal(result) || !Storage.asFile(getWorkPath()).delete()) {
      fs.delete(getWorkPath(), true);
    }
  }

  /** Writing to a file that someone has deleted gives no error on a local disk. */
  private static void requireFileForRows(TaskAttemptContext task, Set<String> files)
      throws IOException {
    String format =
        task.getConfiguration()
            .get(MRJobConfig.OUTPUT_FORMAT_CLASS_ATTR, TextOutputFormat.class.getName());
    if (format.startsWith("org.apache.hadoop.")
        && files.stream().allMatch(Storage::isHidden)
        && task.getCounter(TaskCounter.MAP_OUTPUT_RECORDS).getValue() > 0) {
      throw new RunException("a part file was removed while its task was writing it");
    }
  }
}
