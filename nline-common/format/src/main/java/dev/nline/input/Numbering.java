package dev.nline.input;

/** How positions run over several files. */
public enum Numbering {
  /** Each file starts at position 1. */
  PER_FILE,
  /** Each file goes on from the one before. */
  CONTINUOUS
}
