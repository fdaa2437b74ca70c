package dev.nline.internal.watch;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The current folder is the module's, so it has a file pom.xml and a folder src. */
class SideFileLinksTest {
  @TempDir Path folder;

  private static void send(String setting, String uri) throws IOException {
    Configuration conf = new Configuration();
    conf.set(setting, uri);
    SideFileLinks.makeRoomFor(conf);
  }

  @ParameterizedTest
  @ValueSource(strings = {"mapreduce.job.cache.files", "tmpfiles"})
  void aSentFileThatAnotherOfItsNameWouldHideIsRefused(String setting) throws IOException {
    Path other = Files.writeString(folder.resolve("pom.xml"), "other");
    Path renamed = Files.writeString(folder.resolve("a b"), "other");

    assertThatThrownBy(() -> send(setting, other.toUri().toString()))
        .hasMessageContaining("pom.xml: local tasks would read this file");
    assertThatThrownBy(() -> send(setting, renamed.toUri() + "#pom.xml"))
        .hasMessageContaining("pom.xml: local tasks would read this file");

    send(setting, other.toUri() + "#free-name");
    send(setting, "pom.xml");
    send(setting, folder.toUri().toString()); // it ends in a slash
    send(setting, Files.write(other, Files.readAllBytes(Path.of("pom.xml"))).toUri().toString());
  }

  @Test
  void anArchiveIsComparedAsItIsUnpacked() throws IOException {
    Path zip = folder.resolve("own.zip");
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(zip))) {
      out.putNextEntry(new ZipEntry("table"));
    }

    assertThatThrownBy(() -> send("tmparchives", zip.toUri() + "#src"))
        .hasMessageContaining("src: local tasks would read this file");
  }
}
