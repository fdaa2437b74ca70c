package dev.nline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OverwriteTest extends CommandFixture {
  @BeforeEach
  void runOnce() throws IOException {
    write("in", "old\nbad\n");
    assertThat(run("@in @out --reducers 2 --bad-lines skip")).isZero();
    write("in", "new\n");
  }

  @Test
  void anExistingOutputIsRefused() throws IOException {
    assertRefused("@in @out", "--overwrite");
  }

  @Test
  void aResultIsReplacedWholeAndKeepsItsPermissions() throws IOException {
    Set<PosixFilePermission> ownerOnly = PosixFilePermissions.fromString("rwx------");
    Files.setPosixFilePermissions(folder.resolve("out"), ownerOnly);
    assertThat(run("@in @out --overwrite")).isZero();
    assertThat(read("out/part-r-00000")).isEqualTo("1\tnew\n");
    assertThat(folder.resolve("out")).isDirectoryNotContaining("glob:**/{part-r-00001,_rejected}");
    assertThat(Files.getPosixFilePermissions(folder.resolve("out"))).isEqualTo(ownerOnly);
  }

  @Test
  void aFailedJobKeepsTheEarlierResult() throws IOException {
    write("in", "a\nbad\n");
    assertRefused("@in @out --overwrite", "in:2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"thesis.tex", "part-r-00000.bak", "part-r-00009/x"})
  void whatNoJobWroteIsSpared(String name) throws IOException {
    write("out/" + name, "mine");
    assertRefused("@in @out --overwrite", "which no job wrote");
    assertThat(read("out/" + name)).isEqualTo("mine");
  }

  @ParameterizedTest
  @ValueSource(strings = {".DS_Store", ".git/config", "_rejected/notes"})
  void aHiddenFileStaysAndHindersNothing(String name) throws IOException {
    write("out/" + name, "mine");

    assertThat(run("@in @out --overwrite")).isZero();
    assertThat(parts("out") + read("out/" + name)).isEqualTo("1\tnew\nmine");
  }

  @Test
  void anInputIsSparedEvenBehindALink() throws IOException {
    Files.createSymbolicLink(folder.resolve("link"), folder.resolve("out"));
    assertRefused("@out/part-r-00000 @out --overwrite", "holds the input");
    assertRefused("@link @out --overwrite", "holds the input");
    assertRefused("@out @link --overwrite", "holds the input");
  }

  @Test
  void aFileIsSpared() throws IOException {
    write("second", "mine");
    assertRefused("@in @second --overwrite", "is a file");
    assertThat(read("second")).isEqualTo("mine");
  }

  private void assertRefused(String words, String complaint) throws IOException {
    assertThat(run(words)).isOne();
    assertThat(err).contains(complaint);
    assertThat(read("out/part-r-00000")).isEqualTo("1\told\n");
  }
}
