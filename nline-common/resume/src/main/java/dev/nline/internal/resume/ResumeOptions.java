package dev.nline.internal.resume;

import java.util.Locale;

/**
 * What the user has said about what earlier runs left.
 *
 * @param start whether to go on from their work, or to delete it
 * @param overwrite whether a result may be replaced, and finished splits dropped
 */
public record ResumeOptions(Start start, boolean overwrite) {
  /** Neither option, {@code --resume}, or {@code --restart}. */
  public enum Start {
    PLAIN,
    RESUME,
    RESTART
  }

  /** Returns them as they are typed. */
  @Override
  public String toString() {
    String option = start == Start.PLAIN ? "" : "--" + start.name().toLowerCase(Locale.ROOT);
    return (option + (overwrite ? " --overwrite" : "")).strip();
  }
}
