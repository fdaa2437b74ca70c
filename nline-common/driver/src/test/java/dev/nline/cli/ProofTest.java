package dev.nline.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.nline.input.ExactNLineInputFormat;
import dev.nline.input.InputSettings;
import dev.nline.input.Line;
import dev.nline.internal.command.Console;
import dev.nline.internal.command.Driver;
import dev.nline.internal.job.TargetCluster;
import dev.nline.mapreduce.CommandMapper;
import dev.nline.mapreduce.LineMapper;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.time.Duration;
import org.apache.commons.io.input.BrokenInputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.LazyOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.MultipleOutputs;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A result is published only if it is whole, and a split is used again only if it is the same. */
class ProofTest extends CommandFixture {
  @BeforeEach
  void writeInput() throws IOException {
    write("in", "a\nb\nc\n");
    mayKeepWork = true;
  }

  private static EchoJob.Change command(String command) {
    return job -> {
      CommandMapper.setCommand(job, command);
      job.getConfiguration().setBoolean(LineJob.KEEP_FINISHED_SPLITS, true);
    };
  }

  private static EchoJob.Change withHeader(String command) {
    return job -> {
      command(command).apply(job);
      CommandMapper.setOutputHeader(job);
    };
  }

  @Test
  void aRunWithNoFinishedSplitReplacesNothing() throws IOException {
    assertThat(run("@in @out -n 1", command("cat"))).isZero();

    assertThat(run("@in @out -n 1 --keep-going --overwrite", command("exit 3"))).isOne();

    assertThat(err).contains("every split failed", "in:1");
    assertThat(parts("out")).isEqualTo("a\nb\nc\n");
    assertThat(hiddenFolders()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void aSplitThatHadoopMayLoseIsNamedAndTheResultHasNoMarker(int reducers) throws IOException {
    write("in", "a\nbug\n");

    assertThat(
            run(
                "@in @out -n 1 -D mapreduce.map.failures.maxpercent=50",
                job -> job.setNumReduceTasks(reducers)))
        .isOne();

    assertThat(err).contains("1 of 2 splits failed", "in:2").doesNotContain("--resume");
    assertThat(parts("out")).isEqualTo("1\ta\n");
    assertThat(namesIn("out")).doesNotContain("_SUCCESS");
  }

  @Test
  void aSplitThatMayBeLostDoesNotHideWhatEndedTheJob() throws IOException {
    write("in", "a\nbug\n");

    assertThat(
            run(
                "@in @out -n 1 -D mapreduce.map.failures.maxpercent=50",
                job -> job.setReducerClass(Breaks.class)))
        .isOne();
    assertThat(err).contains("the reducer failed").doesNotContain("a bug in the mapper");
  }

  static final class Breaks extends Reducer<LongWritable, Text, LongWritable, Text> {
    @Override
    protected void reduce(LongWritable key, Iterable<Text> values, Context context) {
      throw new IllegalStateException("broken");
    }
  }

  @Test
  void aWholeResultWithNoMarkerIsStillWhole() {
    String words = "@in @out -D mapreduce.fileoutputcommitter.marksuccessfuljobs=false";
    assertThat(run(words, command("cat"))).isZero();

    assertThat(run(words + " --restart", command("cat"))).isOne();
    assertThat(err).contains("--restart --overwrite");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\u0001", "\r\n"})
  void hadoopsOwnFormatGetsADelimiterOfControlCharacters(String delimiter) throws IOException {
    write("in", "a\nb" + delimiter + "c");

    int status =
        run(
            "@in @out",
            job -> {
              job.setInputFormatClass(TextInputFormat.class);
              job.setMapperClass(Mapper.class);
              job.getConfiguration().set(InputSettings.DELIMITER, delimiter);
            });

    assertThat(status).as(err).isZero();
    assertThat(parts("out")).isEqualTo("0\ta\nb\n" + (3 + delimiter.length()) + "\tc\n");
  }

  @Test
  void whatAJobWritesToAFixedPathInOutputIsNeverReplaced() throws IOException {
    assertThat(run("@in @out")).isZero();

    int status =
        run(
            "@in @out --overwrite",
            job -> {
              LazyOutputFormat.setOutputFormatClass(job, TextOutputFormat.class);
              job.setReducerClass(WritesNothing.class);
              EchoJob.atEachLine(line -> write("out/part-r-00000", "fixed")).apply(job);
            });

    assertThat(status).isOne();
    assertThat(err)
        .contains("part-r-00000 appeared or changed", "wrote no file")
        .doesNotContain("kept in");
    assertThat(parts("out")).isEqualTo("fixed");
  }

  static final class WritesNothing extends Reducer<LongWritable, Text, LongWritable, Text> {
    @Override
    protected void reduce(LongWritable key, Iterable<Text> values, Context context) {}
  }

  @Test
  void aResumeSparesFilesThatItsRecordDoesNotList() throws IOException {
    assertThat(run("@in @out -n 3", command("cat"))).isZero();
    Files.move(folder.resolve("out/part-m-00000"), folder.resolve("out/part-m-00000.gz"));

    assertThat(run("@in @out -n 3 --resume", command("sort"))).isOne();
    assertThat(err).contains("nline.pipe.command has changed");
    assertThat(run("@in @out -n 3 --resume", command("cat"))).isOne();
    assertThat(err).contains("part-m-00000.gz", "Move it");
    assertThat(folder.resolve("out/part-m-00000.gz")).exists();
  }

  /** Writes each line to a file under the job's output path, and fails at "bug". */
  static final class PastTheCommitter extends LineMapper<Text, Text> {
    @Override
    protected void map(Line line, Context context) throws IOException, InterruptedException {
      MultipleOutputs<Text, Text> outputs = new MultipleOutputs<>(context);
      outputs.write(
          new Text(line.toString()), null, FileOutputFormat.getOutputPath(context) + "/sub/part");
      outputs.close();
      if (line.toString().equals("bug")) {
        throw new IOException("no luck");
      }
      if (line.toString().equals("loose")) {
        Path file = new Path(FileOutputFormat.getOutputPath(context), "loose.txt");
        file.getFileSystem(context.getConfiguration()).create(file).close();
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"--keep-going", "--resume"})
  void filesUnderTheOutputPathBelongToTheirSplitsOrStopAResume(String first) throws IOException {
    EchoJob.Change mapOnly =
        job -> {
          job.setMapperClass(PastTheCommitter.class);
          job.setNumReduceTasks(0);
        };
    write("in", "a\nbug\n");
    assertThat(run("@in @out -n 1 " + first, mapOnly)).isOne();

    write("in", "a\nloose\n");
    assertThat(run("@in @out -n 1 --resume", mapOnly)).as(err).isZero();
    assertThat(err).contains("1 split of an earlier run");
    assertThat(parts("out/sub")).isEqualTo("a\nloose\n");

    assertThat(run("@in @out -n 1 --resume", mapOnly)).isOne();
    assertThat(err).contains("loose.txt", "--restart --overwrite");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "sh %s # read n && echo $n >&1 # 1 # a b c",
        "unset NLINE_SPLIT; sh %s # awk 1 # 2 # a b c",
        "sh %s # echo $NLINE_SPLIT # 1 # 0 1 2",
        "sh %s # env | grep _SPLIT= | cut -d= -f2 # 1 # 0 1 2"
      })
  void aSplitThatGetsANewNumberRunsAgainUnlessItsCommandHidesThat(
      String command, String script, int reused, String rows) throws IOException {
    write("script.sh", script);
    write("first", "a\n");
    write("second", "c\n");
    EchoJob.Change job = command(command.formatted(folder + "/script.sh"));
    assertThat(run("@first @second @out -n 1", job)).isZero();
    write("first", "a\nb\n");

    assertThat(run("@first @second @out -n 1 --resume", job)).isZero();

    assertThat(err).contains("kept   " + reused);
    assertThat(parts("out")).isEqualTo(rows.replace(' ', '\n') + "\n");
  }

  @Test
  void aSplitThatWasSetAsideDoesNotMakeAFailedRunAResult() throws IOException {
    assertThat(run("@in @out -n 1", command("cat"))).isZero();
    Files.write(folder.resolve("in"), new byte[] {'a', '\n', (byte) 0xFF, '\n'});

    assertThat(run("@in @out -n 1 --keep-going --overwrite --bad-lines skip", command("exit 3")))
        .isOne();
    assertThat(parts("out")).isEqualTo("a\nb\nc\n");
  }

  @Test
  void aFailedOverwriteIsNoLeaveToForgetAnInput() throws IOException {
    write("b", "z\n");
    EchoJob.Change job = command("[ ! -e " + folder + "/broken ] && cat");
    assertThat(run("@in @b @out", job)).isZero();
    write("broken", "");
    assertThat(run("@in @b @out --overwrite", job)).isOne();
    Files.delete(folder.resolve("broken"));

    assertThat(run("@in @out --resume", job)).isOne();
    assertThat(err).contains("b has 1 finished split");
    assertThat(run("@in @out --resume --overwrite", job)).isZero();
    assertThat(err).contains("1 finished split of an earlier run dropped");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a", "c"})
  void onlyTheSplitWithAnOddHeaderRunsAgain(String odd) throws IOException {
    EchoJob.Change job =
        withHeader(
            "read x; [ $x != %s ] || [ -e %s/warm ] || echo cold; echo head; echo $x"
                .formatted(odd, folder));
    assertThat(run("@in @out -n 1", job)).isOne();
    write("warm", "");

    assertThat(run("@in @out -n 1 --resume", job)).as(err).isZero();
    assertThat(err).contains("kept   2");
    assertThat(parts("out")).isEqualTo("head\na\nb\nc\n");
  }

  @Test
  void anEncodingMayBeAddedButNotOneThatChangesFinishedSplits() throws IOException {
    Files.write(folder.resolve("in"), "a\né\n".getBytes(ISO_8859_1));
    assertThat(run("@in @out -n 1 --jobs 1", command("cat"))).isOne();
    assertThat(err).contains("--encoding", "--resume");

    assertThat(run("@in @out -n 1 --resume --encoding windows-1252", command("cat")))
        .as(err)
        .isZero();
    assertThat(err).contains("1 split of an earlier run");
    assertThat(run("@in @out -n 1 --resume", command("cat"))).isOne();
    assertThat(err).contains("--encoding has changed");
    assertThat(parts("out")).isEqualTo("a\né\n");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anOutputInsideAnInputFolderIsNoInput(boolean hasHadoopsFormat) throws IOException {
    write("d/in", "a\n");
    EchoJob.Change job =
        defined -> {
          defined.setMapperClass(Mapper.class);
          defined.setInputFormatClass(
              hasHadoopsFormat ? TextInputFormat.class : ExactNLineInputFormat.class);
        };
    assertThat(run("@d @d/out", job)).isZero();

    assertThat(run("@d @d/out --overwrite", job)).as(err).isZero();
    assertThat(parts("d/out")).isEqualTo("0\ta\n");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 40, 400, -5})
  void aRecordThatIsCutOffIsCalledDamaged(int bytesLeft) throws IOException {
    assertThat(run("@in @out -n 1", command("cat"))).isZero();
    write(
        "out/.job-splits",
        org.apache.commons.lang3.StringUtils.substring(
            Files.readString(folder.resolve("out/.job-splits")), 0, bytesLeft));

    assertThat(run("@in @out -n 1 --resume", command("cat"))).isOne();
    assertThat(err).contains(".job-splits is damaged", "--restart --overwrite");
    assertThat(run("@in @out -n 1 --restart --overwrite", command("cat"))).isZero();
  }

  @Test
  void noCommandStartsForLinesThatWereAllSetAside() throws IOException {
    Files.write(folder.resolve("in"), new byte[] {'a', '\n', (byte) 0xFF, '\n'});

    assertThat(run("@in - -n 1 --bad-lines skip", command("read x; echo data/$x"))).isZero();
    assertThat(out).isEqualTo("data/a\n");
  }

  @Test
  void aCellOfTwoLinesIsRefusedAlsoAloneInTheLastSplit() throws IOException {
    write("in", "c\nx\ny\n\"p\nq\"\n");

    assertThat(run("@in - -n 2 --column c", command("wc -l"))).isOne();
    assertThat(err).contains("in:4: a cell of several lines");
  }

  @ParameterizedTest
  @ValueSource(strings = {"exit 0", "exit 1"})
  void theHeaderIsThereOnceWhateverTheFirstSplitDoes(String atFirst) throws IOException {
    EchoJob.Change job = withHeader("read x; [ $x != a ] || " + atFirst + "; echo head; echo $x");
    run("@in @out -n 1 --keep-going", job);
    assertThat(parts("out")).isEqualTo("head\nb\nc\n");
    run("@in @out -n 1 --keep-going --resume", job);
    assertThat(parts("out")).isEqualTo("head\nb\nc\n");

    write("in", "z\nb\nc\n");
    assertThat(run("@in @out -n 1 --resume", job)).as(err).isZero();
    assertThat(parts("out")).isEqualTo("head\nz\nb\nc\n");
  }

  @Test
  void headersThatDifferAreRefused() throws IOException {
    write("a.csv", "id,amount\n1,50\n");
    write("b.csv", "amount,id\n70,2\n");

    assertThat(run("@a.csv @b.csv @out --csv", withHeader("cat"))).isOne();
    assertThat(err)
        .contains(
            "b.csv:2: the command printed the header \"amount,id\"",
            "printed \"id,amount\" count as finished",
            "--restart");
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @Test
  void aChildThatKeepsOnlyStandardErrorHoldsNothingUp() throws IOException {
    EchoJob.Change job =
        defined -> {
          command("sleep 600 >/dev/null </dev/null & echo $!; sleep 0.3").apply(defined);
          CommandMapper.setTimeout(defined, Duration.ofSeconds(20));
        };

    assertThat(run("@in - -n 3", job)).as(err).isZero();
    ProcessHandle.of(Long.parseLong(out.strip())).orElseThrow().destroy();
  }

  @Test
  void outputIsCheckedBeforeStandardInputIsRead() throws IOException {
    write("out/part-r-00000", "old");
    InputStream never = new BrokenInputStream();
    StringWriter said = new StringWriter();
    Console console =
        new Console(never, OutputStream.nullOutputStream(), new PrintWriter(said), false);

    new Driver(LineJob.definitionOf(new EchoJob(job -> {})), console, TargetCluster.CONFIGURED)
        .run(new Configuration(), "-", folder + "/out");

    assertThat(said.toString()).contains("already exists");
  }

  @Test
  void quietPrintsOnlyErrorsAndWarnings() throws IOException {
    onTerminal = true;
    assertThat(run("@in - --quiet")).isZero();
    assertThat(err).isEmpty();

    write("in", "a\nbad\n");
    assertThat(run("@in @out --quiet")).isOne();
    assertThat(err).startsWith("echo: in:2: no good");
    assertThat(run("@in @out --quiet --bad-lines skip")).isZero();
    assertThat(err).isEqualTo("echo: warning: 1 bad line rejected, listed in out/_rejected\n");
  }

  @Test
  void aFailedWriteNamesTheFoldersThatTheRunWritesTo() {
    assumeTrue(new File("/dev/full").exists());

    run(
        "@in @out",
        EchoJob.atEachLine(
            line -> {
              try (OutputStream full = new FileOutputStream("/dev/full")) {
                full.write(1);
              }
            }));

    assertThat(err).contains("free some space for out (", "temporary files in " + scratch);
  }
}
