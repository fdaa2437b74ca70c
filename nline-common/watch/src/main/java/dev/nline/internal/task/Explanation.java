package dev.nline.internal.task;

import dev.nline.input.InputException;
import dev.nline.input.InputSettings;
import dev.nline.internal.files.RunException;
import dev.nline.text.BadLineException;
import dev.nline.text.Printable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.MRJobConfig;

/**
 * Puts a failure into a few plain lines: where it was, what it was, and the way out. The way out
 * comes from {@link Remedies}.
 */
public final class Explanation {
  private static final int LONGEST_MESSAGE = 400;

  /** The frames below these are of whoever started the job. */
  private static final Pattern STARTERS =
      Pattern.compile(
          "dev\\.nline\\.(internal\\.(command\\.Driver|program\\.Program)|testkit\\.JobRunner)");

  /**
   * The job's own code, and what it was working on.
   *
   * @param role mapper, combiner or reducer; or input format, if a mapper's record was not read
   * @param type its class, which for the input format is the mapper's
   * @param where such as {@code FILE:LINE}
   * @param what such as the line's text; empty before the first record and after the last
   * @param given the classes of that record's key and value
   */
  record Place(String role, Class<?> type, String where, String what, List<Class<?>> given) {
    /** Returns the place of code that had no record in work. */
    static Place of(String role, Class<?> type, String where) {
      return new Place(role, type, where, "", List.of());
    }

    Place on(String record, Class<?> key, Class<?> value) {
      return new Place(role, type, where, record, List.of(key, value));
    }
  }

  private Explanation() {}

  /** Loads the classes that explain a full heap: one that fails to start then never starts. */
  public static void loadWhileThereIsRoom() {
    String unused = of(new OutOfMemoryError());
  }

  /** Explains a failure outside the tasks. */
  public static String of(Throwable failure) {
    return writtenForUsers(failure)
        .orElseGet(
            () ->
                isOutOfMemory(failure)
                    ? RunException.OUT_OF_MEMORY
                    : String.join("\n", causeLines(failure)));
  }

  /** Shows the cause in Hadoop's account of a job whose tasks left no note. That is only text. */
  public static String ofHadoopsAccount(String account) {
    String cause = account.substring(Math.max(0, account.lastIndexOf("\nCaused by: ")));
    return escapeLines(
        cause
            .strip()
            .split("\\R\\t", 2)[0]
            .replaceFirst(
                "^(Caused by: |Error: )?((java\\.io\\.IO|dev\\.nline\\.[\\w.$]+)Exception: )*",
                ""));
  }

  static String of(Throwable failure, Place place, JobContext job) {
    Optional<String> ours = writtenForUsers(failure);
    if (ours.isPresent() || isOutOfMemory(failure)) {
      return ours.orElse(place.where + ": " + outOfMemoryIn(place));
    }
    Throwable root = ExceptionUtils.getRootCause(failure);
    boolean inPartitioner =
        Remedies.isIllegalPartition(root)
            || Stream.of(root.getStackTrace())
                .anyMatch(frame -> frame.getMethodName().equals("getPartition"));
    List<String> lines = new ArrayList<>();
    lines.add(
        "%s: the %s failed%s"
            .formatted(
                place.where,
                inPartitioner ? "partitioner" : place.role,
                place.what.isEmpty() ? "" : " on " + place.what));
    lines.addAll(causeLines(failure));
    Optional<String> remedy = Remedies.forMistake(root, place, job);
    remedy.ifPresent(lines::add);
    boolean isOnALine = place.role.equals("mapper") && !inPartitioner && !place.what.isEmpty();
    if (remedy.isEmpty()
        && isOnALine
        && !(root instanceof BadLineException)
        && "skip".equalsIgnoreCase(job.getConfiguration().getTrimmed(InputSettings.BAD_LINES))) {
      lines.add(
          "--bad-lines skip sets a line aside only if the mapper throws dev.nline.text.BadLineException");
    }
    return String.join("\n", lines);
  }

  private static String outOfMemoryIn(Place place) {
    return place.role.equals("reducer")
        ? RunException.OUT_OF_MEMORY.replace(
            MRJobConfig.MAP_MEMORY_MB, MRJobConfig.REDUCE_MEMORY_MB)
        : RunException.OUT_OF_MEMORY;
  }

  private static Optional<String> writtenForUsers(Throwable failure) {
    return ExceptionUtils.getThrowableList(failure).stream()
        .filter(cause -> cause instanceof InputException || cause instanceof RunException)
        .findFirst()
        .map(cause -> escapeLines(String.valueOf(cause.getMessage())));
  }

  private static boolean isOutOfMemory(Throwable failure) {
    return ExceptionUtils.indexOfType(failure, OutOfMemoryError.class) >= 0;
  }

  private static List<String> causeLines(Throwable failure) {
    Throwable root = ExceptionUtils.getRootCause(failure);
    boolean needsNoType = root.getClass() == IOException.class || root instanceof BadLineException;
    String text = needsNoType ? String.valueOf(root.getMessage()) : root.toString();
    List<String> lines = new ArrayList<>();
    for (Throwable outer : ExceptionUtils.getThrowableList(failure)) {
      if (addsOwnWords(outer)) {
        lines.add(firstLine(String.valueOf(outer.getMessage())));
      }
    }
    lines.add(firstLine(text));
    ownFrame(failure).ifPresent(lines::add);

    return lines;
  }

  /** Says whether the job's own code has wrapped a cause, with a message. */
  private static boolean addsOwnWords(Throwable outer) {
    return outer.getCause() != null
        && outer.getMessage() != null
        && !outer.getCause().toString().endsWith(outer.getMessage())
        && Stream.of(outer.getStackTrace())
            .limit(1)
            .anyMatch(frame -> OwnClasses.isOwn(frame.getClassName()));
  }

  private static String firstLine(String text) {
    return Printable.shorten(text.lines().findFirst().orElse(""), LONGEST_MESSAGE);
  }

  private static String escapeLines(String text) {
    return text.lines().map(Printable::escape).collect(Collectors.joining("\n"));
  }

  /** Returns the innermost frame of the job's own code, not of a library that this code calls. */
  private static Optional<String> ownFrame(Throwable failure) {
    List<Throwable> causes = ExceptionUtils.getThrowableList(failure);
    for (int i = causes.size() - 1; i >= 0; i--) {
      List<StackTraceElement> frames =
          Stream.of(causes.get(i).getStackTrace())
              .takeWhile(frame -> !STARTERS.matcher(frame.getClassName()).matches())
              .filter(frame -> OwnClasses.isOwn(frame.getClassName()))
              .toList();
      if (!frames.isEmpty()) {
        String owner = OwnClasses.ownerOf(frames.get(frames.size() - 1).getClassName());
        return frames.stream()
            .filter(frame -> OwnClasses.ownerOf(frame.getClassName()).equals(owner))
            .findFirst()
            .map(Explanation::show);
      }
    }
    return Optional.empty();
  }

  private static String show(StackTraceElement frame) {
    return Printable.escape(
        "at %s:%d, in %s.%s"
            .formatted(
                frame.getFileName(),
                frame.getLineNumber(),
                frame.getClassName().replaceFirst(".*[.$](?=\\D)", ""),
                frame.getMethodName()));
  }
}
