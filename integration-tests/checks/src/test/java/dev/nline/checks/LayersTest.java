package dev.nline.checks;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The layers of docs/architecture.md. */
class LayersTest {
  private static final JavaClasses KIT = new ClassFileImporter().importPath("target/classes");

  /** Each may use only those before it. */
  private static final List<String> INTERNAL =
      List.of(
          "scan",
          "words",
          "settings",
          "decode",
          "files",
          "split",
          "submit",
          "read",
          "plan",
          "csv",
          "format",
          "shuffle",
          "local",
          "feed",
          "commit",
          "process",
          "task",
          "watch",
          "program",
          "output",
          "run",
          "report",
          "command",
          "testing",
          "cluster");

  private static final String FORMAT = "nline-common/format";
  private static final String ENGINE = "nline-common/engine";
  private static final String DRIVER = "nline-common/driver";

  private static Set<String> packagesOf(String module) throws IOException {
    java.nio.file.Path sources = java.nio.file.Path.of("../..", module, "src/main/java");
    try (Stream<java.nio.file.Path> files = Files.walk(sources)) {
      return files
          .filter(Files::isRegularFile)
          .map(
              file ->
                  sources.relativize(file.getParent()).toString().replace(File.separatorChar, '.'))
          .collect(Collectors.toSet());
    }
  }

  @ParameterizedTest
  @CsvSource({
    FORMAT + "," + ENGINE,
    FORMAT + "," + DRIVER,
    ENGINE + "," + DRIVER,
    DRIVER + "," + ENGINE
  })
  void aModuleSharesNoPackageWithAnotherAndDoesNotUseIt(String module, String other)
      throws IOException {
    assertThat(packagesOf(module)).isNotEmpty().doesNotContainAnyElementsOf(packagesOf(other));
    noClasses()
        .that()
        .resideInAnyPackage(packagesOf(module).toArray(String[]::new))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(packagesOf(other).toArray(String[]::new))
        .check(KIT);
  }

  /**
   * The ways into the kit keep their released names, beside the types that the internals use. So
   * each is a layer of its own, above its internals.
   */
  @Test
  void noCircleRunsBetweenTheApiAndTheInternals() {
    slices()
        .assignedFrom(
            new SliceAssignment() {
              @Override
              public SliceIdentifier getIdentifierOf(JavaClass type) {
                String name = type.getName().replaceFirst("\\$.*", "");
                boolean isEntry =
                    name.matches(
                        "dev.nline.(input.ExactNLineInputFormat|cli.LineJob|cli.LocalMode)");
                return type.getName().startsWith("dev.nline.")
                    ? SliceIdentifier.of(isEntry ? name : type.getPackageName())
                    : SliceIdentifier.ignore();
              }

              @Override
              public String getDescription() {
                return "packages";
              }
            })
        .should()
        .beFreeOfCycles()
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
            "..internal.cluster",
            "..wordcount",
            "..parity",
            "..recipes")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("picocli..")
        .check(KIT);
  }

  @Test
  void theApiIsTheNamesThatTheDocsList() throws IOException {
    String docs = Files.readString(java.nio.file.Path.of("../../docs/architecture.md"));

    assertThat(
            KIT.stream()
                .filter(
                    type ->
                        type.isTopLevelClass()
                            && type.getModifiers()
                                .contains(com.tngtech.archunit.core.domain.JavaModifier.PUBLIC))
                .filter(
                    type ->
                        !type.getPackageName()
                            .matches(
                                "dev\\.nline\\.(internal.*|wordcount|parity|recipes|classic|plain)"))
                .map(type -> "`" + type.getSimpleName() + "`"))
        .isNotEmpty()
        .allMatch(docs::contains);
  }
}
