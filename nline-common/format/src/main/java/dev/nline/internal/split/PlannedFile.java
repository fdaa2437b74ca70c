package dev.nline.internal.split;

import dev.nline.internal.files.BlockMap;
import dev.nline.internal.files.InputFile;

/**
 * A file whose lines have been counted.
 *
 * @param file the user's file
 * @param textBytes the size of its plain text
 * @param lines how many lines mappers get
 * @param blocks where its plain text lies
 */
public record PlannedFile(InputFile file, long textBytes, long lines, BlockMap blocks) {
  /** Returns how many splits it has with this N. */
  public long splits(long linesPerSplit) {
    return lines == 0 ? 0 : (lines - 1) / linesPerSplit + 1;
  }
}
