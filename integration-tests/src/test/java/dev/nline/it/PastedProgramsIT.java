package dev.nline.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * {@code nline run} on a program as a course has it: each failure names its cause, and its way out
 * works.
 */
class PastedProgramsIT {
  private static Sandbox sandbox;

  @TempDir Path folder;
  private Shell shell;

  @BeforeAll
  static void copyTheCheckout(@TempDir Path home) throws Exception {
    sandbox = new Sandbox(home);
    sandbox.shell.run("./nline run --help").succeeded();
  }

  @BeforeEach
  void writeFiles(@TempDir Path home) throws Exception {
    shell = new Shell(folder, home);
    shell.environment.put("MAVEN_OPTS", sandbox.shell.environment.get("MAVEN_OPTS"));
    shell.environment.put("KIT", sandbox.checkout.toString());
    shell
        .run(
            "cp -R \"$KIT/integration-tests/src/test/resources/pasted/lab\" . && ln -s \"$KIT/nline\" . && mkdir data && echo old >data/table && printf 'a\\nb\\n' >in")
        .succeeded();
  }

  private Shell.Ended run(String options, String arguments) throws Exception {
    return shell.run("./nline run " + options + " lab/Pasted.java " + arguments);
  }

  @Test
  void theAdviceOnPathsAndOnASecondRunWorks() throws Exception {
    assertThat(run("", "drive").refused())
        .contains("Pasted.java:48 names D:\\lab\\in", "--path 'D:\\lab=.'");
    String moved = "--path 'D:\\lab=.'";
    assertThat(run(moved, "drive").succeeded())
        .contains("N = 1 (only the default", "split 1: in, start 1, length 2, 1 record");
    assertThat(run(moved, "drive").refused()).contains("put --overwrite before the program");

    shell.run("printf 'a\\n\\nb\\n' >in").succeeded();
    assertThat(run(moved + " --overwrite", "drive").refused())
        .contains("in:2, key 2: the mapper failed");
    assertThat(folder.resolve("out/part-r-00000")).content().contains("a\t./in", "b\t./in");
    shell.run("echo c >in").succeeded();
    run(moved + " --overwrite", "drive").succeeded();
    assertThat(folder.resolve("out/part-r-00000")).hasContent("c\t./in 1\n");
    assertThat(folder).isDirectoryNotContaining("glob:**/.nline*");
  }

  @Test
  void overwriteSparesAResultThatALinkMakesAnInputAndFollowsALinkAsTheOutput() throws Exception {
    run(
            "",
            "plain in out && mkdir linked && ln -s ../out/part-r-00000 linked/part && ln -s out link")
        .succeeded();

    assertThat(run("--overwrite", "plain linked out").refused()).contains("holds the input");
    assertThat(folder.resolve("out/part-r-00000")).content().hasLineCount(2);
    shell.run("echo c >in").succeeded();
    run("--overwrite", "plain in link").succeeded();
    assertThat(folder.resolve("out/part-r-00000")).content().hasLineCount(1);
  }

  @Test
  void containersGetTheReplacedPathsToo() throws Exception {
    shell
        .run("echo a >in; ./nline cluster run --path 'D:\\lab=.' lab/Pasted.java drive")
        .succeeded();

    assertThat(folder.resolve("out/part-r-00000"))
        .hasContent("a\t" + folder.toRealPath() + "/in 1\n");
  }

  @Test
  void withJobsEachTaskHasStaticFieldsOfItsOwnThatEndWithIt() throws Exception {
    shell
        .run(
            "yes a | head -60 >in; JAVA_OPTS=-Xmx200m ./nline run --jobs 2 lab/Pasted.java local in out")
        .succeeded();

    assertThat(Files.readAllLines(folder.resolve("out/part-r-00000")))
        .hasSize(60)
        .containsOnly("a\tunset 1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          partition in  | the partitioner failed       | The job has 2 reducers                 | ""
          import in     | Import org.apache.hadoop.io.Text | in place of org.w3c.dom.Text       | ""
          java.io in    | this is a URI                | add --jobs 1                           | --jobs 1
          plain         | has got 2 arguments          | reads more                             | ""
          text folder   | folder/sub is a folder inside | input.dir.recursive=true              | ""
          catches none  | Hadoop has refused           | last job                               | ""
          plain folder  | folder/sub is a folder inside | input.dir.recursive=true              | -D mapreduce.input.fileinputformat.input.dir.recursive=true
          """)
  void aFailureNamesItsCause(String arguments, String cause, String advice, String wayOut)
      throws Exception {
    shell.run("mkdir -p folder/sub && cp in folder/sub").succeeded();

    assertThat(run("", arguments + " out").refused()).contains(cause, advice);
    if (!wayOut.isEmpty()) {
      run(wayOut + " --overwrite", arguments + " out").succeeded();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"--trace", "-Dx=1", "--jobs=2"})
  void anOptionAfterTheProgramIsRefusedUnlessItIsMeant(String option) throws Exception {
    Shell.Ended refused = run("", option + " in out");

    assertThat(refused.status()).isEqualTo(2);
    assertThat(refused.output()).contains("stands after the program");
    run("--", option + " in out").succeeded();
  }

  @Test
  void theSideFileOfAnotherRunIsNotReadWhetherThatLivesOrWasKilled() throws Exception {
    Process killed =
        shell.start("echo hang >slow; exec ./nline run lab/Pasted.java side slow never");
    Shell.await(() -> Files.exists(folder.resolve("never"))); // Hadoop has read the file by then
    Files.writeString(folder.resolve("data/table"), "new");
    for (String runner : List.of("", "--jobs 2")) {
      assertThat(run(runner, "side in meanwhile").refused())
          .contains("another file has been sent under this name");
    }
    killed.destroyForcibly().waitFor();

    run("", "side in out").succeeded();

    assertThat(folder.resolve("out/part-r-00000")).content().contains("new").doesNotContain("old");
  }

  @Test
  void aHiddenSideFileIsNamedAlsoIfTheProgramCatchesTheRefusal() throws Exception {
    Files.writeString(folder.resolve("table"), "mine");

    assertThat(run("-D mapreduce.job.cache.files=data/table", "catches in out").refused())
        .contains("table: local tasks would read this file");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "--jobs 2"})
  void aResultIsNotWrittenIntoTheCopyOfASentFolder(String runner) throws Exception {
    shell.run("mkdir -p earlier/out && echo 1 >earlier/out/rows").succeeded();
    String options = runner + " -D mapreduce.job.cache.files=earlier/out";

    assertThat(run(options, "plain in out").refused())
        .contains("out: the tasks find a sent file under this name");

    run(options, "plain in other").succeeded();
    assertThat(folder.resolve("other/part-r-00000")).content().hasLineCount(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "--jobs 2"})
  void noOtherRunWritesThroughALinkAndAnInterruptedRunRemovesIt(String runner) throws Exception {
    shell.run("mkdir -p earlier/out && echo 1 >earlier/out/rows && echo hang >slow").succeeded();
    Process sender =
        shell.start(
            "exec ./nline run %s -D mapreduce.job.cache.files=earlier/out lab/Pasted.java side slow first"
                .formatted(runner),
            folder.resolve("sender.log"));
    try {
      Shell.await(() -> Files.exists(folder.resolve("table")));

      for (String other :
          List.of(
              "run lab/Pasted.java plain in out/second",
              "run --overwrite lab/Pasted.java catches in out/second",
              "wordcount in out/second",
              "wordcount in second --report out/r.html")) {
        assertThat(shell.run("./nline " + other).refused())
            .contains("out: is a link to a file that a run has sent");
      }
    } finally {
      sender.destroy();
      shell.finish(sender);
    }
    assertThat(folder).isDirectoryNotContaining("glob:**/{out,table,.nline*}");
  }

  @Test
  void theReportHasTheFilesTrueSizeAndRowsFromCompressedSubfolders() throws Exception {
    run("--report r.html", "gzip in out").succeeded();

    assertThat(folder.resolve("r.html"))
        .content()
        .contains("4 bytes, 2 splits", "sub/part-r-00000.gz", "set by main 2");
  }

  @Test
  void hadoopsLogShowsNoControlCodeOfTheInput() throws Exception {
    assertThat(
            shell
                .run(
                    "printf '\\033[2J\\n' >in; ./nline run --verbose lab/Pasted.java partition in out")
                .output())
        .contains("WARN", "\\x1b[2J")
        .doesNotContain("\u001b");
  }

  @Test
  void librariesComeFromThePomEvenIfOneIsMissing() throws Exception {
    Files.writeString(
        folder.resolve("pom.xml"),
        """
        <project><dependencies>
        <dependency><groupId>org.projectlombok</groupId><artifactId>lombok</artifactId><version>1.16.10</version></dependency>
        <dependency><groupId>args4j</groupId><artifactId>args4j</artifactId><version>2.33</version></dependency>
        <dependency><groupId>lab</groupId><artifactId>sibling</artifactId></dependency>
        </dependencies></project>""");
    Files.writeString(
        folder.resolve("Uses.java"),
        """
        public class Uses {

          public static void main(String[] args) { System.exit(new Bean().getN() + org.apache.commons.lang.StringUtils.length("a")); }
        }""");

    Files.writeString(
        folder.resolve("Bean.java"),
        "@lombok.Data class Bean { @org.kohsuke.args4j.Option(name = \"-n\") int n = 7; org.apache.commons.beanutils.BeanUtils b; }");

    Shell.Ended ended = shell.run("./nline run Uses.java");

    assertThat(ended.status()).as(ended.output()).isEqualTo(8);
    assertThat(ended.output()).contains("--lib lab:sibling:VERSION");
  }

  @Test
  void aLibraryThatCannotBeFetchedIsNamed() throws Exception {
    assertThat(run("--lib args4j:args4j:2.33 --lib args4j:args4j:0.0.0", "plain in out").refused())
        .contains("cannot fetch args4j:args4j:0.0.0\n");
  }
}
