package dev.nline.internal.feed;

import dev.nline.input.BadLines;
import dev.nline.input.InputException;
import dev.nline.input.InputSettings;
import dev.nline.input.Line;
import dev.nline.internal.read.LineCopy;
import dev.nline.internal.read.Refusals;
import dev.nline.internal.read.SplitReader;
import dev.nline.internal.split.PlannedSplit;
import dev.nline.internal.split.SplitRange;
import dev.nline.text.NumberStyle;
import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;
import org.apache.commons.lang3.mutable.MutableBoolean;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.MapContext;
import org.jspecify.annotations.Nullable;

/**
 * Finds the number and position of a line from its offset, by reading the split a second time.
 * Hadoop's wrappers, such as {@code MultithreadedMapper}, pass on only a line's offset and text.
 */
final class LineFinder implements Closeable {
  private final String file;
  private final boolean isCsv;
  private final NumberStyle numbers;
  private @Nullable SplitReader reader;
  private @Nullable Line line;

  LineFinder(MapContext<?, ?, ?, ?> task) throws IOException {
    Optional<PlannedSplit> split = PlannedSplit.within(task.getInputSplit());
    isCsv = split.filter(ours -> !ours.first().layout().isPlain()).isPresent();
    numbers =
        split
            .map(ours -> ours.rules().within(ours.first().layout()).numbers())
            .orElse(NumberStyle.PLAIN);
    if (split.isEmpty()) {
      file = SplitRange.fileOf(task.getInputSplit(), task.getConfiguration());
    } else if (split.get().parts().size() > 1) {
      throw new InputException(
          "a wrapped mapper cannot tell the files of a packed split apart\nSet -D "
              + InputSettings.PACK_FILES
              + "=false");
    } else {
      file = split.get().first().file().name();
      reader =
          new SplitReader(
              split.get(),
              task.getConfiguration(),
              new Refusals(BadLines.SKIP, (entry, lines) -> {}));
    }
  }

  /**
   * Returns the line at an offset. The split is read only forwards, so each call must have a larger
   * offset than the call before.
   */
  Line find(long offset, Text text) throws IOException {

    while (reader != null && (line == null || line.offset() < offset)) {
      line = reader.nextLine() ? reader.line() : null;
      if (line == null) {
        close();
      }
    }
    Line found = line != null && line.offset() == offset ? line : null;
    return new LineCopy(
        file,
        offset,
        found == null ? LineCopy.UNKNOWN : found.number(),
        found == null ? LineCopy.UNKNOWN : found.position(),
        text.copyBytes(),
        found != null && isCsv ? found.cells() : null,
        numbers,
        new MutableBoolean());
  }

  @Override
  public void close() throws IOException {
    if (reader != null) {
      reader.close();
      reader = null;
    }
  }
}
