package dev.nline.internal.compile;

import dev.nline.text.Printable;
import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.ParserConfigurationException;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.StringSubstitutor;
import org.apache.hadoop.util.XMLUtils;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/**
 * The POM above some sources, with those of its parents that lie in the same checkout. It is only
 * read. Maven itself would run its plugins, ask its repositories, and fetch another Hadoop.
 */
final class Pom {

  private static final int MOST_PARENTS = 10;

  final File file;

  /** The outermost parent comes first. */
  private final Deque<Element> projects = new ArrayDeque<>();

  private final Map<String, String> properties = new HashMap<>();

  private Pom(File file) throws IOException {
    this.file = file;
    for (File next = file; next.isFile() && projects.size() < MOST_PARENTS; ) {
      Element project = parse(next);
      projects.push(project);
      if (all(project, "parent").isEmpty()) {
        break;
      }
      next = new File(next.getParentFile(), text(project, "parent/relativePath").orElse(".."));
      next = next.isDirectory() ? new File(next, "pom.xml") : next;
    }
    for (Element project : projects) {
      all(project, "properties/*")
          .forEach(
              property -> properties.put(property.getTagName(), property.getTextContent().strip()));
      text(project, "version").ifPresent(version -> properties.put("project.version", version));
    }
    Stream.of("basedir", "project.basedir", "pom.basedir")
        .forEach(name -> properties.put(name, String.valueOf(file.getParent())));
  }

  /**
   * Returns the nearest one, in this folder or above it. One that cannot be read gets a warning.
   */
  static Optional<Pom> above(File sources, Consumer<String> warnings) throws IOException {
    for (File folder = sources.getCanonicalFile();
        folder != null;
        folder = folder.getParentFile()) {
      File file = new File(folder, "pom.xml");
      try {
        if (file.isFile()) {
          return Optional.of(new Pom(file));
        }
      } catch (IOException e) {
        warnings.accept(
            Printable.escape(file + " is left out, since it cannot be read: " + e.getMessage()));
        break;
      }
    }
    return Optional.empty();
  }

  Optional<Charset> encoding() {
    Stream<String> ofCompiler =
        projects.stream()
            .flatMap(project -> all(project, "build/plugins/plugin").stream())
            .filter(plugin -> value(plugin, "artifactId").equals("maven-compiler-plugin"))
            .map(plugin -> value(plugin, "configuration/encoding"));
    return Stream.concat(ofCompiler, Stream.of(expand("${project.build.sourceEncoding}")))
        .filter(name -> name.matches("\\w[\\w-]*") && Charset.isSupported(name))
        .map(Charset::forName)
        .findFirst();
  }

  /**
   * Returns the libraries that Maven must fetch. A cluster runs no test, and has its own Hadoop.
   */
  List<Dependency> dependencies(boolean isForCluster) {
    Map<String, String> managed = new HashMap<>();
    declared("dependencyManagement/dependencies/dependency")
        .forEach(one -> managed.put(keyOf(one), value(one, "version")));
    Map<String, Dependency> wanted = new LinkedHashMap<>();
    for (Element one : declared("dependencies/dependency")) {
      String version =
          StringUtils.defaultIfEmpty(value(one, "version"), managed.getOrDefault(keyOf(one), ""));
      Dependency dependency =
          new Dependency(
              value(one, "groupId"), value(one, "artifactId"), version, value(one, "classifier"));
      boolean isNeedless =
          isForCluster
              && (value(one, "scope").equals("test")
                  || dependency.group().equals(Dependency.HADOOP));
      if (!isNeedless
          && !value(one, "scope").equals("system")
          && value(one, "type").matches("|jar")) {
        dependency.fittingTheKit().ifPresent(fitting -> wanted.put(keyOf(one), fitting));
      }
    }
    return List.copyOf(wanted.values());
  }

  /** Returns the libraries that it names by their paths. */
  List<File> localJars() {
    return declared("dependencies/dependency").stream()
        .filter(one -> !value(one, "groupId").matches("org\\.apache\\.hadoop|jdk\\.tools"))
        .map(one -> new File(value(one, "systemPath")))
        .filter(File::isFile)
        .toList();
  }

  private List<Element> declared(String path) {
    return projects.stream().flatMap(project -> all(project, path).stream()).toList();
  }

  private String keyOf(Element dependency) {
    return value(dependency, "groupId")
        + ":"
        + value(dependency, "artifactId")
        + ":"
        + value(dependency, "classifier");
  }

  private String value(Element parent, String path) {
    return expand(text(parent, path).orElse(""));
  }

  private String expand(String text) {
    return StringSubstitutor.replace(text, properties);
  }

  private static Optional<String> text(Element parent, String path) {
    return all(parent, path).stream().findFirst().map(found -> found.getTextContent().strip());
  }

  /** Takes a path of element names, in which {@code *} is any name. */
  private static List<Element> all(Element parent, String path) {
    String[] steps = path.split("/", 2);
    NodeList children = parent.getChildNodes();
    List<Element> found = new ArrayList<>();
    for (int i = 0; i < children.getLength(); i++) {
      if (children.item(i) instanceof Element child
          && (steps[0].equals("*") || steps[0].equals(child.getTagName()))) {
        found.addAll(steps.length == 1 ? List.of(child) : all(child, steps[1]));
      }
    }
    return found;
  }

  private static Element parse(File file) throws IOException {
    try {
      DocumentBuilder parser = XMLUtils.newSecureDocumentBuilderFactory().newDocumentBuilder();
      parser.setErrorHandler(new DefaultHandler()); // or it prints each error too
      return parser.parse(file).getDocumentElement();
    } catch (ParserConfigurationException | SAXException e) {
      throw new IOException(e.getMessage(), e);
    }
  }
}
