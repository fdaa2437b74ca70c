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
                + " -DgroupId=com.example -DartifactId=line-words")
        .succeeded();
    Path project = sandbox.checkout.resolveSibling("line-words");
    shell.run("./nline new line-words --dir ../copied --package com.example").succeeded();

    assertThat(Files.readAllLines(project.resolve("pom.xml"))).hasSizeLessThanOrEqualTo(120);
    shell
        .run(
            "cd .. && diff -r line-words/src copied/src && sed s/nline-line/line/ copied/pom.xml | diff - line-words/pom.xml")
        .succeeded();
    assertThat(
            shell
                .run(
                    "cd ../line-words && mvn -B verify org.apache.maven.plugins:maven-dependency-plugin:3.11.0:build-classpath -DincludeScope=runtime -Dmdep.outputFile=runtime")
                .succeeded())
        .contains("Tests run: 3, Failures: 0");
    String main =
        "cd ../line-words && java -cp \"target/classes:$(cat runtime)\" com.example.LineWordsJob ";
    assertThat(shell.run("echo a b a >../line-words/in; " + main + "in out").succeeded())
        .contains("line-words: done", "a  2");
    assertThat(shell.run(main + "missing other").refused())
        .endsWith("line-words: missing: no such file or folder\n");
    try (JarFile thin = new JarFile(project.resolve("target/line-words.jar").toFile())) {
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

    assertThat(shell.run("mvn -B -f ../all test").output())
        .contains("Tests run: 13, Failures: 13, Errors: 0")
        .doesNotContain("Expected the job to succeed");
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
  void aClassicProjectPrintsHadoopsLogAndIsPointedToRun() throws Exception {
    shell.run("./nline new course --from classic --dir ../course").succeeded();
    assertThat(shell.run("mvn -B -f ../course verify").succeeded())
        .contains("Tests run: 1, Failures: 0");

    assertThat(
            shell
                .run(
                    "java -jar ../course/target/*-standalone.jar docs/samples/ten-rows.tsv ../by-java")
                .succeeded())
        .contains("number of splits:3");
    assertThat(shell.run("./nline cluster ../course docs/samples/ten-rows.tsv ../no").output())
        .contains("nline [cluster] run");
    assertThat(shell.run("./nline run ../course docs/samples/ten-rows.tsv ../by-run").succeeded())
        .contains("3 splits by NLineInputFormat");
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
