package dev.nline.internal.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nline.input.BlankLines;
import dev.nline.input.Cells;
import dev.nline.input.InputException;
import dev.nline.input.InputSettings;
import dev.nline.input.Line;
import dev.nline.internal.files.RunException;
import dev.nline.internal.scan.LineScanner;
import dev.nline.internal.scan.LineTooLongException;
import dev.nline.internal.scan.Utf8;
import dev.nline.internal.settings.Settings;
import dev.nline.internal.split.LineRules;
import dev.nline.internal.split.Piece;
import dev.nline.internal.split.PlannedSplit;
import dev.nline.text.NumberStyle;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.mutable.MutableBoolean;
import org.apache.hadoop.conf.Configuration;

/**
 * Reads the lines of one piece in batches, and checks them: the file is the one that was planned,
 * it has the lines that were planned, and each is valid text.
 */
public final class PieceReader implements Closeable {
  private static final long NONE = -1;

  private final Piece piece;
  private final LineRules rules;
  private final boolean takesAnyBytes;
  private final Configuration conf;
  private final Refusals refusals;
  private final MutableBoolean offsetsRead;
  private final InputStream in;
  private final LineScanner scanned;
  private final LineParser parser;

  /**
   * The indexes of the scanned lines that are in the batch. Skipped blank lines are left out, and
   * the positions of the others follow each other with no gap.
   */
  private int[] picked = new int[0];

  private int size;
  private long batchPosition;
  private long shownPosition = NONE;
  private int unexamined;
  private boolean allValid;
  private boolean watchBlanks;
  private boolean lookedForNul;
  private boolean mayHaveNul;
  private long positionsLeft;

  PieceReader(
      Piece piece,
      PlannedSplit split,
      Configuration conf,
      Refusals refusals,
      MutableBoolean offsetsRead)
      throws IOException {
    piece.file().requireUnchanged(conf);
    this.piece = piece;
    rules = split.rules().within(piece.layout());
    takesAnyBytes = Settings.readsBytes(conf);
    this.offsetsRead = offsetsRead;
    this.conf = conf;
    this.refusals = refusals;
    positionsLeft = piece.lines();
    in = piece.text().openCounted(conf, piece.start().offset(), piece.end());
    try {
      scanned = rules.withBufferFor(piece.bytes()).reading(in, piece.start().offset());
      parser =
          piece.layout() instanceof LineParser.Source source
              ? source.newParser(scanned, piece, rules.numbers(), conf)
              : new WholeLines(scanned);
    } catch (IOException | RuntimeException e) {
      in.close();
      throw e;
    }
  }

  /** Returns the number of lines in the batch. */
  public int size() {
    return size;
  }

  /** Returns a line of the batch. The line can be used only until another line is asked for. */
  public Line line(int index) {
    shownPosition = batchPosition + index;
    int line = picked[index];
    return new View(line, shownPosition, parser.bytes(line), parser.start(line), parser.end(line));
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  /** Moves to the next batch, of at least one line. Returns false at the end of the piece. */
  boolean nextBatch() throws IOException {
    size = 0;
    while (size == 0) {
      shownPosition = NONE;
      if (unexamined == scanned.size() && !scan()) {
        requireAsPlanned();
        return false;
      }
      batchPosition = piece.firstPosition() + linesRead();
      pick();
      if (size == 0 && unexamined < scanned.size()) {
        handleFault();
      }
    }
    return true;
  }

  /** Returns the line of this batch that was last asked for. */
  Optional<Line> shownLine() {
    return shownPosition == NONE || size == 0
        ? Optional.empty()
        : Optional.of(line((int) (shownPosition - batchPosition)));
  }

  long linesRead() {
    return piece.lines() - positionsLeft;
  }

  private boolean scan() throws IOException {
    unexamined = 0;
    try {
      if (!scanned.next()) {
        return false;
      }
    } catch (LineTooLongException e) {
      // Planning found no line that is too long, so the file must have changed since then.
      throw piece.file().changed();
    } catch (OutOfMemoryError e) {
      long line = piece.firstLine() + scanned.linesBefore(0);
      throw RunException.about(piece.file().name() + ":" + line, RunException.OUT_OF_MEMORY);
    }
    allValid = takesAnyBytes || Utf8.isValid(scanned.bytes(), 0, scanned.start(scanned.size()));
    watchBlanks = rules.blankLines() != BlankLines.COUNT && scanned.mayHaveBlank();
    lookedForNul = false;
    if (picked.length < scanned.size()) {
      picked = new int[2 * scanned.size()];
    }
    return true;
  }

  /**
   * Chooses the lines of the next batch. It stops before the first line that has a fault, so that
   * the mapper sees the earlier lines first, and errors are reported in the order of the file.
   */
  private void pick() {
    int count = 0;
    int next = unexamined;
    int scannedLines = scanned.size();
    if (allValid && !watchBlanks && scannedLines - next <= positionsLeft) {
      for (int stop = parser.parse(next, scannedLines); next < stop; ) {
        picked[count++] = next++;
      }
    }
    for (; next < scannedLines; next++) {
      boolean isPastLast = count == positionsLeft;
      if ((watchBlanks || (isPastLast && rules.dropsBlankEnd())) && scanned.isBlank(next)) {
        // Planning left the blank lines at a file's end out of the count.
        if (rules.blankLines() == BlankLines.REFUSE && !isPastLast) {
          break;
        }
      } else if (isPastLast
          || !(allValid || isValid(next))
          || parser.parse(next, next + 1) == next) {
        break;
      } else {
        picked[count++] = next;
      }
    }
    size = count;
    unexamined = next;
    positionsLeft -= count;
  }

  private boolean isValid(int index) {
    return takesAnyBytes || Utf8.isValid(scanned.bytes(), scanned.start(index), scanned.end(index));
  }

  private void handleFault() throws IOException {
    if (positionsLeft == 0) {
      throw piece.file().changed();
    }
    shownPosition = batchPosition;
    int line = unexamined++;
    Line faulty =
        new View(line, batchPosition, scanned.bytes(), scanned.start(line), scanned.end(line));
    if (faulty.isBlank()) {
      throw InputException.at(
          faulty.file(),
          faulty.number(),
          "a blank line, which may or may not be meant to take a position\nSay which, with -D %1$s=count or -D %1$s=skip"
              .formatted(InputSettings.BLANK_LINES));
    }
    positionsLeft--;
    if (isValid(line)) {
      LineParser.Fault fault =
          parser.faultOf(line, faulty, piece.start().kept() + linesRead() == 1);
      refusals.refuse(List.of(faulty), fault.reason(), fault.remedy());
      return;
    }
    String encoding = piece.encoding();
    String remedy =
        encoding.equals(UTF_8.name())
            ? Settings.ADVICE_ON_ENCODING
            : "If the file is in %s, fix the line or add -D %s=skip; if not, name its real encoding"
                .formatted(encoding, InputSettings.BAD_LINES);
    refusals.refuse(List.of(faulty), "not valid " + encoding, remedy);
  }

  private void requireAsPlanned() throws IOException {
    if (positionsLeft != 0 || scanned.offset(0) != piece.end()) {
      throw piece.file().changed();
    }
    piece.file().requireUnchanged(conf);
  }

  /**
   * A line that points into the buffer, so that its text is not copied. A new view for each line is
   * cheap, because the JIT compiler can often avoid creating the object.
   */
  private final class View implements Line {
    private final int index;
    private final long position;
    private final byte[] bytes;
    private final int start;
    private final int end;

    View(int index, long position, byte[] bytes, int start, int end) {
      this.index = index;
      this.position = position;
      this.bytes = bytes;
      this.start = start;
      this.end = end;
    }

    @Override
    public Cells cells() {
      return parsedCells().orElseGet(Line.super::cells);
    }

    @Override
    public NumberStyle numberStyle() {
      return rules.numbers();
    }

    @Override
    public String file() {
      return piece.file().name();
    }

    @Override
    public long offset() {
      offsetsRead.setTrue();
      return buffer().offset(index);
    }

    @Override
    public long number() {
      return piece.firstLine() + buffer().linesBefore(index);
    }

    @Override
    public long position() {
      return position;
    }

    @Override
    public Line copy() {
      return new LineCopy(
          file(),
          buffer().offset(index),
          number(),
          position,
          Arrays.copyOfRange(bytes, start, end),
          parsedCells().orElse(null),
          numberStyle(),
          offsetsRead);
    }

    /**
     * Searches the whole buffer once, which is much faster than searching each line. A line is
     * searched only if the buffer has a NUL.
     */
    @Override
    public boolean hasNul() {
      LineScanner all = buffer();
      if (!lookedForNul) {
        mayHaveNul = Utf8.hasNul(all.bytes(), 0, scanned.start(scanned.size()));
        lookedForNul = true;
      }
      return mayHaveNul && Utf8.hasNul(bytes, start, end);
    }

    @Override
    public byte[] bytes() {
      buffer();
      return bytes;
    }

    @Override
    public int start() {
      return start;
    }

    @Override
    public int end() {
      return end;
    }

    @Override
    public String toString() {
      return new String(bytes(), start, end - start, UTF_8);
    }

    private Optional<Cells> parsedCells() {
      buffer();
      return parser.cells(index);
    }

    private LineScanner buffer() {
      if (position != shownPosition) {
        throw new IllegalStateException(
            "a Line is valid only during the call that it was given to; keep line.copy() instead");
      }
      return scanned;
    }
  }
}
