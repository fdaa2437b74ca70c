package dev.nline.run;

import dev.nline.input.InputException;
import dev.nline.text.Printable;
import java.io.IOException;
import java.util.List;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.mapreduce.MRJobConfig;

/** Puts any failure into a few plain lines. */
public final class Failures {
  private static final int LONGEST_MESSAGE = 400;

  private Failures() {}

  /** Returns the cause and, where one is known, the way out. It holds no stack trace. */
  public static String describe(Throwable failure) {
    List<Throwable> chain = ExceptionUtils.getThrowableList(failure);
    for (Throwable link : chain) {
      if (link instanceof InputException || link instanceof RunException) {
        return String.valueOf(link.getMessage());
      }
    }
    String everything = chain.toString();
    if (everything.matches("(?s).*(No space left|any valid local directory|[Qq]uota exceeded).*")) {
      return "the disk is full\nFree some space beside the output and in the temporary folder,"
          + " or name another with -D hadoop.tmp.dir=DIR";
    }
    if (everything.matches("(?s).*(OutOfMemoryError|Java heap space).*")) {
      return "out of memory\nAllow more with JAVA_OPTS=-Xmx... or, on a cluster, -D "
          + MRJobConfig.MAP_MEMORY_MB;
    }
    Throwable root = chain.get(chain.size() - 1);
    boolean speaksForItself = root instanceof IOException && root.getMessage() != null;
    String message = speaksForItself ? String.valueOf(root.getMessage()) : root.toString();
    String firstLine = message.lines().findFirst().orElse("");
    return Printable.shorten(firstLine, LONGEST_MESSAGE) + "\nRun with --verbose for the details";
  }
}
