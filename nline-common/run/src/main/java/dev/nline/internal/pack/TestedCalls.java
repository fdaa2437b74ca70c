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

  /**
   * Java's and Hadoop's classes count too. So do those of ICU, which the word count's tests cover.
   */
  static boolean isKit(String className) {
    return !OwnClasses.isOwn(className) || className.startsWith("com.ibm.icu.");
  }

  boolean allow(String call, String caller) {
    return lineFor(call)
        .filter(line -> isKit(caller) || isForAnyoneByName.getOrDefault(line, false))
        .isPresent();
  }
}
