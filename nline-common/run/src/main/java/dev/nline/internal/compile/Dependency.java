package dev.nline.internal.compile;

import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.StringEscapeUtils;

/** A library by its Maven coordinates. The version is empty if a POM does not give it. */
public record Dependency(String group, String artifact, String version, String classifier) {
  /** Lombok works inside the compiler, so the old versions that courses name fail on Java 17. */
  static final Dependency LOMBOK = new Dependency("org.projectlombok", "lombok", "1.18.48", "");

  /** Reads {@code GROUP:ARTIFACT:VERSION}. */
  public static Optional<Dependency> parse(String typed) {
    String[] words = typed.split(":", -1);
    return typed.matches("[\\w.-]+:[\\w.-]+:[\\w.+-]+")
        ? Optional.of(new Dependency(words[0], words[1], words[2], ""))
        : Optional.empty();
  }

  /**
   * Says whether it has all its coordinates. Maven would refuse a whole POM for one that has not.
   */
  boolean isWhole() {
    return (group + artifact).matches("[\\w.-]+") && version.matches("[^$\\s]+");
  }

  /**
   * Returns it for a POM. What it needs comes with it, but for Hadoop, which is always the kit's.
   */
  String toXml() {
    return "<dependency><groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version><classifier>%s</classifier><exclusions>%s</exclusions></dependency>"
        .formatted(
            escape(group),
            escape(artifact),
            escape(version),
            escape(classifier),
            Stream.of("org.apache.hadoop", "jdk.tools")
                .map(
                    "<exclusion><groupId>%s</groupId><artifactId>*</artifactId></exclusion>"
                        ::formatted)
                .collect(Collectors.joining()));
  }

  @Override
  public String toString() {
    return group + ":" + artifact + ":" + version;
  }

  private static String escape(String text) {
    return StringEscapeUtils.escapeXml10(text);
  }
}
