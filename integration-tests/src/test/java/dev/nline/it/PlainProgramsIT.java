package dev.nline.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code nline run} gives a program what Hadoop alone gives it, and shows what its jobs did. */
class PlainProgramsIT {
  private static final String JAR = "nline-common/run/target/nline-run-standalone.jar";
  private static Shell shell;

  @BeforeAll
  static void compileForHadoopAlone(@TempDir Path home) throws Exception {
    Sandbox sandbox = new Sandbox(home);
    shell = sandbox.shell;
    Files.writeString(
        Files.createDirectory(sandbox.checkout.resolve("alone")).resolve("mapred-site.xml"),
        Samples.ownFolders(shell.temp));
    shell
        .run(
            "cp -R integration-tests/src/test/resources/programs . && printf 'a b\\nb\\n' >in && printf 'a\\n\\n' >bad"
                + " && javac -proc:none -cp "
                + JAR
                + " -d alone programs/Habits.java && ./nline run --help")
        .succeeded();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "old-api",
        "tool",
        "polling",
        "no-waiting",
        "own-framework",
        "deletes-and-reuses",
        "hook",
        "exits"
      })
  void givesTheSameFilesOutputAndStatusAsHadoopAlone(String habit) throws Exception {
    String same = " " + habit + " in out-" + habit;
    Shell.Ended alone =
        shell.run(
            "java -XX:TieredStopAtLevel=1 -cp alone:" + JAR + " Habits" + same + "-alone 2>log");

    Shell.Ended watched = shell.run("./nline run programs" + same + " 2>log");

    assertThat(watched).isEqualTo(alone);
    assertThat(
            shell
                .run("diff -r out-" + habit + " out-" + habit + "-alone && cat log && ls programs")
                .succeeded())
        .contains(
            "done in",
            "1 split by TextInputFormat",
            "split 0: in, start 0, length 6",
            "2 records in")
        .endsWith("\nHabits.java\n");
  }

  @Test
  void aFailureNamesItsRecordAndItsLineOfSourceAlsoInTheOldApi() throws Exception {
    assertThat(shell.run("./nline run programs/Habits.java old-api bad out-bad").refused())
        .contains("bad:2, key 2: the mapper failed on \"\"", "/ by zero", "at Habits.java:22");
  }

  @Test
  void warnsOfTheOldNLineFormatOnACompressedFile() throws Exception {
    assertThat(shell.run("gzip <in >in.gz && ./nline run programs old-api in.gz out-gz").output())
        .contains(
            "split 0: in.gz, start 0",
            "the result is wrong",
            "dev.nline.mapred.ExactNLineInputFormat");
  }

  @Test
  void aFailureThatOnlyHadoopsLogHasIsShownAndIsNoSuccess() throws Exception {
    assertThat(shell.run("./nline run programs wrong-key in out-wrong").refused())
        .contains("failed after", "ClassCastException", "Use a Writable");
  }

  @Test
  void runsAJarWithSettingsAndDrawsEachJob() throws Exception {
    String said =
        shell
            .run(
                "jar cfe habits.jar Habits -C alone . && ./nline run --trace --report r.html -D mapreduce.job.reduces=3 habits.jar deletes-and-reuses in out-jar"
                    + " && ls out-jar && grep '<h1>' r.html")
            .succeeded();

    assertThat(said)
        .contains(
            "job 2 (count)\nsplit 0\n  in   (0, a b)",
            "part-r-00002",
            "<h1>job 1 (count)",
            "<h1>job 2 (count)");
  }

  @Test
  void aProgramThatMissesItsMastersEndRunsOnTheMiniClusters() throws Exception {
    assertThat(
            shell
                .run(
                    "JAVA_OPTS=-Dpause=30000 ./nline cluster run --trace programs polling in out-yarn && cat out-yarn/part*")
                .succeeded())
        .contains("submitted application_", "in   (4, b)", "succeeded: true")
        .endsWith("a\t1\nb\t2\n");
  }

  @Test
  void aNewClassicProjectRunsInEveryWay() throws Exception {
    shell
        .run(
            "./nline new course --from classic --dir ../course --package course && mvn -B -q -f ../course verify")
        .succeeded();

    assertThat(
            shell
                .run("jar tf ../course/target/nline-course.jar | grep -v ^META-INF/")
                .succeeded()
                .lines())
        .containsExactlyInAnyOrder(
            "course/",
            "course/SumReducer.class",
            "course/TabMapper.class",
            "course/WordCountDriver.class");
    assertThat(shell.run("javap -v ../course/target/classes/course/TabMapper.class").succeeded())
        .contains("major version: 52");
    shell
        .run(
            "hadoop jar ../course/target/nline-course.jar course.WordCountDriver in out-handed-in && cat out-handed-in/_SUCCESS")
        .succeeded();
    assertThat(shell.run("./nline ../course in out-java").succeeded())
        .contains("1 split by NLineInputFormat");
    assertThat(shell.run("./nline run --trace ../course in out-run").succeeded())
        .contains("reducer 0");
  }
}
