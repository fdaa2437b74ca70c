package dev.nline.internal.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.nline.internal.compile.Sources;
import dev.nline.internal.program.PathOptions;
import dev.nline.internal.program.PathRules;
import dev.nline.internal.program.Program;
import dev.nline.internal.program.ProgramFiles;
import dev.nline.internal.program.UsedClasses;
import java.io.File;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.GlobFilter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The programs here are only read, and never run. */
class PathAdviceTest {
  @TempDir java.nio.file.Path folder;

  private final Configuration given = new Configuration(false);
  private Places places;
  private UsedClasses used;
  private SiteFiles site;

  private void read(String texts, String statements) throws Exception {
    ProgramFiles files =
        new Sources(folder)
            .write(
                "Main.java",
                "class Main {\nvoid use(String more) { String[] all = {"
                    + texts
                    + "};\n"
                    + statements
                    + " } }")
            .write("Other.java", "class Other { String s = \"hdfs://other.invalid/x\"; }")
            .compile("");
    try (Program program = new Program(files, PathOptions.NONE, folder.toFile())) {
      places = new Places(files);
      used = UsedClasses.of(List.of("Main"), files.ownClasses("Main"), program);
      site = SiteFiles.of(program, given);
    }
  }

  private PathAdvice adviceOn(String texts, String statements) throws Exception {
    read(texts, statements);
    return new PathAdvice(places, used, PathOptions.NONE.rules());
  }

  private ClusterAdvice clusterAdviceOn(String texts, Map<String, String> paths) throws Exception {
    read(texts, "");
    return new ClusterAdvice(
        places,
        used,
        PathOptions.of(paths, false, folder.toFile()),
        site,
        List.of("hdfs://typed.invalid/in"),
        false);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
          "/Users/author/lab/in", "/Users/author/lab/out/" | ;                          | InvalidInputException: file:/Users/author/lab/in | --path /Users/author/lab=.
          "/input", "/about", more + "/input"              | ;                          | InvalidInputException: file:/input          | --path /input=input
          "e:/in", "e:/x/out"                              | more.startsWith("/about"); | UnsupportedFileSystemException: scheme "e"  | --path e:=.
          "D:\\\\my lab\\\\in"                             | ;                          | URISyntaxException: D:%5Cmy%20lab           | --path 'D:\\my lab=.'
          "/shop/logs/in", "/shop/logs/out"                | more.startsWith("/shop");  | InvalidInputException: file:/shop/logs/in   | --path /shop/logs=.
          "/shop/in", "/shop/out"                          | "/shop/1".equals(more);    | InvalidInputException: file:/shop/in        | --path /shop/in=in
          """)
  void aFailureGetsOneRuleForItsOwnPathThatChangesNoComparedText(
      String texts, String statements, String failure, String option) throws Exception {
    assertThat(adviceOn(texts, statements).forFailure(failure).orElseThrow())
        .contains("Main.java:2 names ", "\n  " + option + "\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "String page = \"/shop/cart\"; System.gc(); more.startsWith(page);",
        "} static String page = \"/shop/cart\"; {"
      })
  void aTextInAVariableIsNotTakenForANeighbour(String statements) throws Exception {
    assertThat(
            adviceOn("\"/shop/in\"", statements)
                .forFailure("InvalidInputException: file:/shop/in")
                .orElseThrow())
        .contains("--path /shop/in=in\n");
  }

  @Test
  void aProgramThatChangesFilesGetsAFolderOfItsOwnWhereItWouldMeetTheUsers() throws Exception {
    String deletes = "new java.io.File(all[1]).delete();";

    assertThat(
            adviceOn("\"/lab/in\", \"/lab/out\"", deletes)
                .forFailure("InvalidInputException: file:/lab/in")
                .orElseThrow())
        .contains("--path /lab=.\n");
    assertThat(
            adviceOn("\"/lab/in\", \"/lab/src\"", deletes)
                .forFailure("InvalidInputException: file:/lab/in")
                .orElseThrow())
        .contains("--path /lab=files\n");
    assertThat(
            clusterAdviceOn(
                    "\"hdfs://node.invalid\", \"\" + new java.io.File(more).delete()", Map.of())
                .beforeStart()
                .orElseThrow())
        .contains("--path hdfs://node.invalid=files\n");
  }

  @Test
  void aBackslashInALaterPartOfASumIsNamed() throws Exception {
    assertThat(
            adviceOn("more + \"\\\\in\"", "")
                .forFailure(
                    ExceptionUtils.getStackTrace(catchThrowable(() -> new GlobFilter("lab\\in"))))
                .orElseThrow())
        .contains("Main.java:2 names \\in", "Write / there");
  }

  @Test
  void aPathThatIsAlsoComparedGetsNoRule() throws Exception {
    assertThat(
            adviceOn("\"/shop\"", "more.startsWith(\"/shop\");")
                .forFailure("InvalidInputException: file:/shop")
                .orElseThrow())
        .endsWith("Write your own path there");
  }

  @Test
  void aFailureThatTheProgramHasCaughtGetsNoRule() throws Exception {
    assertThat(adviceOn("\"/Users/author/in\"", "").forUnknownFailure().orElseThrow())
        .contains("Main.java:2 names /Users/author/in")
        .doesNotContain("=");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "NumberFormatException: /Users/author/in",
        "InvalidInputException: file:/typed/by/the/user"
      })
  void aFailureOfAnotherCauseGetsNoAdvice(String failure) throws Exception {
    assertThat(adviceOn("\"/Users/author/in\"", "").forFailure(failure)).isEmpty();
  }

  @Test
  void aRuleForACaseOfASwitchIsRefused() throws Exception {
    read("\"/lab/in\"", "switch (more) { case \"/lab/a\": break; case \"b\": return; default: }");

    PathAdvice.requireNoCaseChanged(used, new PathRules(Map.of("/lab/in", "in")));
    assertThatThrownBy(
            () -> PathAdvice.requireNoCaseChanged(used, new PathRules(Map.of("/lab", "."))))
        .hasMessageContainingAll("Main.java:3", "/lab/a", "case of a switch");
  }

  @Test
  void aRelativePathIsFoundAboveTheSources() throws Exception {
    new Sources(folder).write("data/rows", "");

    assertThat(
            adviceOn("\"data/rows\"", "")
                .forFailure(
                    "InvalidInputException: file:" + new File("data/rows").getAbsolutePath())
                .orElseThrow())
        .endsWith("--path data/rows=" + folder + "/data/rows");
  }

  @Test
  void aWordThatIsAlsoUsedElsewhereGetsNoPathOption() throws Exception {
    new Sources(folder).write("input", "");

    assertThat(
            adviceOn("\"input\", \"input\"", "")
                .forFailure("InvalidInputException: file:" + new File("input").getAbsolutePath())
                .orElseThrow())
        .endsWith("Start the program in " + folder);
  }

  @Test
  void aClusterGetsOneRuleForItsAddressAndNoneForOtherPaths() throws Exception {
    assertThat(
            clusterAdviceOn("\"hdfs://node.invalid:9000/user/jack\", \"/output\"", Map.of())
                .forFailure("UnknownHostException: node.invalid")
                .orElseThrow())
        .contains(
            "Main.java:2 names ",
            "\n  --path hdfs://node.invalid:9000=. --path hdfs://typed.invalid=.\n");
  }

  @Test
  void aClusterThatWasReplacedIsNotAdvisedAgain() throws Exception {
    ClusterAdvice advice =
        clusterAdviceOn("\"hdfs://node.invalid/in\"", Map.of("hdfs://node.invalid/", "lab"));

    assertThat(advice.beforeStart()).isEmpty();
    assertThat(
            advice
                .forFailure("Input path does not exist: hdfs://node.invalid/user/ann/in")
                .orElseThrow())
        .contains("that is lab/user/ann/in");
  }

  @Test
  void theClusterOfASiteFileIsNamedBeforeItIsTried() throws Exception {
    new Sources(folder)
        .write(
            "core-site.xml",
            "<configuration>\n<property><name>fs.defaultFS</name><value>hdfs://node.invalid:9000</value></property></configuration>");

    assertThat(clusterAdviceOn("", Map.of()).beforeStart().orElseThrow())
        .contains(
            "core-site.xml:2 puts the program's files on hdfs://node.invalid:9000",
            "--path hdfs://node.invalid:9000=.");
    given.set("fs.defaultFS", "file:///");
    assertThat(clusterAdviceOn("", Map.of()).beforeStart()).isEmpty();
  }
}
