package dev.nline.input;

/** The counters that reading adds to Hadoop's own. */
public enum LineCounter {
  /** Bad lines that were set aside. */
  REJECTED_LINES
}
