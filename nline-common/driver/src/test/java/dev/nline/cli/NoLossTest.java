package dev.nline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nline.input.Line;
import dev.nline.mapreduce.CommandMapper;
import dev.nline.mapreduce.LineMapper;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.apache.hadoop.util.DiskChecker;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A resumed run loses neither the user's files nor finished splits, and hides no mixed result. */
class NoLossTest extends CommandFixture {
  @BeforeEach
  void writeInput() throws IOException {
    write("in", "a\nb\nc\n");
    write("calls", "");
    mayKeepWork = true;
  }

  @AfterEach
  void stopWatching() {
    ObjectStore.watcher = (from, to) -> {};
  }

  /** Runs a command for each line. It notes its calls, and fails at the line "x". */
  private int pipe(String words) {
    return pipe(words, "echo $n", job -> {});
  }

  private int pipe(String words, String prints, EchoJob.Change change) {
    return run(
        words + " -n 1 --jobs 1",
        job -> {
          CommandMapper.setCommand(
              job, "read n; echo $n >>%s/calls; [ $n != x ] && { %s; }".formatted(folder, prints));
          job.getConfiguration().setBoolean(LineJob.KEEP_FINISHED_SPLITS, true);
          change.apply(job);
        });
  }

  private List<String> calls() throws IOException {
    return read("calls").lines().toList();
  }

  @ParameterizedTest
  @CsvSource({
    "part-m-00001, --resume",
    "part-m-00001, --resume --overwrite",
    "part-m-00001, --restart",
    "part-m-00000, --resume",
    "_headers/split-00001, --resume",
    "_log.tsv, --resume"
  })
  void aFileThatWasCorrectedByHandIsNamedAndSpared(String file, String options) throws IOException {
    write("in", "x\nb\nc\n"); // so the first part file holds only the header
    String prints = "echo head; echo $n";
    assertThat(pipe("@in @out --keep-going", prints, CommandMapper::setOutputHeader)).isOne();
    write("out/" + file, "corrected by hand\n");
    write("in", "a\nb\nc\n");

    assertThat(pipe("@in @out " + options, prints, CommandMapper::setOutputHeader)).isOne();

    assertThat(err).contains(file, "Move it");
    assertThat(read("out/" + file)).isEqualTo("corrected by hand\n");
    Files.move(folder.resolve("out/" + file), folder.resolve("mine"));
    assertThat(pipe("@in @out " + options, prints, CommandMapper::setOutputHeader))
        .as(err)
        .isZero();
    assertThat(parts("out") + read("mine")).isEqualTo("head\na\nb\nc\ncorrected by hand\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"sales-r-202401", "part-m-20240101", "sales-m-20240-10001"})
  void aNameWithMoreThanFiveDigitsIsNoPartFile(String name) throws IOException {
    assertThat(run("@in @out")).isZero();
    write("out/" + name, "mine");

    assertThat(run("@in @out --overwrite")).isOne();

    assertThat(err).contains(name + ", which no job wrote");
    assertThat(read("out/" + name)).isEqualTo("mine");
  }

  /** Writes a file straight under the output path, and takes its name from the line. */
  static final class NamesItsFile extends LineMapper<Text, Text> {
    @Override
    protected void map(Line line, Context context) throws IOException {
      Path file = new Path(FileOutputFormat.getOutputPath(context), line.toString());
      file.getFileSystem(context.getConfiguration()).create(file).close();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"sales-m-202401", "sales-m-20241"})
  void aMappersFileWhoseNumberIsNoSplitsIsPublished(String name) throws IOException {
    write("in", name + "\n");

    int status =
        run(
            "@in @out --keep-going",
            job -> {
              job.setMapperClass(NamesItsFile.class);
              job.setNumReduceTasks(0);
            });

    assertThat(status).as(err).isZero();
    assertThat(namesIn("out")).contains(name);
  }

  @ParameterizedTest
  @ValueSource(strings = {"--resume", "--resume --overwrite"})
  void anEditThatIsUndoneCostsNoFinishedSplit(String options) throws IOException {
    assertThat(pipe("@in @out")).isZero();
    write("in", "a\nx\nx\nd\n");
    assertThat(pipe("@in @out " + options)).isOne();
    assertThat(pipe("@in @out " + options)).isOne();
    write("in", "a\nb\nc\n");

    assertThat(pipe("@in @out " + options)).as(err).isZero();

    assertThat(calls()).containsExactly("a", "b", "c", "x", "x");
    assertThat(parts("out")).isEqualTo("a\nb\nc\n");
    assertThat(err).contains("3 splits of an earlier run").doesNotContain("dropped");
  }

  @Test
  void aRestartTakesNothingFromTheResultThatItReplaces() throws IOException {
    assertThat(pipe("@in @out")).isZero();
    write("in", "a\nx\nc\n");
    assertThat(pipe("@in @out --restart --overwrite")).isOne();
    write("in", "a\nb\nc\n");

    assertThat(pipe("@in @out --resume")).as(err).isZero();

    assertThat(calls()).containsExactly("a", "b", "c", "a", "x", "b", "c");
  }

  @Test
  void anOddHeaderOfAnEditedLineCostsNoSplitOfOutput() throws IOException {
    String prints = "[ $n = odd ] && echo other || echo head; echo $n";
    assertThat(pipe("@in @out", prints, CommandMapper::setOutputHeader)).isZero();
    write("in", "a\nodd\nc\n");
    assertThat(pipe("@in @out --resume", prints, CommandMapper::setOutputHeader)).isOne();
    write("in", "a\nb\nc\n");

    assertThat(pipe("@in @out --resume", prints, CommandMapper::setOutputHeader)).as(err).isZero();

    assertThat(calls()).containsExactly("a", "b", "c", "odd");
  }

  @Test
  void aSplitWithAnOddHeaderIsNotTakenFromOutputAgain() throws IOException {
    String prints = "cat %s/header; echo $n".formatted(folder);
    write("in", "a\n");
    write("header", "old\n");
    assertThat(pipe("@in @out", prints, CommandMapper::setOutputHeader)).isZero();
    write("in", "a\nb\nc\n");
    write("header", "new\n");
    assertThat(pipe("@in @out --resume", prints, CommandMapper::setOutputHeader)).isOne();

    assertThat(pipe("@in @out --resume", prints, CommandMapper::setOutputHeader)).as(err).isZero();

    assertThat(parts("out")).isEqualTo("new\na\nb\nc\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"part-m-00001", "part-m-00003", "_SUCCESS"})
  void aKillWhileAResumedResultIsPublishedCostsNoFinishedSplit(String file, @TempDir File snapshot)
      throws IOException {
    assertThat(pipe("@in s3://@out")).isZero();
    write("in", "a\nb\nc\nd\n");
    File output = folder.resolve("out").toFile();
    AtomicBoolean wasKilled = new AtomicBoolean();
    ObjectStore.watcher =
        (from, to) -> {
          if (to.toString().endsWith("/out/" + file) && !wasKilled.getAndSet(true)) {
            FileUtils.copyDirectory(output, snapshot, entry -> !entry.getName().equals("lock"));
          }
        };
    assertThat(pipe("@in s3://@out --resume")).isZero();
    FileUtils.deleteDirectory(output);
    FileUtils.copyDirectory(snapshot, output);

    assertThat(pipe("@in s3://@out --resume")).as(err).isZero();

    assertThat(calls()).containsExactly("a", "b", "c", "d");
    assertThat(parts("out")).isEqualTo("a\nb\nc\nd\n");
    assertThat(err).doesNotContain("dropped");
  }

  /** The setting puts the limit of 1 GiB at 7 bytes. */
  @Test
  void anInputMayGrowPastTheLimitOfHashingAndShrinkAgain() throws IOException {
    String small = " @out -D nline.keep.hashed.bytes=7 --resume";
    write("second", "d\ne\n");
    assertThat(pipe("@in" + small)).isZero();

    assertThat(pipe("@in @second" + small)).as(err).isZero();
    assertThat(pipe("@in @second" + small)).as(err).isZero();
    assertThat(pipe("@in" + small + " --overwrite")).as(err).isZero();
    write("in", "a\nb\nc\nf\ng\n");
    assertThat(pipe("@in" + small)).as(err).isZero();

    assertThat(calls()).containsExactly("a", "b", "c", "d", "e", "f", "g");
    assertThat(parts("out")).isEqualTo("a\nb\nc\nf\ng\n");
  }

  @ParameterizedTest
  @CsvSource({"table, table", "tables, tables/one"})
  void theSummaryNamesASentFileThatHasChangedUnderFinishedSplits(String sent, String file)
      throws IOException {
    String words = "@in @out --resume -files @" + sent;
    write(file, "old");
    assertThat(pipe(words)).isZero();
    write(file, "old");
    assertThat(pipe(words)).isZero();
    assertThat(err).as("saved again, unchanged").doesNotContain("has changed");

    write(file, "new");
    write("in", "a\nb\nc\nd\n");
    assertThat(pipe(words)).isZero();
    assertThat(err).contains(sent + " has changed, and 3 splits used the old one");
    assertThat(pipe(words + " --quiet")).isZero();
    assertThat(err).contains("warning: " + sent + " has changed, and 3 splits");

    write(file, "old");
    assertThat(pipe(words)).isZero();
    assertThat(err).contains("1 split used the old one", "--restart --overwrite");
    assertThat(pipe(words.replace("--resume", "--restart --overwrite"))).isZero();
    assertThat(pipe(words)).isZero();
    assertThat(err).doesNotContain("has changed");
  }

  /** Fails as the second task's file is closed, which is after its mapper has ended. */
  static final class FillsTheDisk<K, V> extends TextOutputFormat<K, V> {
    @Override
    public RecordWriter<K, V> getRecordWriter(TaskAttemptContext task)
        throws IOException, InterruptedException {
      RecordWriter<K, V> real = super.getRecordWriter(task);
      return new RecordWriter<>() {
        @Override
        public void write(K key, V value) throws IOException, InterruptedException {
          real.write(key, value);
        }

        @Override
        public void close(TaskAttemptContext ended) throws IOException, InterruptedException {
          real.close(ended);
          if (ended.getTaskAttemptID().getTaskID().getId() == 1) {
            throw new DiskChecker.DiskErrorException("No space left on device");
          }
        }
      };
    }
  }

  @Test
  void aTaskThatCouldLeaveNoNoteStillNamesItsCause() throws IOException {
    int status =
        run(
            "@in @out -n 1 --keep-going",
            job -> {
              job.setNumReduceTasks(0);
              job.setOutputFormatClass(FillsTheDisk.class);
            });

    assertThat(status).isOne();
    assertThat(err)
        .containsPattern("fail +in:2: .*No space left on device")
        .contains("free some space for out")
        .doesNotContain("no message");
    assertThat(read("out/_log.tsv")).contains("No space left on device");
  }
}
