package dev.nline.internal.compile;

import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.StringEscapeUtils;
import org.apache.hadoop.util.VersionInfo;

/** A library by its Maven coordinates. The version is empty if a POM does not give it. */
public record Dependency(String group, String artifact, String version, String classifier) {
  /** Lombok works inside the compiler, so the old versions that courses name fail on Java 17. */
  static final Dependency LOMBOK = new Dependency("org.projectlombok", "lombok", "1.18.48", "");

  static final String HADOOP = "org.apache.hadoop";
  private static final String AVRO = "org.apache.avro";

  /**
   * Hadoop brings Avro's core, and Avro's other parts work only with the core of their own version.
   */
  static final String AVRO_VERSION = "1.11.5";

  /**
   * The parts of Hadoop that a program may use, and that its client lacks. The kit has all others,
   * or needs none.
   */
  private static final Pattern BEYOND_CLIENT =
      Pattern.compile(
          "hadoop-(hdfs|aws|azure.*|aliyun|gcp|distcp|archives|streaming|datajoin|mapreduce-examples)");

  /** Returns the library that has a package, if the kit knows one. */
  static Optional<Dependency> thatHas(String packageName) {
    return Map.of(
            "lombok",
            LOMBOK,
            AVRO + ".mapred",
            new Dependency(AVRO, "avro-mapred", "", ""),
            AVRO + ".hadoop",
            new Dependency(AVRO, "avro-mapred", "", ""),
            HADOOP + ".fs.s3a",
            new Dependency(HADOOP, "hadoop-aws", "", ""),
            HADOOP + ".hdfs.server",
            new Dependency(HADOOP, "hadoop-hdfs", "", ""))
        .entrySet()
        .stream()
        .filter(known -> packageName.startsWith(known.getKey()))
        .findFirst()
        .flatMap(known -> known.getValue().fittingTheKit());
  }

  /**
   * Returns it in the version that works with the kit's Java and Hadoop, or nothing if it must be
   * left out.
   */
  Optional<Dependency> fittingTheKit() {
    return switch (group) {
      // Xalan would take the place of Java's own XML classes, and Hadoop fails with many of its
      // versions.
      case "dev.nline", "jdk.tools", "xalan" -> Optional.empty();
      case HADOOP ->
          Optional.of(new Dependency(group, artifact, VersionInfo.getVersion(), ""))
              .filter(part -> BEYOND_CLIENT.matcher(artifact).matches());
      case AVRO ->
          Optional.of(new Dependency(group, artifact, AVRO_VERSION, ""))
              .filter(part -> !artifact.equals("avro"));
      default -> Optional.of(artifact.equals(LOMBOK.artifact) ? LOMBOK : this);
    };
  }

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

  String pathInRepository() {
    String file =
        artifact + "-" + version + (classifier.isEmpty() ? "" : "-" + classifier) + ".jar";
    return String.join("/", group.replace('.', '/'), artifact, version, file);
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
            Stream.of(HADOOP, "jdk.tools", "xalan")
                .filter(left -> left.equals(HADOOP) || !left.equals(group))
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
