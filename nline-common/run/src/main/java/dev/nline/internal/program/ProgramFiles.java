package dev.nline.internal.program;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.nline.internal.files.RunException;
import dev.nline.internal.task.OwnClasses;
import dev.nline.text.Printable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.util.RunJar;
import org.jspecify.annotations.Nullable;

/**
 * A program as the user has named it: a source file, a folder of sources, or a jar.
 *
 * @param classPath where its classes and resources are
 * @param sources none for a jar
 * @param classes the names of its classes
 * @param namedMain the simple or full name of the main class that the file or the jar gives; else
 *     empty
 */
public record ProgramFiles(
    List<File> classPath, List<File> sources, List<String> classes, String namedMain) {
  /** Unpacks a jar into {@code folder}, and lays out its class path as {@code hadoop jar} does. */
  public static ProgramFiles ofJar(File named, List<File> libraries, File folder)
      throws IOException {
    try (JarFile jar = new JarFile(named)) {
      RunJar.unJar(named, folder, RunJar.MATCH_ANY);
      String main =
          jar.getManifest() == null
              ? null
              : jar.getManifest().getMainAttributes().getValue("Main-Class");
      File[] bundled = requireNonNullElse(new File(folder, "lib").listFiles(), new File[0]);
      return new ProgramFiles(
          Stream.of(
                  Stream.of(folder, named, new File(folder, "classes")),
                  Stream.of(bundled).sorted(),
                  libraries.stream())
              .flatMap(files -> files)
              .toList(),
          List.of(),
          classNames(
              jar.stream()
                  .map(JarEntry::getName)
                  .filter(name -> !name.startsWith("META-INF/"))
                  .map(name -> name.replaceFirst("^classes/", ""))),
          requireNonNullElse(main, ""));
    } catch (java.util.zip.ZipException e) {
      throw RunException.about(named.getPath(), "is no .java file, folder of sources or jar");
    }
  }

  /** Returns the names of the classes in a folder of class files. */
  public static List<String> classesIn(File folder) {
    return classNames(
        FileUtils.listFiles(folder, null, true).stream()
            .map(file -> folder.toURI().relativize(file.toURI()).getPath()));
  }

  /**
   * Returns the main class. Takes the name that the user has given, if any, and the program's
   * arguments.
   */
  public String mainClass(@Nullable String given, List<String> arguments, Program loaded)
      throws RunException {
    String wanted = requireNonNullElse(given, namedMain);
    List<String> candidates =
        classes.stream()
            .filter(name -> wanted.isEmpty() || ("." + name).endsWith("." + wanted))
            .toList();
    List<String> matching = candidates.stream().filter(loaded::hasMain).toList();
    if (given == null && !arguments.isEmpty() && (namedMain.isEmpty() || !sources.isEmpty())) {
      requireNoClassName(arguments.get(0), matching);
    }
    if (matching.size() == 1 || matching.contains(wanted)) {
      return matching.contains(wanted) ? wanted : matching.get(0);
    }
    List<String> choices = classes.stream().filter(loaded::hasMain).map(Printable::escape).toList();
    throw new RunException(
        (matching.isEmpty()
                ? ("no class " + Printable.escape(wanted)).strip()
                    + loaded
                        .whyUnloadable(candidates)
                        .map(why -> " can be started\n" + why)
                        .orElse(" has a public static void main(String[] args)")
                : "several classes have a main method")
            + (choices.isEmpty() ? "" : "\nName one with --main: " + String.join(", ", choices)));
  }

  /**
   * {@code hadoop jar} takes the class there. It would move the arguments along, and many programs
   * delete their second.
   */
  private void requireNoClassName(String argument, List<String> mains) throws RunException {
    for (String main : mains) {
      if (main.replaceFirst(".*\\.", "").equals(argument.replaceFirst(".*\\.", ""))
          && (sources.isEmpty() || !new File(argument).exists())) {
        throw RunException.about(
            argument,
            "is a main class, and would be taken for an argument\nTake it out from behind the program, and put --main %s before that"
                .formatted(Printable.escape(main)));
      }
    }
  }

  /**
   * A jar may hold whole libraries. A main class with no package gives no way to tell them apart.
   */
  public Set<String> ownClasses(String mainClass) {
    return classes.stream()
        .filter(
            name ->
                !sources.isEmpty()
                    || (OwnClasses.isOwn(name)
                        && (!mainClass.contains(".") || OwnClasses.sharesOwner(name, mainClass))))
        .collect(Collectors.toSet());
  }

  /** Returns {@code FILE:LINE} of each line of source that has a match. */
  public List<String> linesWith(Pattern pattern) throws IOException {
    List<String> places = new ArrayList<>();
    for (File source : sources) {
      List<String> lines = new String(Files.readAllBytes(source.toPath()), UTF_8).lines().toList();
      IntStream.range(0, lines.size())
          .filter(line -> pattern.matcher(lines.get(line)).find())
          .forEach(line -> places.add(source.getName() + ":" + (line + 1)));
    }
    return places;
  }

  private static List<String> classNames(Stream<String> files) {
    return files
        .filter(file -> file.endsWith(".class"))
        .map(file -> file.replaceFirst("\\.class$", "").replace('/', '.'))
        .sorted()
        .toList();
  }
}
