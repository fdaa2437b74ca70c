package dev.nline.cli;

/** The command line is wrong. Throw it from {@code LineJob.define} to exit with status 2. */
public final class UsageException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Takes what is wrong. */
  public UsageException(String message) {
    super(message);
  }
}
