package dev.nline.checks;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.nline.input.ExactNLineInputFormat;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The layers of docs/architecture.md. */
class LayersTest {
  private static final JavaClasses KIT = new ClassFileImporter().importPath("target/classes");

  /** Each may use only those before it. Each group of them is one module's. */
  private static final List<String> INTERNAL =
      Stream.of(
              "scan settings decode files split submit read plan csv format",
              "words feed process",
              "disk output",
              "classes meter shuffle local",
              "task watch report",
              "unseen look way rerun check",
              "commit resume",
              "job command",
              "program compile run pack",
              "testing cluster")
          .flatMap(module -> Stream.of(module.split(" ")))
          .toList();

  private static final List<String> MODULES =
      List.of(
          "format", "mapreduce", "output", "engine", "watch", "check", "resume", "driver", "run");

  private static Set<String> packagesOf(String module) throws IOException {
    java.nio.file.Path sources =
        java.nio.file.Path.of("../../nline-common", module, "src/main/java");
    try (Stream<java.nio.file.Path> files = Files.walk(sources)) {
      return files
          .filter(Files::isRegularFile)
          .map(
              file ->
                  sources.relativize(file.getParent()).toString().replace(File.separatorChar, '.'))
          .collect(Collectors.toSet());
    }
  }

  /**
   * Maven keeps a module from using one that it does not name. But it would let two of them share a
   * package.
   */
  @Test
  void eachPackageLiesInOneModule() throws IOException {
    List<String> packages = new ArrayList<>();
    for (String module : MODULES) {
      packages.addAll(packagesOf(module));
    }
    assertThat(packages).contains("dev.nline.input", "dev.nline.cli").doesNotHaveDuplicates();
  }

  @Test
  void theInternalsDoNotCallBackIntoWhatCallsThem() {
    noClasses()
        .that()
        .resideInAnyPackage(internal(INTERNAL.subList(0, INTERNAL.indexOf("testing"))))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("dev.nline.cli", "dev.nline.mapred")
        .check(KIT);
    noClasses()
        .that()
        .resideInAnyPackage(internal(INTERNAL.subList(0, INTERNAL.indexOf("words"))))
        .should()
        .dependOnClassesThat()
        .areAssignableTo(ExactNLineInputFormat.class)
        .check(KIT);
  }

  private static String[] internal(List<String> names) {
    return names.stream().map(name -> "dev.nline.internal." + name + "..").toArray(String[]::new);
  }

  @Test
  void eachInternalPackageUsesOnlyThoseBelowIt() {
    classes()
        .that()
        .resideInAPackage("dev.nline.internal.*..")
        .should()
        .resideInAnyPackage(internal(INTERNAL))
        .check(KIT);
    for (int i = 0; i + 1 < INTERNAL.size(); i++) {
      noClasses()
          .that()
          .resideInAnyPackage(internal(INTERNAL.subList(i, i + 1)))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(internal(INTERNAL.subList(i + 1, INTERNAL.size())))
          .check(KIT);
    }
  }

  @Test
  void jobsAndRecipesUseNoInternalType() {
    noClasses()
        .that()
        .resideInAnyPackage(
            "dev.nline.wordcount",
            "dev.nline.parity",
            "dev.nline.recipes",
            "dev.nline.classic",
            "dev.nline.plain")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.nline.internal..")
        .check(KIT);
  }

  @Test
  void theBytesKnowNoHadoop() {
    noClasses()
        .that()
        .resideInAnyPackage("dev.nline.text", "..internal.scan", "..internal.words")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.apache.hadoop..")
        .check(KIT);
  }

  @Test
  void onlyTheCommandLineNeedsPicocli() {
    noClasses()
        .that()
        .resideOutsideOfPackages(
            "dev.nline.cli",
            "..internal.command",
            "..internal.compile",
            "..internal.run",
            "..internal.pack",
            "..internal.cluster",
            "..wordcount",
            "..parity",
            "..recipes")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("picocli..")
        .check(KIT);
  }
}
