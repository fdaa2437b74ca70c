package dev.nline.internal.compile;

import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticListener;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.StandardLocation;

/**
 * One call of the compiler.
 *
 * @param sources the files that it was given, and those that it found to be needed
 */
record Compilation(List<SourceFile> sources, List<Diagnostic<? extends JavaFileObject>> errors) {
  /** What stays the same if the sources are compiled again with more libraries. */
  record Request(
      JavaCompiler compiler,
      List<File> first,
      SourceTree tree,
      Charset encoding,
      File classes,
      OptionalInt release) {
    Request with(List<File> more) {
      return new Request(compiler, more, tree, encoding, classes, release);
    }

    Request forJava(int java) {
      return new Request(compiler, first, tree, encoding, classes, OptionalInt.of(java));
    }
  }

  static Compilation of(Request request, List<File> libraries) throws IOException {
    Set<SourceFile> read = new LinkedHashSet<>();
    List<Diagnostic<? extends JavaFileObject>> errors = new ArrayList<>();
    DiagnosticListener<JavaFileObject> listener =
        said -> {
          if (said.getKind() == Diagnostic.Kind.ERROR) {
            errors.add(said);
          }
        };
    List<SourceFile> first =
        request.first.stream()
            .map(file -> new SourceFile(file, "", request.encoding, read))
            .toList();
    try (JavaFileManager files = new Files(request, read)) {
      request
          .compiler
          .getTask(Writer.nullWriter(), files, listener, options(request, libraries), null, first)
          .call();
    }
    // Lombok works only on the files that the compiler is given, and not on those that it finds.
    return lombokIn(libraries).isPresent() && read.size() > first.size()
        ? of(request.with(read.stream().map(source -> source.file).toList()), libraries)
        : new Compilation(List.copyOf(read), errors);
  }

  /** Hadoop comes first, as it does when the program runs. */
  private static List<String> options(Request request, List<File> libraries) {
    String classPath =
        Stream.concat(
                Stream.of(System.getProperty("java.class.path")),
                libraries.stream().map(File::getPath))
            .collect(Collectors.joining(File.pathSeparator));
    List<String> options =
        new ArrayList<>(
            List.of(
                "-nowarn",
                "-g",
                "-Xprefer:source",
                "-XDstringConcat=inline",
                "-d",
                request.classes.getPath(),
                "-cp",
                classPath));
    request.release.ifPresent(
        java -> Collections.addAll(options, "--release", Integer.toString(java)));
    lombokIn(libraries)
        .ifPresentOrElse(
            lombok -> Collections.addAll(options, "-processorpath", lombok.getPath()),
            () -> options.add("-proc:none"));
    return options;
  }

  static Optional<File> lombokIn(List<File> libraries) {
    return libraries.stream()
        .filter(jar -> jar.getName().matches("lombok(-[\\d.]+)?\\.jar"))
        .findFirst();
  }

  /** Offers the compiler the sources of the tree. */
  private static final class Files extends ForwardingJavaFileManager<JavaFileManager> {
    private final Request request;
    private final Set<SourceFile> read;

    Files(Request request, Set<SourceFile> read) {
      super(request.compiler.getStandardFileManager(null, null, null));
      this.request = request;
      this.read = read;
    }

    @Override
    public boolean hasLocation(Location location) {
      return location == StandardLocation.SOURCE_PATH || super.hasLocation(location);
    }

    @Override
    public Iterable<JavaFileObject> list(
        Location location, String packageName, Set<JavaFileObject.Kind> kinds, boolean recurse)
        throws IOException {
      return location != StandardLocation.SOURCE_PATH
          ? super.list(location, packageName, kinds, recurse)
          : request.tree.classesOf(packageName).entrySet().stream()
              .<JavaFileObject>map(
                  type -> new SourceFile(type.getValue(), type.getKey(), request.encoding, read))
              .toList();
    }

    @Override
    public String inferBinaryName(Location location, JavaFileObject file) {
      return file instanceof SourceFile source
          ? source.className
          : super.inferBinaryName(location, file);
    }
  }
}
