package dev.nline.internal.process;

import dev.nline.internal.files.RunException;
import java.io.UncheckedIOException;

/**
 * Replaces {@link ProcessFamily} in a jar for Java 8. That Java cannot end the processes that a
 * command has started, so no command is run.
 */
public final class ProcessFamilyForJava8 {
  private ProcessFamilyForJava8() {}

  @SuppressWarnings("DoNotCallSuggester") // it is called under the other name
  public static void requireSupport() {
    throw new UncheckedIOException(
        new RunException(
            "a command as the mapper needs Java 11, and this jar was made for Java 8\nIf the cluster has Java 11, make the jar with --java 11. Otherwise use Hadoop Streaming"));
  }
}
