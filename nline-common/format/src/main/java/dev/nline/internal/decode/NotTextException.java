package dev.nline.internal.decode;

import java.io.IOException;

/** A file's start shows that it is not text in the encoding at hand. The message names no file. */
public final class NotTextException extends IOException {
  private static final long serialVersionUID = 1L;

  NotTextException(String reason) {
    super(reason);
  }
}
