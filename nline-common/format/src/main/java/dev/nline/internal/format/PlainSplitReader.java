package dev.nline.internal.format;

import dev.nline.input.InputException;
import dev.nline.input.InputSettings;
import dev.nline.internal.files.InputFile;
import dev.nline.internal.files.ListedFile;
import dev.nline.internal.files.Scratch;
import dev.nline.internal.files.Storage;
import dev.nline.internal.plan.Planner;
import dev.nline.internal.read.ExactLineRecordReader;
import dev.nline.internal.settings.Defaults;
import dev.nline.internal.settings.Settings;
import dev.nline.internal.split.PlannedSplit;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.LineRecordReader;
import org.jspecify.annotations.Nullable;

/**
 * Reads a split that the format did not plan, such as the plain range of bytes that Hive passes. It
 * gives the lines that {@link LineRecordReader} would choose, but by the format's settings. For
 * that it plans the split's file as one piece, and reads up to the range.
 */
public final class PlainSplitReader extends ExactLineRecordReader {
  private @Nullable Closeable scratchSpace;
  private long first;
  private long last = -1;

  public PlainSplitReader() {
    super(null);
  }

  /**
   * Says false if Hadoop's reader would do: the file is plain UTF-8, and no setting changes a line.
   */
  public static boolean isNeeded(FileSplit split, Configuration conf) throws IOException {
    return Settings.ABOUT_LINES.stream().anyMatch(key -> Defaults.isChosen(conf, key))
        || Defaults.isChosen(conf, InputSettings.MAX_LINE_BYTES)
        || !Planner.isPlainText(fileOf(split, conf), conf);
  }

  @Override
  public void initialize(InputSplit genericSplit, TaskAttemptContext task) throws IOException {
    FileSplit range = (FileSplit) genericSplit;
    Configuration conf = new Configuration(task.getConfiguration());
    InputFile file = fileOf(range, conf);
    boolean isWhole = range.getStart() == 0 && range.getLength() >= file.length();
    if (!isWhole && !Planner.isPlainText(file, conf)) {
      throw InputException.in(
          file.name(),
          "must be decoded, and so can be read only whole or in the format's own splits\nIn Hive, set hive.input.format to org.apache.hadoop.hive.ql.io.HiveInputFormat");
    }
    long step = Settings.number(conf, InputSettings.LINES_PER_RECORD, 1, 1);
    conf.setLong(InputSettings.LINES_PER_SPLIT, Long.MAX_VALUE / 2 / step * step);
    Scratch scratch = Scratch.under(Scratch.localTemp(), conf);
    scratchSpace = () -> scratch.delete(conf);
    for (PlannedSplit whole :
        JobPlanning.planner(conf, scratch).plan(List.of(file), Optional.empty(), false)) {
      first = range.getStart() == 0 ? 0 : range.getStart() + whole.rules().ends().lookBehind();
      last =
          isWhole
              ? Long.MAX_VALUE
              : range.getStart() + range.getLength() + whole.rules().ends().lookBehind() - 1;
      super.initialize(whole, task);
    }
  }

  @Override
  public boolean nextKeyValue() throws IOException {
    while (last >= 0 && super.nextKeyValue()) {
      if (getCurrentKey().get() >= first) {
        return getCurrentKey().get() <= last;
      }
    }
    return false;
  }

  @Override
  public void close() throws IOException {
    try (Closeable unused = scratchSpace) {
      super.close();
    }
  }

  private static InputFile fileOf(FileSplit split, Configuration conf) throws IOException {
    return ListedFile.fileOf(
        Storage.of(split.getPath(), conf).getFileStatus(split.getPath()), conf);
  }
}
