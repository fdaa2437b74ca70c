package dev.nline.internal.csv;

/** The ways in which a CSV file may quote its cells. */
public enum Quotes {
  /** As Excel writes: a quote inside quotes is written twice. */
  STANDARD,
  /** As Spark writes: inside quotes, a backslash comes before a quote or a backslash. */
  BACKSLASH,
  /** A quote is text, and so a record is one line. */
  NONE
}
