package dev.nline.cli;

import static dev.nline.cli.EchoJob.atEachLine;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.security.auth.module.UnixSystem;
import dev.nline.internal.files.Storage;
import dev.nline.run.Outcome;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** OUTPUT is the complete new result, or just as it was. */
class PublishTest extends CommandFixture {
  private static final int SETGID = 02000;

  @BeforeEach
  void writeInput() throws IOException {
    write("in", "a\nb\n");
  }

  @AfterEach
  void stopWatching() {
    ObjectStore.watcher = (from, to) -> {};
  }

  @Test
  void aVariableInAPathIsOnlyText() throws IOException {
    write("j${user.name}/in", "x\n");

    assertThat(run("@in @j${user.name}/out")).isZero();
    assertThat(run("@j${user.name}/in @j${user.name}/out --overwrite")).isZero();

    assertThat(parts("j${user.name}/out")).isEqualTo("1\tx\n");
    assertThat(folder.toFile().list()).containsOnly("in", "j${user.name}");
  }

  /** So a mount point, or a colleague's folder in a sticky one, can be replaced too. */
  @Test
  void theFolderItselfIsNeverMovedOrChanged() throws IOException {
    java.nio.file.Path output =
        Files.setAttribute(
            Files.createDirectory(folder.resolve("out")), "unix:mode", SETGID | 0770);
    Map<String, Object> before = Files.readAttributes(output, "unix:ino,mode,gid");

    assertThat(run("@in @out --overwrite")).isZero();

    assertThat(Files.readAttributes(output, "unix:ino,mode,gid")).isEqualTo(before);
    assertThat(namesIn("out")).containsOnly("_SUCCESS", "part-r-00000");
  }

  @Test
  void aNewFolderHasTheRightsThatMkdirWouldGiveIt() throws IOException {
    java.nio.file.Path team = Files.createDirectory(folder.resolve("team"));
    Files.setAttribute(team, "unix:gid", anotherGroupIfAny());
    Files.setAttribute(team, "unix:mode", SETGID | 0775);

    assertThat(run("@in @team/out")).isZero();

    assertThat(Files.readAttributes(team.resolve("out"), "unix:mode,gid"))
        .isEqualTo(
            Files.readAttributes(Files.createDirectory(team.resolve("plain")), "unix:mode,gid"));
    assertThat(Files.readAttributes(team.resolve("out/part-r-00000"), "unix:mode,gid"))
        .isEqualTo(Files.readAttributes(Files.createFile(team.resolve("file")), "unix:mode,gid"));
  }

  private static int anotherGroupIfAny() {
    UnixSystem user = new UnixSystem();
    long[] allowed = user.getUid() == 0 ? new long[] {4321} : user.getGroups();
    return (int)
        LongStream.of(allowed)
            .filter(group -> group != user.getGid())
            .findAny()
            .orElse(user.getGid());
  }

  @ParameterizedTest
  @ValueSource(strings = {".*/job/part-.*", ".*/_temporary/.*/part-.*"})
  void aResultThatLostAFileIsNotPublished(String lost) {
    int status =
        run(
            "@in @out -n 1 --jobs 1",
            job -> {
              job.setNumReduceTasks(0);
              atEachLine(
                      line ->
                          FileUtils.listFiles(folder.toFile(), null, true).stream()
                              .filter(file -> file.getPath().matches(lost))
                              .forEach(File::delete))
                  .apply(job);
            });

    assertThat(status).isOne();
    assertThat(err).contains("removed");
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource({"'', part-r-00000", "' --overwrite', notes.txt"})
  void whatAppearsDuringTheRunIsSparedAndOurResultIsKept(String option, String name)
      throws IOException {
    mayKeepWork = true;

    assertThat(run("@in @out" + option, atEachLine(line -> write("out/" + name, "theirs"))))
        .isOne();

    assertThat(err).contains(name + " appeared or changed");
    assertThat(folder.resolve("out").toFile().list()).containsExactly(name);
    assertThat(parts(err.replaceAll("(?s).*was kept in ", "").strip())).isEqualTo("1\ta\n2\tb\n");
    assertThat(hiddenFolders()).hasSize(1);
  }

  @Test
  void aReportMayLieBesideThePartsButNotInTheirPlace() throws IOException {
    assertThat(run("@in @out --report @out/part-r-00000")).isOne();
    assertThat(run("@in @out --report @out")).isOne();
    assertThat(run("@in @out --report @out/r.html")).isZero();
    assertThat(run("@in @out --report @out/r.html --overwrite")).isZero();

    assertThat(namesIn("out")).containsOnly("_SUCCESS", "part-r-00000", "r.html");
  }

  @Test
  void aNewReportNeverWritesIntoTheEarlierOne() throws IOException {
    assertThat(run("@in --plan --report @r.html")).isZero();
    Files.createLink(folder.resolve("earlier"), folder.resolve("r.html"));

    assertThat(run("@in @out --report @r.html")).isZero();

    assertThat(read("earlier")).contains("the plan");
    assertThat(read("r.html")).contains("done in");
  }

  @Test
  void aFailureAfterPublishingIsOnlyAWarning() throws IOException {
    EchoJob job =
        new EchoJob(unchanged -> {}) {
          @Override
          protected String describe(Outcome outcome) {
            throw new IllegalStateException("no words");
          }
        };

    assertThat(run("@in @out", job, OutputStream.nullOutputStream())).isZero();

    assertThat(err).contains("warning", "no words");
    assertThat(parts("out")).isEqualTo("1\ta\n2\tb\n");
  }

  @Test
  void onAnObjectStoreTheMarkerComesLast() {
    List<String> arrived = new ArrayList<>();
    ObjectStore.watcher = (from, to) -> arrived.add(to.getParent().getName() + "/" + to.getName());

    assertThat(run("@in s3://@out --reducers 2")).isZero();

    assertThat(arrived)
        .filteredOn(name -> name.startsWith("out/"))
        .containsExactly("out/part-r-00000", "out/part-r-00001", "out/_SUCCESS");
  }

  @Test
  void aStoreThatListsMillisecondsButAnswersInSecondsCanBeRead() throws IOException {
    write("folder/in", "a\n");

    assertThat(run("s3://@folder @out")).as(err).isZero();
  }

  @Test
  void aStoreThatCallsEveryFileEncryptedIsNoEncryptionZone() throws IOException {
    Files.write(folder.resolve("in"), "\ufeffa\n".getBytes(StandardCharsets.UTF_16LE));

    assertThat(run("s3://@in @out")).as(err).isZero();

    assertThat(parts("out")).isEqualTo("1\ta\n");
  }

  /** A swap has six renames here. The refused one may have made its copy, as on S3. */
  @ParameterizedTest
  @CsvSource({"0, false", "1, true", "3, false", "4, true", "5, false"})
  void aSwapThatFailsLeavesTheEarlierResult(int renamesDone, boolean leavesCopy)
      throws IOException {
    overwriteUntil(
        renamesDone,
        (from, to) -> {
          if (leavesCopy) {
            Files.copy(Storage.asFile(from).toPath(), Storage.asFile(to).toPath());
          }
          throw new IOException("refused");
        });

    assertThat(parts("out")).isEqualTo("1\ta\n2\tb\n");
    assertThat(parts(err.replaceAll("(?s).*was kept in s3:", "").strip()))
        .isEqualTo("1\tc\n2\td\n");
  }

  /** The disk is put back as it was at that moment, so no handler or cleanup has touched it. */
  @ParameterizedTest
  @CsvSource({
    "0, cut",
    "1, cut",
    "2, copied",
    "3, cut",
    "4, copied",
    "5, cut",
    "3, by hand",
    "4, by hand"
  })
  void afterAKillInMidSwapTheNextRunPutsTheEarlierResultBack(
      int renamesDone, String how, @TempDir File snapshot) throws IOException {
    File output = folder.resolve("out").toFile();
    overwriteUntil(
        renamesDone,
        (from, to) -> {
          if (how.equals("copied")) {
            Files.copy(Storage.asFile(from).toPath(), Storage.asFile(to).toPath());
          }
          FileUtils.copyDirectory(output, snapshot);
          throw new IOException("killed");
        });
    FileUtils.deleteDirectory(output);
    FileUtils.copyDirectory(snapshot, output);
    Files.delete(output.toPath().resolve(".nline-work/lock")); // it names this JVM, which lives
    assertThat(new File(output, "_SUCCESS").exists()).isEqualTo(renamesDone == 0);
    if (how.equals("by hand")) {
      for (File file : new File(output, ".nline-work/earlier-result").listFiles()) {
        Files.move(
            file.toPath(),
            output.toPath().resolve(file.getName()),
            StandardCopyOption.REPLACE_EXISTING);
      }
    }

    write("in", "bad\n");
    assertThat(run("@in s3://@out --overwrite")).isOne();
    assertThat(err).contains("no good");
    assertThat(parts("out")).as("after the next run, which fails").isEqualTo("1\ta\n2\tb\n");
    assertThat(namesIn("out")).containsOnly("_SUCCESS", "part-r-00000", "part-r-00001");
  }

  @Test
  void aSwapMovesEachFileOfTheEarlierResultOnce() {
    assertThat(run("@in s3://@out")).isZero();
    List<String> moved = new ArrayList<>();
    ObjectStore.watcher =
        (from, to) -> moved.add(from.getParent().getName() + "/" + from.getName());

    assertThat(run("@in s3://@out --overwrite")).isZero();
    assertThat(moved)
        .filteredOn(name -> name.matches("out/.*|.*(earlier|leaving).*"))
        .containsExactly("out/_SUCCESS", "out/part-r-00000");
  }

  private void overwriteUntil(int renamesDone, ObjectStore.Watcher cut) throws IOException {
    assertThat(run("@in s3://@out --reducers 2")).isZero();
    write("in", "c\nd\n");
    mayKeepWork = true;
    AtomicInteger renames = new AtomicInteger();
    ObjectStore.watcher =
        (from, to) -> {
          if ((renames.get() > 0 || to.getParent().getName().equals("earlier-result"))
              && renames.getAndIncrement() == renamesDone) {
            cut.beforeRename(from, to);
          }
        };
    assertThat(run("@in s3://@out --reducers 2 --overwrite")).isOne();
  }
}
