package dev.nline.recipes;

import static dev.nline.testkit.JobResultAssert.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nline.testkit.Engine;
import dev.nline.testkit.JobResult;
import dev.nline.testkit.JobRunner;
import dev.nline.testkit.JobTest;
import java.util.stream.IntStream;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.committer.manifest.ManifestCommitterFactory;
import org.assertj.core.api.Assertions;

class PipeTest {
  @JobTest
  void givesTheCommandItsLinesAndSaysWhereTheyAreFrom(JobRunner runner) throws Exception {
    runner.input("in.txt", "a", "$(b)", "c");
    String command = "echo $NLINE_SPLIT ${NLINE_FILE##*/} $NLINE_FIRST_LINE; cat";

    assertThat(runner.run(new Pipe(), "--command", command, "-n", "2"))
        .hasRows("0 in.txt 1", "a", "$(b)", "1 in.txt 3", "c");
  }

  @JobTest(Engine.LOCAL)
  void theCommandMayStopReadingOrWriteMoreThanAPipeHolds(JobRunner runner) throws Exception {
    runner.input("in.txt", "first", "x".repeat(1_000_000));

    assertThat(runner.run(new Pipe(), "--command", "head -n 1", "-n", "2")).hasRows("first");
    assertThat(runner.run(new Pipe(), "--command", "cat", "-n", "2"))
        .hasRows("first", "x".repeat(1_000_000));
  }

  @JobTest(Engine.LOCAL)
  void whatABackgroundProcessWritesAfterTheShellHasEndedIsKept(JobRunner runner) throws Exception {
    String[] lines = IntStream.range(0, 100).mapToObj(Integer::toString).toArray(String[]::new);
    runner.input("in.txt", lines);
    String command = "(sleep 0.1; echo >&2; sleep 0.1; echo >&2; echo $NLINE_SPLIT) &";

    assertThat(runner.run(new Pipe(), "--command", command, "--jobs", "25")).hasRows(lines);
  }

  /** As on Azure and Google Cloud, where this committer is the default. */
  @JobTest(Engine.LOCAL)
  void thePartsAreInInputOrderWhateverCommitterTheStoreHas(JobRunner runner) throws Exception {
    runner
        .input("in.txt", "a", "the longest", "longer")
        .set(
            "mapreduce.outputcommitter.factory.scheme.file",
            ManifestCommitterFactory.class.getName());

    assertThat(runner.run(new Pipe(), "--command", "cat", "--resume"))
        .hasRows("a", "the longest", "longer");
  }

  @JobTest(Engine.LOCAL)
  void aLoneCarriageReturnStaysInItsLine(JobRunner runner) throws Exception {
    runner.input("in.txt", "one\r", "two\rstill two\r");

    assertThat(runner.run(new Pipe(), "--command", "tr '\\r' _")).hasRows("one", "two_still two");
  }

  @JobTest(Engine.LOCAL)
  void shortNamesThatEndInNulAreNoUtf16(JobRunner runner) throws Exception {
    runner.input("in.txt", "a\0b\0c\0".getBytes(UTF_8));

    assertThat(runner.run(new Pipe(), "--command", "tr -d '\\0'; echo", "--delimiter", "\\0"))
        .hasRows("a", "b", "c");
  }

  @JobTest(Engine.LOCAL)
  void theOutputIsCompressedOnRequest(JobRunner runner) throws Exception {
    JobResult result =
        runner
            .input("in.txt", "a")
            .set(FileOutputFormat.COMPRESS, true)
            .run(new Pipe(), "--command", "cat");

    assertThat(result).hasRows("a");
    Assertions.assertThat(result.files()).containsKey("part-m-00000.deflate");
  }

  @JobTest(Engine.LOCAL)
  void aBackgroundProcessDoesNotHideAFailureAndAHangHasATimeout(JobRunner runner) throws Exception {
    runner.input("in.txt", "a");

    assertThat(runner.run(new Pipe(), "--command", "sleep 600 & exit 3")).failedWith("status 3");
    assertThat(
            runner.run(
                new Pipe(), "--command", "trap 'exit 0' TERM; sleep 600", "--timeout", "0.2"))
        .failedWith("in.txt:1: the command timed out after 0.2 s");
  }

  /** The command succeeds only three seconds after its first try. */
  @JobTest(Engine.LOCAL)
  void thePauseBetweenTriesGrows(JobRunner runner) throws Exception {
    String first = runner.input("in.txt", "a").sideFile("first").toUri().getPath();
    String busy =
        "[ -s %1$s ] || date +%%s >%1$s; [ $(($(date +%%s) - $(cat %1$s))) -ge 3 ]"
            .formatted(first);

    assertThat(runner.run(new Pipe(), "--command", busy, "--retries", "2")).succeeded();
  }

  @JobTest(Engine.LOCAL)
  void theHelpIsTrueOfThisJob(JobRunner runner) throws Exception {
    Assertions.assertThat(runner.run(new Pipe(), "--help").messages())
        .containsPattern("map task. Default: 1\\.")
        .doesNotContain("--reducers");
  }

  @JobTest(Engine.LOCAL)
  void aFailureShowsTheLinesTheStatusAndTheErrors(JobRunner runner) throws Exception {
    runner.input("in.txt", "a", "b");

    assertThat(runner.run(new Pipe(), "--command", "echo no luck >&2; exit 3", "-n", "2"))
        .failedWith("in.txt:1-2", "status 3", "\"a\"", "| no luck");
  }

  @JobTest(Engine.LOCAL)
  void eachCommandGetsTheHeaderAndWholeRecords(JobRunner runner) throws Exception {
    runner.input("in.csv", "id,\"the", "note\"", "1,\"two", "lines\"", "2,b");

    assertThat(runner.run(new Pipe(), "--csv", "--command", "wc -l | tr -d ' '")).hasRows("4", "3");
    assertThat(runner.run(new Pipe(), "--csv", "--output-header", "--command", "cat"))
        .hasRows("id,\"the", "note\"", "1,\"two", "lines\"", "2,b");
    assertThat(runner.run(new Pipe(), "--column", "id", "--command", "cat")).hasRows("1", "2");
    assertThat(runner.run(new Pipe(), "--column", "2", "--command", "cat", "-n", "2"))
        .failedWith("in.csv:3: a cell of several lines");
  }

  @JobTest(Engine.LOCAL)
  void passesAnyBytesOnRequest(JobRunner runner) throws Exception {
    runner.input("in.bin", new byte[] {(byte) 0xFF, (byte) 0xFE, 0, 'a', '\n'});

    assertThat(runner.run(new Pipe(), "--command", "od -An -tx1 | xargs", "--encoding", "bytes"))
        .hasRows("ff fe 00 61 0a");
  }
}
