package dev.nline.text;

/** How the numbers in a text are written. */
public enum NumberStyle {
  /** With a decimal point, and no thousands separator. */
  PLAIN,
  /** The same, in a file of semicolons. There {@code 1.234} may mean either, and is refused. */
  DOUBTFUL,
  /** As {@code 1,234.50}. */
  POINT,
  /** As {@code 1.234,50}. */
  COMMA
}
