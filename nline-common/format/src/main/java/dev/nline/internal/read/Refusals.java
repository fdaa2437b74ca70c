package dev.nline.internal.read;

import dev.nline.input.BadLines;
import dev.nline.input.InputException;
import dev.nline.input.InputSettings;
import dev.nline.input.Line;
import dev.nline.text.Printable;
import dev.nline.text.Span;
import java.io.IOException;
import java.util.List;

/** Stops the job at bad lines, or sets them aside, as {@link BadLines} says. */
public final class Refusals {
  /** Takes the lines that are set aside. */
  @FunctionalInterface
  public interface Sink {
    /** Takes {@code FILE:LINE: reason: "text"}, which stands for so many lines. */
    void add(String entry, int lines) throws IOException;
  }

  private static final String SKIP_THEM = "-D " + InputSettings.BAD_LINES + "=skip";

  private final BadLines rule;
  private final long headerLines;
  private final Sink sink;

  public Refusals(BadLines rule, long headerLines, Sink sink) {
    this.rule = rule;
    this.headerLines = headerLines;
    this.sink = sink;
  }

  /** Returns {@code FILE:LINE}, or {@code FILE:FIRST-LAST}, fit to print. */
  public static String place(List<Line> lines) {
    return place(lines.get(0), lines.get(lines.size() - 1));
  }

  public static String place(Line first, Line last) {
    String file = Printable.escape(first.file());
    if (!LineCopy.hasNumber(first) || !LineCopy.hasNumber(last)) {
      return file + ", key " + first.offset();
    }
    if (!first.file().equals(last.file())) {
      return place(first, first) + " to " + place(last, last);
    }
    return file
        + ":"
        + first.number()
        + (first.number() == last.number() ? "" : "-" + last.number());
  }

  public static String quote(Span line) {
    return Printable.quote(line.bytes(), line.start(), line.end());
  }

  /** Takes lines that a mapper refused together. */
  public void refuse(List<Line> lines, String reason) throws IOException {
    refuse(lines, reason, remedy(lines));
  }

  void refuse(List<Line> lines, String reason, String remedy) throws IOException {
    Line first = lines.get(0);
    String entry = place(lines) + ": " + Printable.escape(reason) + ": " + quote(first);
    if (rule == BadLines.FAIL) {
      throw new InputException(entry + "\n" + remedy);
    }
    sink.add(entry, lines.size());
  }

  private String remedy(List<Line> lines) {
    Line first = lines.get(0);
    if (lines.size() > 1) {
      return "Fix these lines, or set them aside with " + SKIP_THEM;
    }
    if (LineCopy.hasNumber(first)
        && !first.hasNul()
        && (first.position() == 1 || first.number() == headerLines + 1)) {
      return "If it is a header, add -D %s=%d; if not, fix it or add %s"
          .formatted(InputSettings.SKIP_LINES, first.number(), SKIP_THEM);
    }
    return "Fix the line, or set such lines aside with " + SKIP_THEM;
  }
}
