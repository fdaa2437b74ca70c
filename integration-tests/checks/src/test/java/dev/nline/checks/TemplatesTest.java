package dev.nline.checks;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is written more than once, so that a copy can travel, stays the same. */
class TemplatesTest {
  private static String read(String file) throws IOException {
    return Files.readString(Path.of("../..", file));
  }

  private static String withoutItsOwn(String pom) {
    return pom.replaceAll("(?m)^(  <artifactId>|    <job.class>).*\n", "")
        .replaceAll("(?s)    <dependency>\\s*<groupId>com.ibm.icu.*?</dependency>\n", "");
  }

  @ParameterizedTest
  @ValueSource(strings = {"nline-parity", "nline-wordcount"})
  void aJobHasThePomOfTheRecipesAndTheVersionsOfTheKit(String job) throws IOException {
    String pom = read(job + "/pom.xml");

    assertThat(withoutItsOwn(pom)).isEqualTo(withoutItsOwn(read("docs/pom.xml")));
    assertThat(read("pom.xml"))
        .contains(
            pom.lines().filter(line -> line.matches(" *<(nline|hadoop).version>.*")).toList());
  }

  @Test
  void theDocsNameEveryPublicMethodOfTheTestKit() throws IOException {
    String docs = read("docs/testing.md");

    assertThat(
            new ClassFileImporter()
                .importPath("target/classes/dev/nline/testkit").stream()
                    .filter(
                        type -> type.getModifiers().contains(JavaModifier.PUBLIC) && !type.isEnum())
                    .flatMap(type -> type.getMethods().stream())
                    .filter(method -> method.getModifiers().contains(JavaModifier.PUBLIC))
                    .map(method -> method.getName())
                    .filter(name -> !name.matches("equals|hashCode|toString")))
        .isNotEmpty()
        .allSatisfy(
            name -> assertThat(docs.matches("(?s).*[`.]" + name + "[`(].*")).as(name).isTrue());
  }

  /** Maven 3.8's own choice runs no Jupiter test, and says nothing. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "docs/pom.xml",
        "docs/testing.md",
        "integration-tests/src/test/resources/foreign/pom.xml"
      })
  void whatUsersCopyNamesASurefireThatRunsJupiter(String file) throws IOException {
    assertThat(read(file))
        .containsPattern("maven-surefire-plugin</artifactId>\\s*<version>3\\.[2-9]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"parity", "wordcount"})
  void aJobsReadmeSaysHowToCopyItAndWhichToCopyFirst(String job) throws IOException {
    String readme = read("nline-" + job + "/README.md");

    assertThat(readme)
        .contains("It shows", "./nline new NAME --from " + job + " ", "`cp -r`")
        .containsPattern(job.equals("parity") ? "Copy this module first" : "nline-parity.* first");
    assertThat(Pattern.compile("]\\((.*?)\\)").matcher(readme).results())
        .isNotEmpty()
        .allSatisfy(link -> assertThat(Path.of("../../nline-" + job, link.group(1))).exists());
  }
}
