package dev.nline.internal.format;

import dev.nline.input.BlankLines;
import dev.nline.input.InputException;
import dev.nline.input.InputSettings;
import dev.nline.internal.split.PlannedSplit;
import java.util.List;
import org.apache.hadoop.mapreduce.lib.input.LineRecordReader;

/**
 * Makes splits fit for a subclass that reads them with a reader of its own. Such a reader is nearly
 * always built on {@link LineRecordReader}, which knows only a path, a start and a length.
 */
public final class OwnReaders {
  private OwnReaders() {}

  /** Points the splits at plain text, and refuses those that no range of bytes can express. */
  public static void adapt(List<PlannedSplit> splits, Class<?> format) throws InputException {
    String remedy =
        "\nIn %s, wrap the reader of super.createRecordReader".formatted(format.getSimpleName());
    for (PlannedSplit split : splits) {
      if (split.rules().blankLines() != BlankLines.COUNT) {
        throw new InputException(
            "only the format's own reader follows "
                + (split.first().layout().isPlain() ? InputSettings.BLANK_LINES : InputSettings.CSV)
                + remedy);
      }
      if (split.offset() > 0 && split.getStart() == 0) {
        throw InputException.at(
            split.fileName(),
            split.firstLine(),
            "LineRecordReader cannot start after an empty first line, and would read that line again"
                + remedy);
      }
      split.showPlainCopy();
    }
  }
}
