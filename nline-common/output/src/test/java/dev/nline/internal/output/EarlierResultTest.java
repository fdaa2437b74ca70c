package dev.nline.internal.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nline.internal.files.Storage;
import java.io.File;
import java.io.IOException;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EarlierResultTest {
  @TempDir File folder;

  private EarlierResult open() throws IOException {
    return new EarlierResult(
        Storage.local(new File(folder, "out")), file -> false, new Configuration());
  }

  private void write(String text, String... names) throws IOException {
    for (String name : names) {
      FileUtils.write(new File(folder, "out/" + name), text, UTF_8);
    }
  }

  @Test
  void aNewResultKeepsHiddenFilesAndMayBeReplacedWhateverItsNames() throws IOException {
    write("old", "part-r-00000", "part-r-00001", "_SUCCESS", "_temporary/0/x", ".notes");
    try (EarlierResult result = open()) {
      result.makeWay(List.of());
      assertThat(new File(folder, "out")).doesNotExist();
      write("new", "2024/good.log", "_SUCCESS");
      result.jobSucceeded();
    }

    assertThat(folder.list()).containsOnly("out");
    assertThat(new File(folder, "out").list())
        .containsOnly("2024", "_SUCCESS", ".notes", ".job-files");
    try (EarlierResult again = open()) {
      again.makeWay(List.of());
      write("newer", "_SUCCESS");
      again.jobSucceeded();
    }
    assertThat(new File(folder, "out").list()).containsOnly("_SUCCESS", ".notes");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void itComesBackAfterAFailureOrAKill(boolean isKilled) throws IOException {
    write("old", "part-r-00000", "_SUCCESS");
    try (EarlierResult result = open()) {
      result.makeWay(List.of());
      write("half", "part-r-00000", "part-r-00001", "_temporary/0/x");
      if (!isKilled) {
        result.bringBack();
      }
    }
    try (EarlierResult next = open()) {
      next.makeWay(List.of());
      next.bringBack();
    }

    assertThat(folder.list()).containsOnly("out");
    assertThat(new File(folder, "out").list()).containsOnly("part-r-00000", "_SUCCESS");
    assertThat(new File(folder, "out/part-r-00000")).hasContent("old");
  }

  @Test
  void anInputAndAUsersFileAreRefused() throws IOException {
    write("old", "part-r-00000");
    List<Path> inputs = List.of(Storage.local(new File(folder, "out/part-r-00000")));
    assertThatThrownBy(() -> open().makeWay(inputs)).hasMessageContaining("is an input");

    write("mine", "notes");
    assertThatThrownBy(() -> open().makeWay(List.of())).hasMessageContaining("holds notes");
    assertThat(folder.list()).containsOnly("out");
  }
}
