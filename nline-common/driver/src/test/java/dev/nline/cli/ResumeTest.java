package dev.nline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nline.internal.command.Console;
import dev.nline.internal.command.Driver;
import dev.nline.internal.job.TargetCluster;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ResumeTest extends CommandFixture {
  private final List<String> calls = Collections.synchronizedList(new ArrayList<>());
  private volatile String failing = "c";
  private EchoJob.Change change = job -> {};

  @BeforeEach
  void writeInput() throws IOException {
    write("in", "a\nb\nc\nd\n");
    mayKeepWork = true;
  }

  private int work(String options) {
    return run(
        "@in @out -n 1 --jobs 1 --retry-delay 0 " + options,
        job -> {
          change.apply(job);
          job.setNumReduceTasks(0);
          EchoJob.atEachLine(
                  line -> {
                    calls.add(line);
                    if (line.equals(failing)) {
                      throw new IOException("no luck");
                    }
                  })
              .apply(job);
        });
  }

  @Test
  void runsOnlyTheSplitsThatAreNotFinished() throws IOException {
    assertThat(work("--resume")).isOne();
    assertThat(err).contains("in:3", "no luck", "2 of 4 splits are finished and kept", "--resume");
    assertThat(folder.resolve("out")).doesNotExist();
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(hiddenFolders().get(0))))
        .isEqualTo("rwx------");

    failing = "";
    write("in", "a\nb\nc\nd\n"); // saved again, unchanged
    assertThat(work("--resume --retries 1")).isZero();

    assertThat(calls).containsExactly("a", "b", "c", "c", "d");
    assertThat(parts("out")).isEqualTo("1\ta\n2\tb\n3\tc\n4\td\n");
    assertThat(err).contains("4 rows", "2 splits of an earlier run");
    assertThat(hiddenFolders()).isEmpty();
  }

  @Test
  void findsItsWorkAfterSomeoneHasMadeTheFolder() throws IOException {
    assertThat(work("--resume")).isOne();
    Files.createDirectory(folder.resolve("out"));
    failing = "";

    assertThat(work("--resume --overwrite")).isZero();

    assertThat(calls).containsExactly("a", "b", "c", "c", "d");
    assertThat(hiddenFolders()).isEmpty();
  }

  @Test
  void aKeptFileThatIsGoneIsMadeAgain() throws IOException {
    assertThat(work("--resume")).isOne();
    Files.delete(hiddenFolders().get(0).resolve("draft/.result/part-m-00000"));
    failing = "";

    assertThat(work("--resume")).isZero();

    assertThat(calls).containsExactly("a", "b", "c", "a", "c", "d");
  }

  @Test
  void keepsNothingUnlessTheUserOrTheJobAsks() {
    assertThat(work("--retries 0")).isOne();
    assertThat(hiddenFolders()).isEmpty();

    assertThat(work("-D " + LineJob.KEEP_FINISHED_SPLITS + "=true")).isOne();
    assertThat(work("--resume")).isOne();
    assertThat(calls).containsExactly("a", "b", "c", "a", "b", "c", "c");
  }

  @Test
  void refusesToMixAndLosesNothingByThat() throws IOException {
    assertThat(work("--resume")).isOne();
    failing = "";

    assertThat(work("--resume -D my.command=other")).isOne();
    assertThat(err).contains("my.command has changed");

    assertThat(work("--resume")).isZero();
    assertThat(calls).containsExactly("a", "b", "c", "c", "d");
  }

  @Test
  void keptWorkGoesOnlyWithRestart() throws IOException {
    assertThat(work("--resume")).isOne();

    assertThat(work("--overwrite")).isOne();
    assertThat(err).contains("2 finished splits", "--resume", "--restart");
    assertThat(run("@in @out")).as("another job").isOne();
    assertThat(work("--resume")).isOne();
    assertThat(calls).containsExactly("a", "b", "c", "c");

    assertThat(run("@in @out --restart")).isZero();
    assertThat(hiddenFolders()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"--resume", "--keep-going"})
  void aRestartThatFailsEarlyMixesNothing(String first) {
    assertThat(work(first)).isOne();
    failing = "a";
    assertThat(work("--restart -D " + LineJob.KEEP_FINISHED_SPLITS + "=true")).isOne();
    failing = "";
    calls.clear();

    assertThat(work("--resume")).as(err).isZero();
    assertThat(calls).containsExactly("a", "b", "c", "d");
  }

  @ParameterizedTest
  @ValueSource(strings = {"nline-local", "local"})
  void keepsGoingAndThenRunsOnlyWhatFailedChangedOrIsNew(String framework) throws IOException {
    String engine = " -D mapreduce.framework.name=" + framework;
    assertThat(work("--keep-going" + engine)).isOne();
    assertThat(err).contains("failed: in:3", "1 of 4 splits failed", "fail   in:3", "no luck");
    assertThat(parts("out")).isEqualTo("1\ta\n2\tb\n4\td\n");
    assertThat(namesIn("out")).doesNotContain("_SUCCESS");
    assertThat(read("out/_log.tsv"))
        .matches(
            "file\tfirst_line\tlines\tstatus\ttries\tseconds\terror\n(in\t[12]\t1\tdone\t1\t[\\d.]+\t\n){2}in\t3\t1\tfailed\t1\t[\\d.]+\tin:3: .*no luck.*\nin\t4.*\n");
    assertThat(work("--keep-going")).isOne();
    assertThat(err).contains("--resume", "--restart");

    write("in", "a\nb\nlonger\nd");
    assertThat(work("--resume" + engine)).as(err).isZero();
    write("in", "a\nb\nlonger\nd\ne\n");
    assertThat(work("--resume" + engine)).as(err).isZero();

    assertThat(calls).containsExactly("a", "b", "c", "d", "longer", "e");
    assertThat(parts("out")).isEqualTo("1\ta\n2\tb\n3\tlonger\n4\td\n5\te\n");
    assertThat(namesIn("out")).contains("_SUCCESS");
    assertThat(hiddenFolders()).isEmpty();
  }

  /** Writes each line under its task's number and its offset. */
  static final class Ids extends Mapper<LongWritable, Text, Text, Text> {
    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      if (line.toString().equals("c")) {
        throw new IOException("no luck");
      }
      context.write(new Text(context.getTaskAttemptID().getTaskID().getId() + "@" + offset), line);
    }
  }

  @Test
  void taskIdsAndOffsetsAreThoseOfAnUnbrokenRun() throws IOException {
    change = job -> job.setMapperClass(Ids.class);
    assertThat(work("--keep-going")).isOne();
    write("in", "a\nb\nfixed\nd\n");

    assertThat(work("--resume")).isZero();
    assertThat(err).contains("2 splits of an earlier run");
    assertThat(parts("out")).isEqualTo("0@0\ta\n1@2\tb\n2@4\tfixed\n3@10\td\n");
  }

  @Test
  void theFolderMayMoveAndAPathMayBeTypedDifferently() throws IOException {
    write("here/in", "a\nb\nbad\n");
    EchoJob.Change noted =
        job -> {
          job.setNumReduceTasks(0);
          EchoJob.atEachLine(calls::add).apply(job);
        };
    assertThat(run("@here/in @here/out -n 1 --jobs 1 --resume", noted)).isOne();
    Files.move(folder.resolve("here"), folder.resolve("there"));

    assertThat(run("@there/./in @there/out -n 1 --jobs 1 --resume --bad-lines skip", noted))
        .isZero();
    assertThat(calls).containsExactly("a", "b", "bad", "bad");
  }

  @Test
  void autoKeepsTheNOfTheFirstRun() throws IOException {
    write("in", ("x".repeat(1 << 20) + "\n").repeat(11) + "c\n");
    assertThat(work("-n auto --jobs 2 --resume")).isOne();
    failing = "";

    assertThat(work("-n auto --resume")).as(err).isZero();
    assertThat(err).contains("N = 6", "1 split of an earlier run");
  }

  @Test
  void aFailureIsShownWhileAnotherSplitHangs() {
    CountDownLatch shown = new CountDownLatch(1);
    onErrorOutput =
        text -> {
          if (text.contains("failed: ") && text.contains("no good")) {
            shown.countDown();
          }
        };

    assertThat(
            run(
                "@hangs @out -n 1 --jobs 2",
                job -> {
                  write("hangs", "slow\nbad\n");
                  job.setNumReduceTasks(0);
                  EchoJob.atEachLine(
                          line ->
                              assertThat(line.equals("bad") || shown.await(1, TimeUnit.MINUTES))
                                  .isTrue())
                      .apply(job);
                }))
        .isOne();
    assertThat(shown.getCount()).isZero();
  }

  @Test
  void refusesTheWorkOfALaterVersion() throws IOException {
    assertThat(work("--resume")).isOne();
    String file = hiddenFolders().get(0) + "/fingerprint";
    write(file, read(file).replace("format=2", "format=3"));

    assertThat(work("--resume")).isOne();

    assertThat(err).contains("a later version");
  }

  @Test
  void refusesASecondRunAtTheSameTime() throws IOException {
    List<String> said = new ArrayList<>();
    EchoJob.Action secondRun =
        line -> {
          StringWriter words = new StringWriter();
          Console console =
              new Console(
                  InputStream.nullInputStream(),
                  OutputStream.nullOutputStream(),
                  new PrintWriter(words),
                  false);
          int status =
              new Driver(
                      LineJob.definitionOf(new EchoJob(job -> {})),
                      console,
                      TargetCluster.CONFIGURED)
                  .run(new Configuration(), folder + "/in", folder + "/out");
          said.add(status + " " + words);
        };

    assertThat(run("@in @out", EchoJob.atEachLine(secondRun))).isZero();

    assertThat(said.get(0)).startsWith("1 ").contains("another run is writing it");
    assertThat(parts("out")).hasLineCount(4);
  }

  @Test
  void triesAFailedTaskAgainButNoBadLine() throws IOException {
    assertThat(work("--retries 2")).isOne();
    assertThat(calls).containsExactly("a", "b", "c", "c", "c");

    write("in", "bad\n");
    assertThat(work("--retries 2")).isOne();
    assertThat(calls).containsOnlyOnce("bad");
  }

  @Test
  void whatAFailedAttemptWroteCountsForNothing() throws IOException {
    AtomicBoolean hasFailed = new AtomicBoolean();

    assertThat(
            run(
                "@in @out --retries 1 --retry-delay 0",
                EchoJob.atEachLine(
                    line -> {
                      if (line.equals("d") && !hasFailed.getAndSet(true)) {
                        throw new IOException("once");
                      }
                    })))
        .isZero();

    assertThat(parts("out")).isEqualTo("1\ta\n2\tb\n3\tc\n4\td\n");
  }

  @Test
  void runsAsManyTasksAtOnceAsJobsSays() {
    CountDownLatch allFour = new CountDownLatch(4);

    assertThat(
            run(
                "@in @out -n 1 --jobs 4",
                EchoJob.atEachLine(
                    line -> {
                      allFour.countDown();
                      assertThat(allFour.await(1, TimeUnit.MINUTES)).isTrue();
                    })))
        .isZero();
  }

  @Test
  void progressShowsSplitsDoneAndFailedAndTheTimeLeft() throws IOException {
    write("in", "a\nbad\nslow\n");
    onTerminal = true;
    CountDownLatch shown = new CountDownLatch(1);
    onErrorOutput =
        text -> {
          if (Pattern.compile("1 of 3 splits done, 1 failed, \\d+ s left").matcher(text).find()) {
            shown.countDown();
          }
        };

    run(
        "@in @out -n 1 --jobs 1 --keep-going",
        job -> {
          job.setNumReduceTasks(0);
          EchoJob.atEachLine(
                  line ->
                      assertThat(!line.equals("slow") || shown.await(1, TimeUnit.MINUTES)).isTrue())
              .apply(job);
        });

    assertThat(shown.getCount()).as(err).isZero();
  }
}
