package dev.nline.internal.scan;

import java.io.IOException;

/** A line has more bytes than the limit allows. */
public final class LineTooLongException extends IOException {
  private static final long serialVersionUID = 1L;

  private final long linesBefore;
  private final String beginning;

  LineTooLongException(long linesBefore, String beginning) {
    super("line too long");
    this.linesBefore = linesBefore;
    this.beginning = beginning;
  }

  /** Returns how many lines the scanner had passed. */
  public long linesBefore() {
    return linesBefore;
  }

  /** Returns the start of the line. */
  public String beginning() {
    return beginning;
  }
}
