package dev.nline.internal.program;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import dev.nline.internal.files.RunException;
import dev.nline.text.Printable;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.ClassUtils;
import org.apache.commons.lang3.StringUtils;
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
  /**
   * Compiles sources, or unpacks a jar's libraries, into {@code folder}. If sources do not compile,
   * the error has the compiler's own words.
   */
  public static ProgramFiles of(String typed, File folder) throws IOException {
    File named = new File(typed);
    if (!named.exists()) {
      throw RunException.about(typed, "no such file or folder");
    }
    try {
      return named.isFile() && !typed.endsWith(".java")
          ? ofJar(named, folder)
          : ofSources(named, folder);
    } catch (java.util.zip.ZipException e) {
      throw RunException.about(typed, "is no .java file, folder of sources or jar");
    }
  }

  /** As for Hadoop, the jars in its folder {@code lib} are on its class path. */
  private static ProgramFiles ofJar(File named, File folder) throws IOException {
    try (JarFile jar = new JarFile(named)) {
      RunJar.unJar(named, folder, Pattern.compile("lib/[^/]+\\.jar"));
      String main =
          jar.getManifest() == null
              ? null
              : jar.getManifest().getMainAttributes().getValue("Main-Class");
      return new ProgramFiles(
          Stream.concat(Stream.of(named), FileUtils.listFiles(folder, null, true).stream().sorted())
              .toList(),
          List.of(),
          classNames(jar.stream().map(JarEntry::getName)),
          requireNonNullElse(main, ""));
    }
  }

  private static ProgramFiles ofSources(File named, File folder) throws IOException {
    File mavens = new File(named, "src/main/java");
    File root =
        named.isFile()
            ? requireNonNullElse(named.getParentFile(), new File("."))
            : mavens.isDirectory() ? mavens : named;
    List<File> sources =
        FileUtils.listFiles(root, new String[] {"java"}, named.isDirectory()).stream()
            .filter(file -> !file.getName().matches("(package|module)-info\\.java|\\..*"))
            .sorted()
            .toList();
    if (sources.isEmpty()) {
      throw RunException.about(named.getPath(), "holds no .java file");
    }
    compile(
        sources,
        folder,
        named.isFile()
            ? "A file is compiled with the others in its folder. Move those that are no part of it or, if it has several packages, name their top folder"
            : "All sources under the folder are compiled");
    List<String> classes =
        classNames(
            FileUtils.listFiles(folder, null, true).stream()
                .map(file -> folder.toURI().relativize(file.toURI()).getPath()));
    return new ProgramFiles(
        List.of(
            folder,
            root.equals(mavens) ? new File(named, "src/main/resources") : root,
            abovePackage(root, classes)),
        sources,
        classes,
        named.isFile() ? named.getName().replace(".java", "") : "");
  }

  /** Returns the folder from which a class finds the resources beside its source. */
  private static File abovePackage(File sources, List<String> classes) throws IOException {
    String steps =
        classes.isEmpty()
            ? ""
            : ClassUtils.getPackageName(classes.get(0)).replace('.', File.separatorChar);
    return new File(StringUtils.removeEnd(sources.getCanonicalPath(), File.separator + steps));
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

  /** Returns {@code FILE:LINE} of each line of source that has a match. */
  public List<String> linesWith(Pattern pattern) throws IOException {
    List<String> places = new ArrayList<>();
    for (File source : sources) {
      List<String> lines = Files.readAllLines(source.toPath(), ISO_8859_1);
      IntStream.range(0, lines.size())
          .filter(line -> pattern.matcher(lines.get(line)).find())
          .forEach(line -> places.add(source.getName() + ":" + (line + 1)));
    }
    return places;
  }

  private static void compile(List<File> sources, File folder, String scope) throws IOException {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    if (compiler == null) {
      throw new RunException("this Java has no compiler\nInstall a JDK, or name a jar");
    }
    Stream<String> options =
        Stream.of("-proc:none", "-nowarn", "-g", "-encoding", "UTF-8", "-d", folder.getPath());
    String[] args =
        Stream.concat(
                options,
                sources.stream().map(source -> source.getPath().replaceFirst("^(?=[-@])", "./")))
            .toArray(String[]::new);
    ByteArrayOutputStream said = new ByteArrayOutputStream();
    if (compiler.run(null, said, said, args) != 0) {
      throw new RunException(
          "the sources do not compile\n"
              + said.toString(Charset.defaultCharset()).strip()
              + "\n"
              + scope
              + ". Sources must be UTF-8, with no byte-order mark. A program that needs other libraries than Hadoop must be a jar");
    }
  }

  private static List<String> classNames(Stream<String> files) {
    return files
        .filter(file -> file.endsWith(".class"))
        .map(file -> file.replaceFirst("\\.class$", "").replace('/', '.'))
        .sorted()
        .toList();
  }
}
