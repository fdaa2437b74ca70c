package dev.nline.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The projects that a student starts with: the archetype, the default copy, and the exercises. */
class FirstProjectIT {
  private static Sandbox sandbox;
  private static Shell shell;

  @BeforeAll
  static void copyTheCheckout(@TempDir Path home) throws Exception {
    sandbox = new Sandbox(home);
    shell = sandbox.shell;
  }

  @Test
  void theArchetypeMakesTheProjectOfNlineNewAndItsMainRunsAsInAnIde() throws Exception {
    shell
        .run(
            "cd .. && mvn -B org.apache.maven.plugins:maven-archetype-plugin:3.4.1:generate -DarchetypeCatalog=local -DarchetypeGroupId=dev.nline -DarchetypeArtifactId=nline-archetype"
                + " -DarchetypeVersion="
                + System.getProperty("nline.version")
                + " -DgroupId=com.example -DartifactId=2026-lab")
        .succeeded();
    Path project = sandbox.checkout.resolveSibling("2026-lab");
    shell.run("./nline new 2026-lab --dir ../copied --package com.example").succeeded();

    shell
        .run(
            "cd .. && diff -r 2026-lab/src copied/src && diff -r 2026-lab/.github copied/.github && diff 2026-lab/.gitignore copied/.gitignore && sed s/nline-2026/2026/ copied/pom.xml | diff - 2026-lab/pom.xml")
        .succeeded();
    assertThat(
            shell
                .run(
                    "cd ../2026-lab && mvn -B verify org.apache.maven.plugins:maven-dependency-plugin:3.11.0:build-classpath -DincludeScope=runtime -Dmdep.outputFile=runtime")
                .succeeded())
        .contains("Tests run: 3, Failures: 0");
    String main =
        "cd ../2026-lab && java -cp \"target/classes:$(cat runtime)\" com.example.My2026LabJob ";
    assertThat(shell.run("echo a b a >../2026-lab/in; " + main + "in out").succeeded())
        .contains("2026-lab: done", "a  2");
    assertThat(shell.run(main + "missing other").refused())
        .endsWith("2026-lab: missing: no such file or folder\n");
    try (JarFile thin = new JarFile(project.resolve("target/2026-lab.jar").toFile())) {
      assertThat(thin.stream().map(JarEntry::getName))
          .contains("dev/nline/input/Line.class", "org/apache/commons/compress/utils/IOUtils.class")
          .noneMatch(name -> name.matches("(org/apache/hadoop|com/ibm)/.*"));
    }
  }

  /** The recipes' own build runs the same tests on the solutions. */
  @Test
  void eachExerciseCompilesAndFailsItsTests() throws Exception {
    String made =
        "for e in top join secondary-sort index; do ./nline new $e --from $e --exercise --dir ../$e --package course && mkdir -p ../all && cp -R ../$e/* ../all || exit 1; done";
    shell.run(made).succeeded();
    assertThat(shell.run("cat ../index/README.md").succeeded())
        .startsWith("# Your task\n\nFor each word, list the files")
        .doesNotContain("Solution");

    assertThat(shell.run("mvn -B -f ../all test").output())
        .contains("Tests run: 13, Failures: 13, Errors: 0")
        .doesNotContain("Expected the job to succeed");
  }

  @Test
  void anEndlessLoopFailsAHandoutsTestAndItsReadmeSaysWhatItDoes() throws Exception {
    shell.run("./nline new loop --from top --exercise --dir ../loop --package course").succeeded();
    Files.writeString(
        sandbox.checkout.resolve("../loop/src/test/java/course/LoopTest.java"),
        "class LoopTest { @org.junit.jupiter.api.Test void spins() { while (true) {} } }");

    assertThat(
            shell
                .run(
                    "sed -i.bak 's/= 60 s/= 1 s/' ../loop/pom.xml && mvn -B -f ../loop test -Dtest=LoopTest")
                .output())
        .contains("timed out after 1 second", "BUILD FAILURE");
    assertThat(
            shell
                .run("./nline new sums --from parity --dir ../sums && cat ../sums/README.md")
                .succeeded())
        .contains("odd")
        .doesNotContain("word");
  }

  @Test
  void aCopyOfWordCountGetsItsLibrariesAndLosesItsDeclarations() throws Exception {
    shell.run("./nline new words --from wordcount --dir ../words").succeeded();

    assertThat(shell.run("./nline ../words --words natural docs/samples/to-be.txt -").succeeded())
        .contains("be\t3");
    assertThat(shell.run("grep -rE 'NoSharedState|AcceptsPackedSplits' ../words/src").status())
        .isOne();
  }

  @Test
  void aChainRunsOnYarn() throws Exception {
    assertThat(
            shell
                .run(
                    "./nline cluster recipes top -k 1 docs/samples/to-be.txt - 2>../log || cat ../log")
                .succeeded())
        .isEqualTo("be\t3\n");
  }
}
