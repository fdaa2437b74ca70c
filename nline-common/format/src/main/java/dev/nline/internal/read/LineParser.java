package dev.nline.internal.read;

import dev.nline.input.Cells;
import dev.nline.input.Line;
import dev.nline.internal.scan.LineScanner;
import dev.nline.internal.split.Piece;
import dev.nline.text.NumberStyle;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;

/**
 * Says which text of a scanned line a mapper gets, and may refuse a line for its structure.
 * Ordinary lines have no structure, so they get {@link WholeLines}. Each {@code line} here is an
 * index into the scanner's present batch.
 */
public interface LineParser {
  /** A file's layout implements this if its lines have a structure. */
  interface Source {
    LineParser newParser(LineScanner batch, Piece piece, NumberStyle numbers, Configuration conf)
        throws IOException;
  }

  /** Why a line is refused, and what the user can do about it. */
  record Fault(String reason, String remedy) {}

  /**
   * Parses the lines from {@code from} on, and stops at the first that it refuses.
   *
   * @return the index of that line, or {@code to} if it refuses none
   */
  int parse(int from, int to);

  /** Explains a line at which {@link #parse} has stopped. It may be the first of its file. */
  Fault faultOf(int line, Line whole, boolean isFirst);

  /** Returns the array that holds a parsed line's text. */
  byte[] bytes(int line);

  /** Returns where that text starts in the array. */
  int start(int line);

  /** Returns where that text stops in the array. */
  int end(int line);

  Optional<Cells> cells(int line);
}
