package dev.nline.internal.files;

import dev.nline.text.Printable;
import java.io.IOException;

/** A run cannot start or has failed. The message is written for the user. */
public final class RunException extends IOException {
  /** The whole message for a lack of memory. */
  public static final String OUT_OF_MEMORY =
      "out of memory\nAllow more with JAVA_OPTS=-Xmx..., run fewer tasks at once with --jobs or, on a cluster, raise -D mapreduce.map.memory.mb";

  private static final long serialVersionUID = 1L;

  /** Takes the whole message. */
  public RunException(String message) {
    super(message);
  }

  /** Takes the whole message, and what led to it. */
  public RunException(String message, Throwable cause) {
    super(message, cause);
  }

  /** Makes the error {@code PATH: cause}. */
  public static RunException about(String path, String cause) {
    return new RunException(Printable.escape(path) + ": " + cause);
  }
}
