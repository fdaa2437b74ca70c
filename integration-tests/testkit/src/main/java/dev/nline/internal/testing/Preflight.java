package dev.nline.internal.testing;

import java.io.File;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.util.VersionInfo;

/**
 * Looks at a project's class path before the mini clusters start. They would fail on one thing at a
 * time, some only by a time-out, so this names all the lines that the POM lacks at once.
 */
public final class Preflight {
  private static final Pattern JAR =
      Pattern.compile("([^/\\\\]+?)-(\\d+\\.[^/\\\\-]*)(-tests)?\\.jar$");

  /**
   * What a parent POM may have raised beyond what Hadoop's servers can use: a jar that shows it,
   * and then what to manage.
   */
  private static final List<String> PINNED =
      List.of(
          "jetty-server org.eclipse.jetty jetty-bom 9.4.58.v20250814",
          "jersey-common org.glassfish.jersey jersey-bom 2.46",
          "jakarta.activation-api jakarta.activation jakarta.activation-api 1.2.1",
          "jakarta.annotation-api jakarta.annotation jakarta.annotation-api 1.3.5",
          "jakarta.servlet-api jakarta.servlet jakarta.servlet-api 4.0.4",
          "jakarta.validation-api jakarta.validation jakarta.validation-api 2.0.2",
          "jakarta.ws.rs-api jakarta.ws.rs jakarta.ws.rs-api 2.1.6",
          "jakarta.xml.bind-api jakarta.xml.bind jakarta.xml.bind-api 2.3.3",
          "jaxb-runtime org.glassfish.jaxb jaxb-runtime 2.3.9",
          "txw2 org.glassfish.jaxb txw2 2.3.9");

  private static final String TEST = "<scope>test</scope>";

  private Preflight() {}

  public static void requireFitClassPath() {

    String hadoop = VersionInfo.getVersion();
    String lines = missingLines(hadoop, System.getProperty("java.class.path"));
    if (!lines.isEmpty()) {
      throw new IllegalStateException(
          "The mini clusters of Hadoop "
              + hadoop
              + " cannot start in this project. Add to its pom.xml:"
              + lines);
    }
  }

  static String missingLines(String hadoop, String classPath) {
    Map<String, String> versions = new HashMap<>();
    Stream.of(classPath.split(File.pathSeparator, -1))
        .flatMap(entry -> JAR.matcher(entry).results())
        .forEach(jar -> versions.putIfAbsent(jar.group(1), jar.group(2)));
    List<String> dependencies = new ArrayList<>();
    for (String servers : List.of("hadoop-minicluster", "hadoop-mapreduce-client-shuffle")) {
      if (!hadoop.startsWith(versions.getOrDefault(servers, hadoop))) {
        dependencies.add(dependency("org.apache.hadoop", servers, hadoop, TEST));
      }
    }
    if (hadoop.matches("3\\.[0-4]\\..*") && !versions.containsKey("junit")) {
      dependencies.add(dependency("junit", "junit", "4.13.2", TEST));
    }

    if (hadoop.matches("3\\.[0-3]\\..*") && !versions.containsKey("mockito-core")) {
      dependencies.add(dependency("org.mockito", "mockito-core", "5.24.0", TEST));
    }
    List<String> managed = new ArrayList<>();
    for (String entry : PINNED) {
      String[] pin = entry.split(" ", 4);
      if (major(versions.getOrDefault(pin[0], pin[3])) > major(pin[3])) {
        managed.add(
            dependency(
                pin[1],
                pin[2],
                pin[3],
                pin[2].endsWith("-bom") ? "<type>pom</type><scope>import</scope>" : ""));
      }
    }
    return section("dependencies", dependencies)
        + section("dependencyManagement/dependencies", managed);
  }

  private static int major(String version) {
    return Integer.parseInt(version.substring(0, version.indexOf('.')));
  }

  private static String section(String place, List<String> lines) {
    return lines.isEmpty() ? "" : "\nunder " + place + "\n  " + String.join("\n  ", lines);
  }

  private static String dependency(String group, String artifact, String version, String rest) {
    return "<dependency><groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version>%s</dependency>"
        .formatted(group, artifact, version, rest);
  }
}
