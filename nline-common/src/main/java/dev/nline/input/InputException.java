package dev.nline.input;

import dev.nline.text.LineTooLongException;
import dev.nline.text.Printable;
import java.io.IOException;

/** The input cannot be used. The message is written for the user: file, line, cause, way out. */
public final class InputException extends IOException {
  private static final long serialVersionUID = 1L;

  /** Takes the whole message. */
  public InputException(String message) {
    super(message);
  }

  static InputException in(String file, String cause) {
    return new InputException(Printable.escape(file) + ": " + cause);
  }

  static InputException at(String file, long line, String cause) {
    return in(file + ":" + line, cause);
  }

  static InputException tooLong(String file, long linesBefore, LineTooLongException e, int limit) {
    return at(
        file,
        linesBefore + e.linesBefore() + 1,
        "a line of more than %s: %s\nTo allow it, raise -D %s"
            .formatted(
                Printable.count(limit, "byte"), e.beginning(), InputSettings.MAX_LINE_BYTES));
  }

  static InputException unreadable(String file, IOException cause) {
    String why = Printable.shorten(String.valueOf(cause.getMessage()), 300);
    InputException e = in(file, "cannot be read: " + why);
    e.initCause(cause);
    return e;
  }
}
