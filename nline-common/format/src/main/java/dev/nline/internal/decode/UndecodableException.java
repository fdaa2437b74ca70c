package dev.nline.internal.decode;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A file's bytes cannot be turned into text. The message says why, and names no file. */
public class UndecodableException extends IOException {
  private static final long serialVersionUID = 1L;

  UndecodableException(String reason, @Nullable Throwable cause) {
    super(reason, cause);
  }
}
