package dev.nline.internal.pack;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nline.internal.task.OwnClasses;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;

/** The newer parts of Java whose stand-ins the kit's tests have compared with the real ones. */
record TestedCalls(Map<String, Boolean> isForAnyoneByName) {
  static final TestedCalls NONE = new TestedCalls(Map.of());

  private static final String LIST = "/dev/nline/internal/pack/tested-calls.txt";
  private static final String ONLY_FOR_KIT = " kit";

  static TestedCalls read() throws IOException {
    return new TestedCalls(
        IOUtils.resourceToString(LIST, UTF_8)
            .lines()
            .filter(line -> !line.isBlank() && !line.startsWith("#"))
            .collect(
                Collectors.toMap(
                    line -> StringUtils.removeEnd(line, ONLY_FOR_KIT),
                    line -> !line.endsWith(ONLY_FOR_KIT))));
  }

  /**
   * Returns the line that covers a call such as {@code java.util.List.of(Object)}, if there is one.
   */
  Optional<String> lineFor(String call) {
    return Stream.of(call, StringUtils.substringBefore(call, "("))
        .filter(isForAnyoneByName::containsKey)
        .findFirst();
  }

  boolean allow(String call, String caller) {
    // The word count finds its words with ICU, and its tests cover that.
    boolean isKit = !OwnClasses.isOwn(caller) || caller.startsWith("com.ibm.icu.");
    return lineFor(call)
        .filter(line -> isKit || isForAnyoneByName.getOrDefault(line, false))
        .isPresent();
  }
}
