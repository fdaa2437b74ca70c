package dev.nline.internal.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nline.internal.compile.Sources;
import dev.nline.internal.program.PathRules;
import dev.nline.internal.program.Program;
import dev.nline.internal.program.ProgramFiles;
import dev.nline.internal.program.UsedClasses;
import java.io.File;
import java.nio.file.Path;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The programs here are only read, and never run. */
class PathAdviceTest {
  @TempDir Path folder;
  private final Configuration given = new Configuration(false);

  private PathAdvice adviceOn(String texts, Map<String, String> rules) throws Exception {
    ProgramFiles files =
        new Sources(folder)
            .write(
                "Main.java",
                "class Main {\nvoid use(String more) { String[] all = {" + texts + "}; } }")
            .write("Other.java", "class Other { String s = \"hdfs://other.invalid/x\"; }")
            .compile("");
    try (Program program = new Program(files, PathRules.NONE, folder.toFile())) {
      return new PathAdvice(
          files,
          UsedClasses.of("Main", files.ownClasses("Main"), program),
          new PathRules(rules),
          SiteFiles.hostsOf(program, given),
          given);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
          "/Users/author/lab/in", "/Users/author/lab/out/"   | InvalidInputException: file:/Users/author/lab/in   | --path /Users/author/lab=.
          "/input", "/output", more + "/part"          | InvalidInputException: file:/input              | --path /input=input --path /output=output
          "e:/in", "e:/x/out"                          | UnsupportedFileSystemException: scheme "e"      | --path e:=.
          "D:\\\\my lab\\\\in"                 | URISyntaxException: D:%5Cmy%20lab               | --path 'D:\\my lab=.'
          "d:/in", "file:///d:/in/x/table"             | UnsupportedFileSystemException: scheme "d"      | --path d:=. --path file:///d:=.
          "hdfs://node.invalid:9000", "/tmp/out"       | UnknownHostException: node.invalid              | --path hdfs://node.invalid:9000=. --path /tmp=.
          """)
  void aFailureGetsThePlaceOfItsPathAndOptionsForAllSuchPaths(
      String texts, String failure, String options) throws Exception {
    assertThat(adviceOn(texts, Map.of()).forFailure(failure).orElseThrow())
        .contains("Main.java:2 names ", "\n  " + options + "\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "NumberFormatException: /Users/author/in",
        "InvalidInputException: file:/typed/by/the/user"
      })
  void aFailureOfAnotherCauseGetsNoAdvice(String failure) throws Exception {
    assertThat(adviceOn("\"/Users/author/in\"", Map.of()).forFailure(failure)).isEmpty();
  }

  @Test
  void aPathThatWasReplacedIsNotAdvisedAgain() throws Exception {
    PathAdvice advice =
        adviceOn("\"hdfs://node.invalid/in\"", Map.of("hdfs://node.invalid", "file:///nowhere"));

    assertThat(advice.beforeStart()).isEmpty();
    assertThat(advice.forFailure("InvalidInputException: file:/nowhere/in").orElseThrow())
        .contains("--path has made that file:///nowhere/in");
  }

  @Test
  void aRelativePathIsFoundAboveTheSources() throws Exception {
    new Sources(folder).write("data/rows", "");

    assertThat(
            adviceOn("\"data/rows\"", Map.of())
                .forFailure(
                    "InvalidInputException: file:" + new File("data/rows").getAbsolutePath())
                .orElseThrow())
        .endsWith("--path data/rows=" + folder + "/data/rows");
  }

  @Test
  void aWordThatIsAlsoUsedElsewhereGetsNoPathOption() throws Exception {
    new Sources(folder).write("input", "");

    assertThat(
            adviceOn("\"input\", \"input\"", Map.of())
                .forFailure("InvalidInputException: file:" + new File("input").getAbsolutePath())
                .orElseThrow())
        .endsWith("Start the program in " + folder);
  }

  @Test
  void theHostOfASiteFileIsNamedBeforeItIsTried() throws Exception {
    new Sources(folder)
        .write(
            "core-site.xml",
            "<configuration>\n<property><name>fs.defaultFS</name><value>hdfs://node.invalid:9000</value></property></configuration>");

    assertThat(adviceOn("", Map.of()).beforeStart().orElseThrow())
        .contains(
            "core-site.xml:2 puts the program's files on hdfs://node.invalid:9000",
            "-D fs.defaultFS=file:///");
    given.set("fs.defaultFS", "file:///");
    assertThat(adviceOn("", Map.of()).beforeStart()).isEmpty();
  }
}
