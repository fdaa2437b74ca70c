package dev.nline.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code nline run} says nothing untrue of a program, and its advice leads somewhere. */
class ProgramTrapsIT {
  private static final String TRAPS =
      "./nline run --trace traps/org/apache/hadoop/examples/Traps.java ";
  private static Shell shell;
  private static Path checkout;

  @BeforeAll
  static void writeInputAndJars(@TempDir Path home) throws Exception {
    Sandbox sandbox = new Sandbox(home);
    shell = sandbox.shell;
    checkout = sandbox.checkout;
    Files.writeString(
        checkout.resolve("Base.java"),
        "public class Base { static String word = \"from the library\"; }");
    Files.writeString(
        checkout.resolve("Start.java"),
        "public class Start extends Base { public static void main(String[] args) { System.out.println(word + \" \" + args[0]); } }");
    shell
        .run(
            """
        cp -R integration-tests/src/test/resources/traps . && seq 3 >ages && gzip <ages >ages.gz &&
        { echo x; seq 9; } >typo && seq 9999 | gzip | head -c 9000 >cut.gz &&
        mkdir start && cp Base.java Start.java start && javac Base.java Start.java && mkdir lib && jar cf lib/base.jar Base.class &&
        jar cf whole.jar Start.class lib && jar cf lacking.jar Start.class && ./nline run --help""")
        .succeeded();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      # the program and its input | what is said | what is not
      numbers typo     | each line must be an age                 | getPartition
      numbers typo     | at Traps.java:41                         | getPartition
      chain typo       | typo: the mapper failed                  | failed on
      cleanup ages     | reducer 0: the reducer failed            | failed on
      chain-reducer typo | reducer 0: the reducer failed          | failed on
      setup ages       | ages: the mapper failed                  | '  no setting'
      copy cut.gz      | cut.gz: the input format failed          | the mapper failed
      combiner ages    | the combiner failed                      | which failed
      strings ages     | Make the mapper write a Writable         | String.class
      no-mapper ages   | Call job.setMapperClass                  | getPartition
      job-control none | Input path does not exist                | ran no job
      """)
  void aFailureIsGivenItsRealPlaceAndCause(String program, String said, String notSaid)
      throws Exception {
    assertThat(shell.run("rm -rf out; " + TRAPS + program + " out").refused())
        .contains(said)
        .doesNotContain(notSaid);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      # the program and its input | what is said | what is not
      numbers ages     | count    NUMBERS 3               | warning
      two-formats ages | ages.gz, start 0                 | the result is wrong
      old-inputs ages  | split 2: ages, start 3, length 2 | file:
      old-inputs ages  | compressed bytes of ages.gz      | file:
      no-output ages   | 3 records in                     | wrote
      resource ages    | beside the source                | warning
      own-split ages   | split 0: Nameless                | warning
      reads-twice ages | 0: [1, <reset>, 1]               | warning
      """)
  void aSummaryIsTrue(String program, String said, String notSaid) throws Exception {
    assertThat(shell.run("rm -rf out; " + TRAPS + program + " out").succeeded())
        .contains(said)
        .doesNotContain(notSaid);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "whole.jar Start",
        "whole.jar com.example.Start",
        "start Start",
        "start/Start.java Start"
      })
  void aClassAfterTheProgramIsNotTakenForAnArgument(String typed) throws Exception {
    assertThat(shell.run("./nline run " + typed + " first").refused())
        .contains("--main Start")
        .doesNotContain("from the library");
  }

  @Test
  void aJarsLibrariesAreOnItsClassPath() throws Exception {
    assertThat(shell.run("./nline run --main Start whole.jar first").succeeded())
        .startsWith("from the library first");
  }

  @Test
  void aMainClassThatCannotBeLoadedIsGivenItsCause() throws Exception {
    assertThat(shell.run("./nline run lacking.jar first").refused())
        .contains("Start cannot be loaded", "NoClassDefFoundError: Base");
  }

  @Test
  void aProgramThatEndsDuringItsJobLeavesNoLinkToItsSideFile() throws Exception {
    assertThat(shell.run(TRAPS + "stopped ages out-stopped").status()).isEqualTo(3);

    assertThat(checkout.toFile().list()).doesNotContain("side");
  }

  @Test
  void aLibraryAndASideFileWithARelativePathReachTheContainers() throws Exception {
    shell.run(TRAPS.replace("run", "cluster run") + "side-file ages out-yarn").succeeded();

    assertThat(checkout.resolve("out-yarn/part-m-00000")).hasContent("0\t1\n2\t1\n4\t1\n");
  }
}
