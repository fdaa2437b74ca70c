package dev.nline.input;

/** What becomes of a line that is empty or holds only white space. */
public enum BlankLines {
  /** It is a line like any other. */
  COUNT,
  /** Mappers do not get it, and it takes no position. */
  SKIP,
  /** At a file's end it is skipped. Anywhere else it is ambiguous, and stops the job. */
  REFUSE
}
