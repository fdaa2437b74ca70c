package dev.nline.internal.job;

/** The command line is wrong, and the exit status is 2. */
public final class WrongUsageException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public WrongUsageException(String message) {
    super(message);
  }

  /** Takes what a job has said of its own options. */
  public WrongUsageException(RuntimeException ofTheJob) {
    super(ofTheJob.getMessage(), ofTheJob);
  }
}
