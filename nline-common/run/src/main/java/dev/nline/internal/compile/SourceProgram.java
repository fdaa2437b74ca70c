package dev.nline.internal.compile;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.nline.internal.files.RunException;
import dev.nline.internal.files.Storage;
import dev.nline.internal.program.ProgramFiles;
import dev.nline.text.Printable;
import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.ClassUtils;
import org.jspecify.annotations.Nullable;

/** Compiles a source file with the sources that it needs, or else all sources of a folder. */
public final class SourceProgram {
  /**
   * A text in quotes that may name a class, or that needs a database's driver or a cloud's file
   * system.
   */
  private static final Pattern NAMED_AT_RUN_TIME =
      Pattern.compile("\"(?:jdbc:|(?:s3a|wasbs?|abfss?|oss|gs)://|((?:[a-z]\\w*\\.)+[A-Z]\\w*)\")");

  static final String MAVENS_SOURCES = "src/main/java";

  /**
   * What the user has given beside the program.
   *
   * @param words the rest of the command line, which may name classes
   * @param isForCluster whether to leave out the POM's libraries for tests, and its parts of Hadoop
   */
  public record Options(
      @Nullable Charset encoding,
      List<File> libraries,
      List<String> words,
      Maven maven,
      boolean isForCluster,
      Consumer<String> warnings) {}

  private final String namedMain;
  private final Compilation.Request request;
  private final List<File> sources;
  private final List<File> libraries;
  private final List<File> resourceFolders = new ArrayList<>();

  private SourceProgram(
      File named, Compilation.Request request, Compilation done, File top, List<File> libraries) {
    namedMain = named.isFile() ? FilenameUtils.getBaseName(named.getName()) : "";
    this.request = request;
    this.libraries = libraries;
    sources = done.sources().stream().map(source -> source.file).toList();
    File root = request.tree().root;
    if (root.toPath().endsWith(MAVENS_SOURCES)) {
      resourceFolders.add(new File(root.getParentFile(), "resources"));
    }
    Collections.addAll(resourceFolders, top, root);
  }

  /**
   * Compiles into {@code classes}. If sources do not compile, the error has the compiler's own
   * words.
   */
  public static SourceProgram compile(File named, File classes, Options options)
      throws IOException, InterruptedException {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    if (compiler == null) {
      throw new RunException("this Java has no compiler\nInstall a JDK, or name a jar");
    }
    Optional<Pom> pom = Pom.above(named, options.warnings);
    Charset encoding =
        Optional.ofNullable(options.encoding).or(() -> pom.flatMap(Pom::encoding)).orElse(UTF_8);
    File top =
        named.isFile()
            ? requireNonNullElse(named.getParentFile(), new File("."))
            : new File(named, MAVENS_SOURCES).isDirectory()
                ? new File(named, MAVENS_SOURCES)
                : named;
    List<File> first = named.isFile() ? List.of(named) : sourcesUnder(top);
    SourceTree tree =
        new SourceTree(
            first.get(0),
            options.libraries.stream().filter(File::isDirectory).toList(),
            compiler,
            encoding);
    Compilation.Request request =
        new Compilation.Request(
            compiler,
            named.isFile() ? withNamedNeighbours(named, tree, options.words) : first,
            tree,
            encoding,
            classes,
            OptionalInt.empty());

    List<File> libraries = new ArrayList<>(options.libraries);
    Compilation done = Compilation.of(request, libraries);
    CompileErrors.requireDecodable(done, encoding);
    // A course's POM may name hundreds of megabytes that this one program has no use for.
    if (pom.isPresent() && needsMoreLibraries(done, classes, options.words)) {
      libraries.addAll(librariesOf(pom.get(), options));
      done = done.errors().isEmpty() ? done : Compilation.of(request, libraries);
      CompileErrors.requireDecodable(done, encoding);
    }
    if (!done.errors().isEmpty()) {
      throw new RunException(
          new CompileErrors(done).message() + (named.isFile() ? "" : adviceOnFolder(done)));
    }

    return new SourceProgram(named, request, done, top, libraries);
  }

  public ProgramFiles files() {
    return new ProgramFiles(
        Stream.of(List.of(request.classes()), resourceFolders, libraries)
            .flatMap(List::stream)
            .toList(),
        sources,
        ProgramFiles.classesIn(request.classes()),
        namedMain);
  }

  /** Returns the folders in which it finds its resources. Some also hold its sources. */
  public List<File> resourceFolders() {
    return resourceFolders;
  }

  /** Returns the jars and folders that it needs when it runs. */
  public List<File> libraries() {
    return libraries.stream()
        .filter(library -> Compilation.lombokIn(List.of(library)).isEmpty())
        .toList();
  }

  /** Replaces its classes by those for this Java. If it does not compile for that, returns why. */
  public Optional<String> compileFor(int java) throws IOException {
    FileUtils.cleanDirectory(request.classes());
    Compilation done = Compilation.of(request.forJava(java), libraries);
    return done.errors().isEmpty() ? Optional.empty() : Optional.of(CompileErrors.listOf(done));
  }

  private static List<File> sourcesUnder(File folder) throws RunException {
    List<File> sources =
        FileUtils.listFiles(folder, null, true).stream()
            .filter(SourceFile::isSource)
            .sorted()
            .toList();
    if (sources.isEmpty()) {
      throw RunException.about(folder.getPath(), "holds no .java file");
    }
    return sources;
  }

  /**
   * The compiler cannot know that a class is needed whose name is only in a text, or on the command
   * line.
   */
  private static List<File> withNamedNeighbours(File source, SourceTree tree, List<String> words)
      throws IOException {
    String text =
        FileUtils.readFileToString(source, ISO_8859_1)
            + words.stream().collect(Collectors.joining("\" \"", "\"", "\""));
    List<File> files = new ArrayList<>(List.of(source));
    for (Map.Entry<String, File> neighbour : tree.neighbours().entrySet()) {
      File file = neighbour.getValue();
      String name = neighbour.getKey();
      boolean isNamed =
          Pattern.compile("[\"=]" + Pattern.quote(name) + "[\"$]").matcher(text).find()
              || words.contains(ClassUtils.getShortClassName(name));
      if (isNamed && files.stream().noneMatch(known -> known.getName().equals(file.getName()))) {
        files.add(file);
      }
    }
    return files;
  }

  private static boolean needsMoreLibraries(Compilation done, File classes, List<String> words)
      throws IOException {
    if (!done.errors().isEmpty()) {
      return done.errors().stream().anyMatch(CompileErrors::lacksLibrary);
    }
    List<String> texts =
        new ArrayList<>(
            words.stream().filter(word -> word.contains(":")).map(word -> '"' + word).toList());
    for (SourceFile source : done.sources()) {
      texts.add(source.text());
    }
    for (String text : texts) {
      for (Matcher named = NAMED_AT_RUN_TIME.matcher(text); named.find(); ) {
        String file = requireNonNullElse(named.group(1), "").replace('.', '/') + ".class";
        if (ClassLoader.getSystemResource(file) == null && !new File(classes, file).exists()) {
          return true;
        }
      }
    }
    return false;
  }

  private static List<File> librariesOf(Pom pom, Options options)
      throws IOException, InterruptedException {
    List<File> jars = new ArrayList<>(pom.localJars());
    List<Dependency> wanted = new ArrayList<>(pom.dependencies(options.isForCluster));
    wanted.removeIf(
        library ->
            options.libraries.stream()
                .anyMatch(
                    jar -> jar.getName().matches(Pattern.quote(library.artifact()) + "-\\d.*")));
    String name = Storage.shortName(Storage.local(pom.file));
    jars.addAll(
        options.maven.fetchAny(
            wanted,
            missing -> options.warnings.accept(whyMissing(missing, Printable.escape(name)))));
    return jars;
  }

  private static String whyMissing(Dependency library, String pom) {
    String name = Printable.escape(library.group() + ":" + library.artifact());
    return library.isWhole()
        ? "Maven cannot fetch %s, which %s names"
            .formatted(Printable.escape(library.toString()), pom)
        : "%s is left out, since %s takes its version from a BOM or a remote parent\nIf the program needs it, put --lib %s:VERSION before the program. In that POM's folder, mvn dependency:list shows the version"
            .formatted(name, pom, name);
  }

  /** In a folder of several programs, the errors may be those of another. */
  private static String adviceOnFolder(Compilation failed) throws IOException {
    int mains = 0;
    for (SourceFile source : failed.sources()) {
      mains += source.text().matches("(?s).*\\bvoid\\s+main\\s*\\(.*") ? 1 : 0;
    }
    return mains > 1
        ? "\nThis folder holds several programs. Name the .java file of one, and only what that needs is compiled"
        : "";
  }
}
