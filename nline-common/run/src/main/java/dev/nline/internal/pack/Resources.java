package dev.nline.internal.pack;

import dev.nline.internal.program.ProgramFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.ClassUtils;
import org.apache.commons.lang3.StringUtils;

/**
 * Chooses the files beside a program's sources that go into its jar. A pasted program may lie in
 * any folder, among files that must not be handed in.
 */
final class Resources {
  /** By Maven's rules, these folders hold only what belongs to the program. */
  private static final List<String> OF_THE_PROGRAM = List.of("src/main/java", "src/main/resources");

  private static final Set<String> READS_RESOURCE =
      Set.of(
          "getResource", "getResourceAsStream", "addResource", "addDefaultResource", "getBundle");

  private Resources() {}

  /** Takes all names and texts in the program's classes. */
  static void add(List<File> folders, ProgramFiles program, Set<String> words, Contents contents)
      throws IOException {
    // Eclipse keeps a project's resources in src. But a single file may lie in a src that holds
    // other things.
    boolean isWholeFolder = program.namedMain().isEmpty();
    for (File folder : folders) {
      Path root = folder.getCanonicalFile().toPath();
      if (OF_THE_PROGRAM.stream().anyMatch(root::endsWith)
          || (isWholeFolder && root.endsWith("src"))) {
        contents.addFilesUnder(
            root.toFile(), name -> !name.endsWith(".class") && !name.endsWith(".jar"));
      } else if (!Collections.disjoint(words, READS_RESOURCE)) {
        for (String name : namesIn(words, program.classes())) {
          if (new File(folder, name).isFile()) {
            contents.add(new File(folder, name), name);
          }
        }
      }
    }
  }

  /** Returns each name of a resource that one of these texts may stand for. */
  private static Set<String> namesIn(Set<String> words, List<String> classes) {
    Set<String> packages =
        classes.stream()
            .map(name -> ClassUtils.getPackageName(name).replace('.', '/') + "/")
            .collect(Collectors.toSet());
    packages.add("/");
    return words.stream()
        .flatMap(word -> Stream.of(word, word.replace('.', '/') + ".properties"))
        .flatMap(word -> packages.stream().map(start -> word.startsWith("/") ? word : start + word))
        .map(name -> StringUtils.removeStart(name, "/"))
        .filter(name -> !name.matches("(?s)/.*|(.*/)?\\..*|.*\\.(java|class)"))
        .collect(Collectors.toSet());
  }
}
