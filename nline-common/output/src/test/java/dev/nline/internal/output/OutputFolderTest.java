package dev.nline.internal.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nline.internal.files.Storage;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Publishing, with no job: the test itself stages a result. */
class OutputFolderTest {
  @TempDir java.nio.file.Path folder;
  private final List<Closeable> opened = new ArrayList<>();

  @AfterEach
  void endRuns() throws IOException {
    for (Closeable staging : opened) {
      staging.close();
    }
    opened.clear();
  }

  private OutputFolder open() throws IOException {
    OutputFolder output =
        new OutputFolder(
            "out", new Path(folder.resolve("out").toUri()), file -> false, new Configuration());
    output.open(opened::add);
    return output;
  }

  private static void stage(OutputFolder output, String... names) throws IOException {
    for (String name : names) {
      FileUtils.write(new File(Storage.asFile(output.staging().result()), name), "new", UTF_8);
    }
  }

  private void writeInOutput(String... names) throws IOException {
    for (String name : names) {
      FileUtils.write(folder.resolve("out").resolve(name).toFile(), "old", UTF_8);
    }
  }

  @Test
  void theLinkThatAKilledRunHasLeftToASentFolderTakesNoResult() throws IOException {
    java.nio.file.Path copy = folder.resolve(".nline-1_dead/sent");
    Files.createSymbolicLink(folder.resolve("out"), copy);
    assertThatThrownBy(this::open).hasMessageContaining("out: is a link to a file that a run");

    Files.createDirectories(copy);
    assertThatThrownBy(this::open).hasMessageContaining("out: is a link to a file that a run");
  }

  @Test
  void aNewFolderAppearsOnlyWhenItIsWhole() throws IOException {
    OutputFolder output = open();
    stage(output, "part-r-00000", "_SUCCESS");
    assertThat(folder.resolve("out")).doesNotExist();

    output.publish(Optional.empty());
    endRuns();

    assertThat(folder.toFile().list()).containsOnly("out");
    assertThat(folder.resolve("out").toFile().list()).containsOnly("part-r-00000", "_SUCCESS");
  }

  @Test
  void anEarlierResultGoesWholeAndHiddenFilesStay() throws IOException {
    writeInOutput("part-r-00000", "part-r-00001", "_SUCCESS", ".notes");
    OutputFolder output = open();
    Optional<ResultFiles> seen = output.files();
    stage(output, "part-r-00000", "_SUCCESS");

    output.publish(seen);
    endRuns();

    assertThat(folder.resolve("out").toFile().list())
        .containsOnly("part-r-00000", "_SUCCESS", ".notes");
    assertThat(folder.resolve("out/part-r-00000")).hasContent("new");
  }

  @Test
  void aFileThatAppearsWhileTheJobRunsStopsThePublishing() throws IOException {
    writeInOutput("part-r-00000", "_SUCCESS");
    OutputFolder output = open();
    Optional<ResultFiles> seen = output.files();
    stage(output, "part-r-00000", "_SUCCESS");
    writeInOutput("part-r-00007");

    assertThatThrownBy(() -> output.publish(seen)).hasMessageContaining("part-r-00007 appeared");

    assertThat(folder.resolve("out/part-r-00000")).hasContent("old");
  }

  @Test
  void aFileThatWasEditedAfterAKillInMidPublishingIsSpared() throws IOException {
    writeInOutput(
        ".nline-work/new-names",
        ".nline-work/earlier-result/part-m-00000",
        ".nline-work/draft/.result/_SUCCESS");
    java.nio.file.Path edited = Files.writeString(folder.resolve("out/part-m-00000"), "corrected");
    assertThat(edited.toFile().setLastModified(System.currentTimeMillis() + 5000)).isTrue();

    assertThatThrownBy(this::open).hasMessageContaining("part-m-00000, which was changed");
    endRuns();

    Files.move(edited, folder.resolve("mine"));
    open();
    assertThat(edited).hasContent("old");
  }

  @Test
  void aUsersFileIsRefusedEvenWithOverwrite() throws IOException {
    writeInOutput("part-r-00000", "sales-r-202401");
    OutputFolder output = open();

    assertThatThrownBy(() -> PlainOutput.claim(output, true))
        .hasMessageContaining("sales-r-202401, which no job wrote");
  }

  @Test
  void onlyOneRunAtATimeHasAnOutput() throws IOException {
    open();

    assertThatThrownBy(this::open).hasMessageContaining("another run is writing it");
  }
}
