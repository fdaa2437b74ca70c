package dev.nline.input;

import dev.nline.decode.Compression;
import dev.nline.text.LineScanner;
import dev.nline.text.LineTooLongException;
import dev.nline.text.Printable;
import dev.nline.text.Utf8;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.conf.Configuration;

/**
 * Reads the lines of a split in batches, and checks them: the file is the one that was planned, it
 * has the lines that were planned, and each is valid text.
 */
public final class SplitReader implements Closeable {
  /** Takes the lines that {@link BadLines#SKIP} sets aside. */
  @FunctionalInterface
  public interface Rejects {
    /** Takes {@code FILE:LINE: reason: "text"}. */
    void add(String entry) throws IOException;
  }

  private final LineSplit split;
  private final Configuration conf;
  private final Rejects rejects;
  private final BadLines badLines;
  private final BlankLines blankLines;
  private final InputStream in;
  private final LineScanner scanned;
  private final Line line;

  /** Which of the scanned lines make up the batch. Their positions run on without a gap. */
  private int[] picked = new int[0];

  private int size;
  private long batchPosition;
  private int unexamined;
  private boolean allValid;
  private boolean watchBlanks;
  private long positionsLeft;

  /** Opens a split. */
  public SplitReader(LineSplit split, Configuration conf, Rejects rejects) throws IOException {
    LineSplit.Source source = split.source();
    source.file().requireUnchanged(conf);
    this.split = split;
    this.conf = conf;
    this.rejects = rejects;
    badLines = InputSettings.choice(conf, InputSettings.BAD_LINES, BadLines.FAIL);
    blankLines = source.rules().blankLines();
    positionsLeft = split.lines();
    in = source.text().open(conf, split.getStart(), split.getStart() + split.getLength());
    scanned = source.rules().forAbout(split.getLength()).reading(in, split.getStart());
    line = new Line(split, scanned);
  }

  /** Moves to the next batch, of at least one line. Returns false at the end of the split. */
  public boolean nextBatch() throws IOException {
    size = 0;
    while (size == 0) {
      if (unexamined == scanned.size() && !scan()) {
        requireAsPlanned();
        return false;
      }
      batchPosition = split.firstPosition() + split.lines() - positionsLeft;
      pick();
      if (size == 0 && unexamined < scanned.size()) {
        dealWithFault();
      }
    }
    return true;
  }

  /** Returns the number of lines in the batch. */
  public int size() {
    return size;
  }

  /** Returns a line of the batch. It is valid until the next call. */
  public Line line(int index) {
    return line.moveTo(picked[index], batchPosition + index);
  }

  /** Stops the job at a line that the mapper refused, or sets that line aside. */
  public void reject(Line refused, String reason) throws IOException {
    boolean mayBeHeader = split.isFirstOfFile() && refused.position() == split.firstPosition();
    reject(
        refused,
        reason,
        mayBeHeader
            ? "If it is a header, add --skip-lines "
                + refused.number()
                + "; if not, mend it or add --bad-lines skip"
            : "Mend the line, or set such lines aside with --bad-lines skip");
  }

  private void reject(Line refused, String reason, String remedy) throws IOException {
    String cause = Printable.escape(reason) + ": " + quote(refused);
    if (badLines == BadLines.FAIL) {
      throw InputException.at(refused.file(), refused.number(), cause + "\n" + remedy);
    }
    rejects.add(Printable.escape(refused.file()) + ":" + refused.number() + ": " + cause);
  }

  /** Returns how much of the split has been read, from 0 to 1. */
  public float progress() {
    return 1 - (float) positionsLeft / split.lines();
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  private boolean scan() throws IOException {
    unexamined = 0;
    try {
      if (!scanned.next()) {
        return false;
      }
    } catch (LineTooLongException e) {
      throw split.source().file().changed(); // planning has measured every line
    }
    allValid = Utf8.isValid(scanned.bytes(), 0, scanned.start(scanned.size()));
    watchBlanks = blankLines != BlankLines.COUNT && scanned.mayHaveBlank();
    if (picked.length < scanned.size()) {
      picked = new int[2 * scanned.size()];
    }
    return true;
  }

  /** Picks lines up to the first fault, so that faults come up in the order of the file. */
  private void pick() {
    int count = 0;
    int next = unexamined;
    int scannedLines = scanned.size();
    if (allValid && !watchBlanks && scannedLines - next <= positionsLeft) {
      while (next < scannedLines) {
        picked[count++] = next++;
      }
    }
    for (; next < scannedLines; next++) {
      if (watchBlanks && scanned.isBlank(next)) {
        // Planning left the blank lines at a file's end out of the count.
        if (blankLines == BlankLines.REFUSE && count < positionsLeft) {
          break;
        }
      } else if (count == positionsLeft || !(allValid || isValid(next))) {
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
    return Utf8.isValid(scanned.bytes(), scanned.start(index), scanned.end(index));
  }

  private void dealWithFault() throws IOException {
    if (positionsLeft == 0) {
      throw split.source().file().changed();
    }
    Line faulty = line.moveTo(unexamined++, batchPosition);
    if (faulty.isBlank()) {
      throw InputException.at(
          faulty.file(),
          faulty.number(),
          "a blank line, which may or may not be meant to take a position"
              + "\nSay which, with --blank-lines count or --blank-lines skip");
    }
    positionsLeft--;
    reject(
        faulty,
        "not valid " + split.source().encoding(),
        "Name the file's encoding, as in --encoding windows-1252 or --encoding GBK"
            + (faulty.number() == 1
                ? "\nIf it is compressed, it needs one of the suffixes " + Compression.suffixes()
                : ""));
  }

  private void requireAsPlanned() throws IOException {
    if (positionsLeft != 0 || scanned.offset(0) != split.getStart() + split.getLength()) {
      throw split.source().file().changed();
    }
    split.source().file().requireUnchanged(conf);
  }

  private static String quote(Line line) {
    return Printable.quote(line.bytes(), line.start(), line.end());
  }
}
