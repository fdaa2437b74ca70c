package dev.nline.internal.compile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nline.internal.files.RunException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.StringUtils;

/** Has the user's own Maven fetch libraries, with its settings and its local repository. */
public final class Maven {
  private static final String GOAL =
      "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:build-classpath";
  private static final String ANSWER = "classpath.txt";
  private static final Pattern CAUSE =
      Pattern.compile(
          "Could not (find|transfer)|Failed to collect|Cannot access|The following artifacts|\\S+ was not found in");

  private final File folder;
  private final Consumer<String> progress;
  private String log = "";

  /** Takes a private folder. */
  public Maven(File folder, Consumer<String> progress) {
    this.folder = folder;
    this.progress = progress;
  }

  /**
   * Returns the jars of these libraries and of all that they need. If one is missing, the error has
   * Maven's words.
   */
  public List<File> fetchAll(List<Dependency> named) throws IOException, InterruptedException {
    // Whoever names a part of Hadoop or Avro gets the kit's version of it.
    List<Dependency> libraries =
        named.stream()
            .flatMap(
                library ->
                    library.group().matches("org\\.apache\\.(hadoop|avro)")
                        ? library.fittingTheKit().stream()
                        : Stream.of(library))
            .toList();
    List<String> missing = new ArrayList<>();
    List<File> jars = fetchAny(libraries, library -> missing.add(library.toString()));
    if (!missing.isEmpty()) {
      throw new RunException(
          "Maven cannot fetch " + String.join(", ", missing) + "\n" + firstError());
    }
    return jars;
  }

  /**
   * Returns the jar of a library that needs no other. Maven takes two seconds to start, so it is
   * not asked for a jar that it has fetched to its usual place before.
   */
  public File fetchOne(Dependency library) throws IOException, InterruptedException {
    File fetched =
        FileUtils.getFile(
            FileUtils.getUserDirectory(), ".m2", "repository", library.pathInRepository());
    return fetched.isFile() ? fetched : fetchAll(List.of(library)).get(0);
  }

  /**
   * Returns as many jars as can be had. A POM often names libraries that its program does not need.
   */
  List<File> fetchAny(List<Dependency> libraries, Consumer<Dependency> missing)
      throws IOException, InterruptedException {
    libraries.stream().filter(library -> !library.isWhole()).forEach(missing);
    List<Dependency> whole = libraries.stream().filter(Dependency::isWhole).toList();
    Optional<List<File>> together =
        whole.isEmpty() ? Optional.of(List.of()) : fetch(List.of(whole)).get(0);
    if (together.isPresent()) {
      return together.get();
    }
    List<Optional<List<File>>> each =
        whole.size() == 1 ? List.of(together) : fetch(whole.stream().map(List::of).toList());
    IntStream.range(0, whole.size())
        .filter(i -> each.get(i).isEmpty())
        .mapToObj(whole::get)
        .forEach(missing);
    // As in Maven, a version that the POM names wins over one that another library needs.
    return Stream.concat(
            each.stream().flatMap(Optional::stream).flatMap(jars -> jars.stream().limit(1)),
            each.stream().flatMap(Optional::stream).flatMap(List::stream))
        .distinct()
        .toList();
  }

  /**
   * Makes a module of each group, so that one call of Maven can fail for some and not for others.
   */
  private List<Optional<List<File>>> fetch(List<List<Dependency>> groups)
      throws IOException, InterruptedException {
    progress.accept("asking Maven for the libraries...");
    File build = Files.createTempDirectory(folder.toPath(), "maven").toFile();
    StringBuilder modules = new StringBuilder();
    for (int i = 0; i < groups.size(); i++) {
      modules.append("<module>m" + i + "</module>");
      writePom(
          new File(build, "m" + i),
          "<dependencies>"
              + groups.get(i).stream().map(Dependency::toXml).collect(Collectors.joining())
              + "</dependencies>");
    }
    writePom(build, "<modules>" + modules + "</modules>");
    run(build);
    List<Optional<List<File>>> answers = new ArrayList<>();
    for (int i = 0; i < groups.size(); i++) {
      File answer = new File(build, "m" + i + "/" + ANSWER);
      answers.add(
          answer.exists()
              ? Optional.of(
                  Stream.of(
                          StringUtils.split(Files.readString(answer.toPath()), File.pathSeparator))
                      .map(File::new)
                      .toList())
              : Optional.empty());
    }
    return answers;
  }

  private void run(File build) throws IOException, InterruptedException {
    File said = new File(build, "log");
    ProcessBuilder command =
        new ProcessBuilder(
                "mvn",
                "-B",
                "-q",
                "--fail-never",
                "-f",
                build.getPath(),
                GOAL,
                "-Dmdep.outputFile=" + ANSWER,
                "-DincludeScope=runtime")
            .redirectErrorStream(true)
            .redirectOutput(said);
    command
        .environment()
        .merge("MAVEN_OPTS", "-XX:TieredStopAtLevel=1", (users, ours) -> ours + " " + users);
    Process maven;
    try {
      maven = command.start();
    } catch (IOException e) {
      throw new RunException(
          "the program's libraries need Maven, and there is no mvn\nInstall it, or name their files with --lib JAR",
          e);
    }
    try {
      maven.waitFor();
    } finally {
      maven.destroy();
    }
    log = FileUtils.readFileToString(said, UTF_8);
  }

  /**
   * Each version of Maven spreads an error over its lines in another way. The line with the cause
   * names an artifact.
   */
  String firstError() {
    return log.lines()
        .filter(line -> CAUSE.matcher(line).find())
        .findFirst()
        .or(() -> log.lines().filter(line -> line.contains("[ERROR]")).findFirst())
        .orElse(log)
        .replaceFirst(".*?(?=" + CAUSE + ")", "")
        .replaceFirst("( -> \\[Help| during a previous attempt).*", "");
  }

  private static void writePom(File module, String content) throws IOException {
    FileUtils.write(
        new File(module, "pom.xml"),
        "<project><modelVersion>4.0.0</modelVersion><groupId>nline.run</groupId><artifactId>%s</artifactId><version>1</version><packaging>pom</packaging>%s</project>"
            .formatted(module.getName(), content),
        UTF_8);
  }
}
