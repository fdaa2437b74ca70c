package dev.nline.internal.compile;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nline.internal.files.RunException;
import dev.nline.text.Printable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;

/** Tells why sources do not compile: in the compiler's words, and with advice where some fits. */
final class CompileErrors {
  private static final int SHOWN_ERRORS = 10;
  private static final Pattern IMPORT =
      Pattern.compile(
          "^\\s*import\\s+(?:static\\s+)?([\\w.]+)\\.(\\w+|\\*)\\s*;", Pattern.MULTILINE);
  private static final Pattern PACKAGE = Pattern.compile("(?m)^\\s*package\\s+([\\w.]+)");
  private static final Pattern CLASS_NAME = Pattern.compile("\\b[A-Z]\\w+");
  private static final Pattern UNKNOWN_CLASS =
      Pattern.compile("symbol:\\s+(?:class|variable) ([A-Z]\\w+)");

  private static final Pattern IN_PACKAGE = Pattern.compile("location: package ([\\w.]+)");

  private final Compilation failed;
  private final HadoopNames names;
  private final LibraryAdvice libraries;
  private final Set<String> missingPackages = new HashSet<>();
  private final Set<String> advice = new LinkedHashSet<>();

  CompileErrors(Compilation failed) throws IOException {
    this.failed = failed;
    StringBuilder all = new StringBuilder();
    for (SourceFile source : failed.sources()) {
      all.append(source.text());
    }
    names = new HadoopNames(all);
    libraries = new LibraryAdvice(failed.sources().stream().map(source -> source.file).toList());
  }

  /** The compiler would give an error for each wrong character, so this comes first. */
  static void requireDecodable(Compilation compilation, Charset encoding) throws IOException {
    for (SourceFile source : compilation.sources()) {
      OptionalLong line = source.firstUndecodableLine();
      if (line.isPresent()) {
        throw RunException.about(
            source.getName() + ":" + line.getAsLong(),
            "is not valid %s\nName the sources' encoding before the program, as in --source-encoding %s\nIf their encodings differ, and only comments have such characters, ISO-8859-1 will do"
                .formatted(encoding, firstThatDecodes(source)));
      }
    }
  }

  /** It is only an example. A file may be valid in an encoding that is not its own. */
  private static Charset firstThatDecodes(SourceFile source) throws IOException {
    for (Charset example : List.of(UTF_8, Charset.forName("GBK"))) {
      if (new SourceFile(source.file, "", example, new HashSet<>())
          .firstUndecodableLine()
          .isEmpty()) {
        return example;
      }
    }
    return ISO_8859_1;
  }

  /** Says whether a library could mend an error. */
  static boolean lacksLibrary(Diagnostic<?> error) {
    return error.getCode().matches("compiler\\.err\\.(doesnt\\.exist|cant\\.access)")
        || IN_PACKAGE.matcher(error.getMessage(Locale.ROOT)).find()
        || IMPORT.matcher(sourceLineOf(error)).find();
  }

  /** Returns the first errors, in the compiler's words. */
  static String listOf(Compilation failed) {
    int more = failed.errors().size() - SHOWN_ERRORS;
    return failed.errors().stream()
            .limit(SHOWN_ERRORS)
            .map(Object::toString)
            .collect(Collectors.joining("\n"))
        + (more > 0 ? "\n... and " + Printable.count(more, "more error") : "");
  }

  String message() throws IOException {
    List<String> lines = new ArrayList<>(List.of("the sources do not compile", listOf(failed)));
    for (Diagnostic<? extends JavaFileObject> error : failed.errors()) {
      if (error.getSource() instanceof SourceFile source && !advisesOnImport(error, source)) {
        adviseOnMissingPackage(error, source);
      }
    }
    advice.stream().limit(SHOWN_ERRORS).forEach(lines::add);
    return String.join("\n", lines);
  }

  /** A class of Hadoop's may be missing, or another class of its name may have been imported. */
  private boolean advisesOnImport(Diagnostic<?> error, SourceFile source) throws IOException {
    String said = error.getMessage(Locale.ROOT);
    String line = sourceLineOf(error);
    Matcher unknown = UNKNOWN_CLASS.matcher(said);
    boolean isUnknownName = error.getCode().startsWith("compiler.err.cant.resolve");
    Set<String> suspects =
        isUnknownName
            ? (unknown.find() ? Set.of(unknown.group(1)) : receiverIn(said))
            : CLASS_NAME
                .matcher(line + " " + said)
                .results()
                .map(MatchResult::group)
                .collect(Collectors.toSet());
    boolean fits = false;
    for (String name : new TreeSet<>(suspects)) {
      String right = names.fullNameOf(name).orElse(null);
      String imported = importOf(name, source.text()).orElse(null);
      // Java's own Path and FileSystem have their uses in a driver.
      if (right == null
          || right.equals(imported)
          || (imported == null
              ? !isUnknownName || !said.matches("(?s).*symbol:\\s+\\w+ " + name + "\\b.*")
              : imported.startsWith("java.")
                  && !said.contains(right)
                  && !said.startsWith(imported + " is abstract"))) {
        continue;
      }
      advice.add(
          "In %s, import %s%s"
              .formatted(
                  source.file.getName(),
                  right,
                  imported == null ? "" : " in place of " + imported));
      fits = true;
    }
    return fits;
  }

  /** Returns the class in which a method was not found. */
  private static Set<String> receiverIn(String said) {
    Matcher location = Pattern.compile("location:.*?[ .]([A-Z]\\w+)(<.*>)?$").matcher(said);
    return location.find() ? Set.of(location.group(1)) : Set.of();
  }

  private void adviseOnMissingPackage(Diagnostic<?> error, SourceFile source) throws IOException {
    Matcher imported = IMPORT.matcher(sourceLineOf(error));
    Matcher unknown = UNKNOWN_CLASS.matcher(error.getMessage(Locale.ROOT));
    String missing =
        error.getCode().equals("compiler.err.doesnt.exist")
            ? error.getMessage(Locale.ROOT).replaceFirst("package (\\S+) .*", "$1")
            : IN_PACKAGE
                .matcher(error.getMessage(Locale.ROOT))
                .results()
                .map(found -> found.group(1))
                .filter(name -> Dependency.thatHas(name).isPresent())
                .findFirst()
                .orElse("");
    if (imported.find()
        && !imported.group(2).equals("*")
        && Pattern.compile("\\b" + imported.group(2) + "\\b")
                .matcher(source.text())
                .results()
                .count()
            == 1) {
      advice.add(
          "%s:%d imports a class that is never used, so delete that line"
              .formatted(source.file.getName(), error.getLineNumber()));
    } else if (error
        .getMessage(Locale.ROOT)
        .matches("(?s).*symbol:\\s+(method|static) copyMerge.*FileUtil.*")) {
      advice.add(LibraryAdvice.COPY_MERGE);
    } else if (missing.isEmpty()
        && unknown.find()
        && missingPackages.size() < SHOWN_ERRORS
        && missingPackages.add(unknown.group(1))) {
      String ownPackage =
          PACKAGE
              .matcher(source.text())
              .results()
              .map(found -> found.group(1) + ".")
              .findFirst()
              .orElse("");
      libraries.forMissingClass(ownPackage + unknown.group(1)).ifPresent(advice::add);
    } else if (missing.matches("[a-z]\\w*(\\.\\w+)*")
        && !missing.matches("(java|sun|jdk)\\..*")
        && missingPackages.add(missing)) {
      advice.add(libraries.forMissingPackage(missing));
    }
  }

  private static Optional<String> importOf(String name, String text) {
    return IMPORT
        .matcher(text)
        .results()
        .filter(found -> found.group(2).equals(name))
        .map(found -> found.group(1) + "." + name)
        .findFirst();
  }

  private static String sourceLineOf(Diagnostic<?> error) {
    try {
      return error.getSource() instanceof SourceFile source && error.getLineNumber() > 0
          ? source.text().lines().skip(error.getLineNumber() - 1).findFirst().orElse("")
          : "";
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
