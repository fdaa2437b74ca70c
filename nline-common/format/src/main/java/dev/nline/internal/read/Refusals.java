package dev.nline.internal.read;

import dev.nline.input.BadLines;
import dev.nline.input.InputException;
import dev.nline.input.InputSettings;
import dev.nline.input.Line;
import dev.nline.internal.settings.Settings;
import dev.nline.internal.split.PlannedSplit;
import dev.nline.text.Printable;
import dev.nline.text.Span;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;

/** Stops the job at bad lines, or sets them aside, as {@link BadLines} says. */
public final class Refusals {
  /** Takes the lines that are set aside. */
  @FunctionalInterface
  public interface Sink {
    /** Takes {@code FILE:LINE: reason: "text"}, which stands for so many lines. */
    void add(String entry, int lines) throws IOException;
  }

  private static final String SKIP_THEM = "-D " + InputSettings.BAD_LINES + "=skip";

  /** What a header may look like: it has a letter, and no cell that starts with a digit. */
  private static final Pattern NAMES =
      Pattern.compile("(?!(.*[,;\\t|])?[\\s\"$€£+−-]*\\d)[^\\x00]*\\p{L}[^\\x00]*");

  private final BadLines rule;
  private final Function<Line, Optional<String>> headerAdvice;
  private final Sink sink;

  public Refusals(BadLines rule, Sink sink) {
    this(rule, line -> Optional.empty(), sink);
  }

  private Refusals(BadLines rule, Function<Line, Optional<String>> headerAdvice, Sink sink) {
    this.rule = rule;
    this.headerAdvice = headerAdvice;
    this.sink = sink;
  }

  /** Follows a job's settings, and says how to skip a first line that may be a header. */
  public static Refusals of(PlannedSplit split, Configuration conf, Sink sink)
      throws InputException {
    long skipped = split.rules().skipLines();
    return new Refusals(
        Settings.badLines(conf),
        line -> {
          boolean isFirst = line.position() == 1 || line.number() == skipped + 1;
          if (!isFirst
              || !NAMES
                  .matcher(Printable.head(line.bytes(), line.start(), line.end(), 200))
                  .matches()) {
            return Optional.empty();
          }
          return split.first().layout().adviceOnHeader(line.number());
        },
        sink);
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
    refuse(lines, reason, rule == BadLines.FAIL ? remedy(lines) : "");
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
    return Optional.of(first)
        .filter(LineCopy::hasNumber)
        .flatMap(headerAdvice)
        .map(advice -> "If it is a header, " + advice + "; if not, fix it or add " + SKIP_THEM)
        .orElse("Fix the line, or set such lines aside with " + SKIP_THEM);
  }
}
