package dev.nline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintWriter;

/**
 * Where a run's words go.
 *
 * @param out for what was asked for: the plan, or help
 * @param err for progress, the summary and errors
 * @param isTerminal whether a person is watching {@code err}
 */
public record Console(PrintWriter out, PrintWriter err, boolean isTerminal) {
  /** Returns the process's own streams. The launcher says whether standard error is a terminal. */
  @SuppressWarnings("SystemConsoleNull") // null means "no terminal" on JDK 17 and again on 25
  public static Console standard() {
    String told = System.getProperty("nline.terminal");
    return new Console(
        new PrintWriter(System.out, false, UTF_8),
        new PrintWriter(System.err, true, UTF_8),
        told == null ? System.console() != null : Boolean.parseBoolean(told));
  }
}
