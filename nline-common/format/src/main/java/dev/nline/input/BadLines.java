package dev.nline.input;

/** What becomes of a line that is not valid text, or that the mapper refuses. */
public enum BadLines {
  /** It stops the job. */
  FAIL,
  /** It keeps its position, and is listed under {@code OUTPUT/_rejected}. */
  SKIP
}
