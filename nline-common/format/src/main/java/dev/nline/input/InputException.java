package dev.nline.input;

import dev.nline.text.Printable;
import java.io.IOException;

/**
 * The input cannot be used, and trying again would not help. The message is written for the user:
 * file, line, cause, way out.
 */
public final class InputException extends IOException {
  private static final long serialVersionUID = 1L;

  /** Takes the whole message. */
  public InputException(String message) {
    super(message);
  }

  /** Makes the error {@code FILE: cause}. */
  public static InputException in(String file, String cause) {
    return new InputException(Printable.escape(file) + ": " + cause);
  }

  /** Makes the error {@code FILE:LINE: cause}. */
  public static InputException at(String file, long line, String cause) {
    return in(file + ":" + line, cause);
  }
}
