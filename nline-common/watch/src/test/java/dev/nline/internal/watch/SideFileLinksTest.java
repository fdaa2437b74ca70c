package dev.nline.internal.watch;

import static java.nio.file.attribute.PosixFilePermission.GROUP_WRITE;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_WRITE;
import static java.nio.file.attribute.PosixFilePermission.OWNER_READ;
import static java.nio.file.attribute.PosixFilePermission.OWNER_WRITE;
import static org.apache.hadoop.mapreduce.MRJobConfig.CACHE_ARCHIVES;
import static org.apache.hadoop.mapreduce.MRJobConfig.CACHE_FILES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The current folder is the module's, so it has a file pom.xml and a folder src. */
class SideFileLinksTest {
  @TempDir Path folder;

  private static SideFileLinks open(String setting, String uris) throws IOException {
    Configuration conf = new Configuration();
    conf.set(setting, uris);
    SideFileLinks links = new SideFileLinks();
    links.open(conf);
    return links;
  }

  private static void send(String uri) throws IOException {
    open(CACHE_FILES, uri).close();
  }

  @AfterEach
  void removeLinks() throws IOException {
    SideFileLinks.closeAll();
  }

  @Test
  void aNameIsTakenFromBeforeItsJobStartsUntilTheLastJobWithThatFileHasEnded() throws IOException {
    String one = Files.writeString(folder.resolve("one"), "1").toUri() + "#sent-name";
    String two = Files.writeString(folder.resolve("two"), "2").toUri() + "#sent-name";
    SideFileLinks first = open(CACHE_FILES, one + "," + two);
    SideFileLinks second = open(CACHE_FILES, one);
    first.close();

    assertThat(Path.of("sent-name")).hasContent("1");
    assertThatThrownBy(() -> send(two)).hasMessageContaining("another file has been sent");

    second.close();
    SideFileLinks.closeAll();
    assertThat(Path.of("sent-name")).doesNotExist();
  }

  @Test
  void aSentFileThatAnotherOfItsNameWouldHideIsRefused() throws IOException {
    Path other = Files.writeString(folder.resolve("pom.xml"), "other");
    Path renamed = Files.writeString(folder.resolve("a b"), "other");

    assertThatThrownBy(() -> send(other.toUri().toString()))
        .hasMessageContaining("pom.xml: local tasks would read this file");
    assertThatThrownBy(() -> send(renamed.toUri() + "#pom.xml"))
        .hasMessageContaining("pom.xml: local tasks would read this file");

    send(other.toUri() + "#free-name");
    send("pom.xml");
    send(other.toUri() + "#src"); // no task can read a folder in place of a file
    send(folder.toUri().toString()); // it ends in a slash
    send(Files.write(other, Files.readAllBytes(Path.of("pom.xml"))).toUri().toString());
  }

  @Test
  void aSentFileIsReadOnlySoThatNobodySavesTheirWorkInTheCopy() throws IOException {
    open(CACHE_FILES, Files.writeString(folder.resolve("one"), "1").toUri() + "#sent-name");

    assertThat(Files.getPosixFilePermissions(Path.of("sent-name")))
        .contains(OWNER_READ)
        .doesNotContain(OWNER_WRITE, GROUP_WRITE, OTHERS_WRITE);
  }

  @Test
  void aReadOnlyFolderOfAnArchiveCanBeDeletedAtTheEnd() throws IOException {
    Path tar = folder.resolve("own.tar");
    try (TarArchiveOutputStream out = new TarArchiveOutputStream(Files.newOutputStream(tar))) {
      TarArchiveEntry locked = new TarArchiveEntry("locked/");
      locked.setMode(0555);
      out.putArchiveEntry(locked);
      out.closeArchiveEntry();
    }

    open(CACHE_ARCHIVES, tar.toUri() + "#sent-name");

    assertThat(Files.getPosixFilePermissions(Path.of("sent-name/locked"))).contains(OWNER_WRITE);
  }

  @Test
  void anArchiveIsComparedAsItIsUnpacked() throws IOException {
    Path zip = folder.resolve("own.zip");
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(zip))) {
      out.putNextEntry(new ZipEntry("table"));
    }

    assertThatThrownBy(() -> open(CACHE_ARCHIVES, zip.toUri() + "#src"))
        .hasMessageContaining("src: local tasks would read this file");
  }
}
