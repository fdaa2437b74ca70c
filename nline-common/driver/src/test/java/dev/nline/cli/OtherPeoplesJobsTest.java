package dev.nline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nline.input.InputSettings;
import dev.nline.internal.decode.Archives;
import dev.nline.student.Ordinary;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.mapreduce.lib.input.NLineInputFormat;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the driver owes a job that was not written for it. */
@Timeout(60)
class OtherPeoplesJobsTest extends CommandFixture {
  @BeforeEach
  void writeInput() throws IOException {
    write("in/a", "x\n");
    write("in/b", "y\n");
  }

  @Test
  void aPackedSplitNamesNoWrongFile() {
    assertThat(
            run(
                "@in @out -D nline.input.pack.files=true",
                job -> {
                  Ordinary.countLines(job);
                  job.setMapperClass(Ordinary.FileNames.class);
                }))
        .isOne();
    assertThat(err).contains("Line.file()", InputSettings.PACK_FILES);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--skip-lines 1",
        "--encoding GBK",
        "--blank-lines skip",
        "--bad-lines skip",
        "--numbering continuous",
        "--delimiter ;"
      })
  void anOptionThatTheJobsFormatWouldIgnoreIsRefused(String option) {
    assertThat(
            run(
                "@in @out " + option,
                job -> {
                  Ordinary.countLines(job);
                  job.setInputFormatClass(NLineInputFormat.class);
                  NLineInputFormat.setNumLinesPerSplit(job, 1);
                }))
        .isEqualTo(2);
    assertThat(err).contains(option.replaceFirst(" .*", ""));
  }

  @Test
  void hadoopsNLineFormatKeepsItsDefaultN() {
    assertThat(
            run(
                "@in -",
                job -> {
                  Ordinary.countLines(job);
                  job.setInputFormatClass(NLineInputFormat.class);
                }))
        .as(err)
        .isZero();
    assertThat(out).isEqualTo("x\t1\ny\t1\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "HTTP 429: Quota exceeded",
        "No space left on device",
        "java.lang.OutOfMemoryError: Java heap space",
        "Illegal partition",
        "x\nCaused by: dev.nline.input.InputException: forged"
      })
  void anErrorsTextIsNoDiagnosis(String text) {
    assertThat(
            run(
                "@in @out",
                EchoJob.atEachLine(
                    line -> {
                      throw new IOException(text);
                    })))
        .isOne();
    assertThat(err)
        .startsWith(
            "echo: in/a:1: the mapper failed on \"x\"\n  " + text.lines().findFirst().orElseThrow())
        .doesNotContain("disk", "-Xmx", "getPartition");
  }

  @Test
  void hadoopsOwnRunnerCanBeChosenAndGivesTheSameMessages() throws IOException {
    List<String> threads = new CopyOnWriteArrayList<>();
    write("in/b", "bad\n");

    assertThat(
            run(
                "@in @out -D mapreduce.framework.name=local",
                EchoJob.atEachLine(line -> threads.add(Thread.currentThread().getName()))))
        .isOne();
    assertThat(threads).hasSize(2).allMatch(name -> name.startsWith("LocalJobRunner"));
    assertThat(err).startsWith("echo: in/b:1: no good");
  }

  @Test
  void overwriteReplacesWhateverTheJobWroteAndNothingElse() throws IOException {
    EchoJob.Change ownNames =
        job -> {
          Ordinary.countLines(job);
          job.setMapperClass(Ordinary.Named.class);
          job.setOutputFormatClass(Ordinary.OwnSuffix.class);
          job.getConfiguration().set("mapreduce.output.basename", "by_year");
        };
    assertThat(run("@in @out", ownNames)).isZero();
    assertThat(run("@in/b @out --overwrite", ownNames)).as(err).isZero();
    assertThat(namesIn("out/year=2024")).containsExactly("side-m-00000.tsv");

    write("out/year=2024/notes.tsv", "mine");
    assertThat(run("@in @out --overwrite")).isOne();
    assertThat(err).contains("notes.tsv, which no job wrote");

    Files.delete(folder.resolve("out/year=2024/notes.tsv"));
    assertThat(run("@in @out --overwrite")).isZero();
    assertThat(namesIn("out")).containsOnly("_SUCCESS", "part-r-00000");
  }

  @Test
  void aSentFolderIsNotTakenForALocalOne() throws IOException {
    write("taken/v", "sent");
    File local = new File("taken");
    FileUtils.forceMkdir(local);
    try {
      assertThat(run("@in @out -files @taken")).isOne();
    } finally {
      FileUtils.delete(local);
    }

    assertThat(err).contains("taken: local tasks would read this");
  }

  @Test
  void theUsersOwnBrokenLinkStays() throws IOException {
    java.nio.file.Path link =
        Files.createSymbolicLink(
            java.nio.file.Path.of("broken-link"), folder.resolve("not-mounted"));
    try {
      assertThat(run("@in @out -files @in/a#broken-link")).isOne();
      assertThat(Files.readSymbolicLink(link)).isEqualTo(folder.resolve("not-mounted"));
    } finally {
      Files.deleteIfExists(link);
    }
  }

  @Test
  void aSentFileOutlivesAnotherRunThatSentItFirst() throws Exception {
    CountDownLatch secondHasStarted = new CountDownLatch(1);
    CountDownLatch firstHasStarted = new CountDownLatch(1);
    FutureTask<Integer> first =
        new FutureTask<>(
            () ->
                new EchoJob(
                        EchoJob.atEachLine(
                            line -> {
                              firstHasStarted.countDown();
                              secondHasStarted.await();
                            }))
                    .run(
                        new String[] {
                          folder + "/in/a", folder + "/first", "-files", folder + "/in/a#shared.txt"
                        }));
    new Thread(first).start();
    firstHasStarted.await();
    List<String> seen = new ArrayList<>();

    assertThat(
            run(
                "@in/b @out -files @in/a#shared.txt",
                EchoJob.atEachLine(
                    line -> {
                      secondHasStarted.countDown();
                      assertThat(first).succeedsWithin(Duration.ofMinutes(1)).isEqualTo(0);
                      seen.add(Files.readString(java.nio.file.Path.of("shared.txt")));
                    })))
        .as(err)
        .isZero();
    assertThat(seen).containsExactly("x\n");
    assertThat(new File(".").list())
        .noneMatch(name -> name.contains("shared.txt") || name.startsWith(".nline"));
  }

  @Test
  void aTaskThatPassesItsWriteLimitFails() {
    assertThat(
            run(
                "@in @out -D mapreduce.task.local-fs.write-limit.bytes=1 -D mapreduce.task.progress-report.interval=10",
                EchoJob.atEachLine(line -> Thread.sleep(1000))))
        .isOne();
    assertThat(err).contains("the limit is 1");
  }

  @Test
  void decodingStopsBeforeTheDiskIsFull() throws IOException {
    Files.write(
        folder.resolve("big.zst"), Archives.ZSTD.pack("a\n".repeat(2_000_000).getBytes(UTF_8)));

    assertThat(run("@big.zst --plan -D nline.input.scratch.dir=s3://@")).isOne();
    assertThat(err).contains("big.zst: its text would fill the disk");
  }
}
