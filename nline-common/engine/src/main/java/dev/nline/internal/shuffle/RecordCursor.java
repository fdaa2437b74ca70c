package dev.nline.internal.shuffle;

import java.io.IOException;

/** Stands on one record at a time. */
interface RecordCursor {
  /** Moves to the next record, and says whether there is one. */
  boolean advance() throws IOException;

  byte[] bytes();

  /** Returns where the record starts in {@link #bytes}. */
  int record();
}
