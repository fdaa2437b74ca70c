package dev.nline.internal.run;

/** The command line is wrong, and the exit status is 2. */
public class WrongUsageException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public WrongUsageException(String message) {
    super(message);
  }
}
