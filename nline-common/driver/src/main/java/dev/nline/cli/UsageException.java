package dev.nline.cli;

import dev.nline.internal.run.WrongUsageException;

/** The command line is wrong. Throw it from {@link LineJob#define} to exit with status 2. */
public final class UsageException extends WrongUsageException {
  private static final long serialVersionUID = 1L;

  /** Takes what is wrong. */
  public UsageException(String message) {
    super(message);
  }
}
