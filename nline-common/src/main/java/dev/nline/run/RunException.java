package dev.nline.run;

import dev.nline.text.Printable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A run cannot start or has failed. The message is written for the user. */
public final class RunException extends IOException {
  private static final long serialVersionUID = 1L;

  /** Takes the whole message, and what led to it if anything did. */
  public RunException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  /** Makes the error {@code PATH: cause}. */
  public static RunException about(String path, String cause) {
    return new RunException(Printable.escape(path) + ": " + cause, null);
  }
}
