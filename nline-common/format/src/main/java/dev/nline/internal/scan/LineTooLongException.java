package dev.nline.internal.scan;

import java.io.IOException;

/** A line has more bytes than the limit allows, or a quote keeps it from ending. */
public final class LineTooLongException extends IOException {
  private static final long serialVersionUID = 1L;

  /** What makes it so long. */
  public enum Cause {
    LONG_LINE,
    QUOTE_OPEN_AT_LIMIT,
    QUOTE_OPEN_AT_END
  }

  private final Cause why;
  private final long linesBefore;
  private final String beginning;

  LineTooLongException(Cause why, long linesBefore, String beginning) {
    super("line too long");
    this.why = why;
    this.linesBefore = linesBefore;
    this.beginning = beginning;
  }

  public Cause why() {
    return why;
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
