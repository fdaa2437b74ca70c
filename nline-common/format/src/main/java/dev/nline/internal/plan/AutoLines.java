package dev.nline.internal.plan;

import dev.nline.internal.split.PlannedFile;
import dev.nline.text.Printable;
import java.util.List;

/**
 * The N that {@code auto} chooses.
 *
 * @param bytesPerSplit the size that it aims at, which packed splits are filled to
 * @param reason why, for the summary
 */
record AutoLines(long linesPerSplit, long bytesPerSplit, String reason) {
  /** With less than this to do, a second task costs more than it saves. */
  private static final long MIN_BYTES_PER_CORE = 4 << 20;

  /** Chooses for {@code cores} local threads or, where that is 0, for a cluster. */
  static AutoLines choose(List<PlannedFile> files, long blockSize, int cores) {
    long lines = files.stream().mapToLong(PlannedFile::lines).sum();
    long bytes = files.stream().mapToLong(PlannedFile::textBytes).sum();
    long blocks = divideUp(bytes, blockSize);
    long busyCores = Math.min(cores, bytes / MIN_BYTES_PER_CORE);
    if (Math.max(blocks, busyCores) <= 1) {
      long longest = files.stream().mapToLong(PlannedFile::lines).max().orElse(1);
      return new AutoLines(Math.max(1, longest), Long.MAX_VALUE, "small input, so no file is cut");
    }
    if (busyCores <= 1) {
      // Each task's share is one block, not an even share, so splits stay close to block edges.
      long perBlock = (long) Math.ceil((double) lines / bytes * blockSize);
      return new AutoLines(
          Math.max(1, perBlock),
          blockSize,
          "about one " + Printable.size(blockSize) + " block per split");
    }
    // Whole rounds, so that no core idles while the last split is read.
    long rounds = Math.round((double) bytes / blockSize / busyCores);
    long splits = Math.max(1, rounds) * busyCores;
    return new AutoLines(
        Math.max(1, divideUp(lines, splits)),
        divideUp(bytes, splits),
        "even shares for " + busyCores + " cores");
  }

  static long divideUp(long dividend, long divisor) {
    return -Math.floorDiv(-dividend, divisor);
  }
}
