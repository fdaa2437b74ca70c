package dev.nline.internal.read;

import static java.util.Objects.requireNonNull;

import dev.nline.input.Line;
import dev.nline.internal.split.Piece;
import dev.nline.internal.split.PlannedSplit;
import dev.nline.internal.submit.UserThreads;
import java.io.Closeable;
import java.io.IOException;
import java.util.Iterator;
import java.util.Optional;
import org.apache.commons.lang3.mutable.MutableBoolean;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Reads the pieces of a split in turn, a batch of lines at a time. */
public final class SplitReader implements Closeable {
  private final PlannedSplit split;
  private final Configuration conf;
  private final Refusals refusals;
  private final Iterator<Piece> pieces;
  private final long lines;
  private final MutableBoolean offsetsRead = new MutableBoolean();
  private @Nullable PieceReader current;
  private long linesInEarlierPieces;
  private int lineInBatch;

  /** Opens no file yet. Lines that are not valid text go to {@code refusals}. */
  public SplitReader(PlannedSplit split, Configuration conf, Refusals refusals) {
    this.split = split;
    this.conf = conf;
    this.refusals = refusals;
    lines = split.lines();
    pieces = split.parts().iterator();
  }

  /** Moves to the next batch, of at least one line. Returns false at the end of the split. */
  public boolean nextBatch() throws IOException {
    UserThreads.requireNoInterrupt();
    while (current == null || !current.nextBatch()) {
      if (!pieces.hasNext()) {
        return false;
      }
      close();
      linesInEarlierPieces += current == null ? 0 : current.linesRead();
      current = new PieceReader(pieces.next(), split, conf, refusals, offsetsRead);
    }
    return true;
  }

  /**
   * Moves to the next line. Returns false at the end of the split. Do not mix it with {@link
   * #nextBatch}.
   */
  public boolean nextLine() throws IOException {
    if (current != null && ++lineInBatch < current.size()) {
      return true;
    }
    lineInBatch = 0;
    return nextBatch();
  }

  /** Returns the line that {@link #nextLine} has moved to. */
  public Line line() {
    return batch().line(lineInBatch);
  }

  boolean hasGivenOffsets() {
    return offsetsRead.isTrue();
  }

  boolean hasStarted() {
    return current != null;
  }

  /** Returns the lines of the batch. */
  public PieceReader batch() {
    return requireNonNull(current, "nextBatch() comes first");
  }

  /** Returns the line that was last asked for. */
  Optional<Line> shownLine() {
    return current == null ? Optional.empty() : current.shownLine();
  }

  /** Returns how much of the split has been read, from 0 to 1. */
  public float progress() {
    return (float) (linesInEarlierPieces + (current == null ? 0 : current.linesRead())) / lines;
  }

  @Override
  public void close() throws IOException {
    if (current != null) {
      current.close();
    }
  }
}
