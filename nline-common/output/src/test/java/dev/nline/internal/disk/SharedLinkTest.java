package dev.nline.internal.disk;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class SharedLinkTest {
  @Test
  void onADiskWithNoLinksASentFolderIsCopiedAndRemovedAgain() throws IOException {
    try (FileSystem windows =
        Jimfs.newFileSystem(Configuration.windows().toBuilder().setSupportedFeatures().build())) {
      Path sent = Files.createDirectories(windows.getPath("C:\\scratch\\lib"));
      Files.writeString(sent.resolve("v"), "sent");
      Path name = windows.getPath("lib");

      try (SharedLink link = new SharedLink(name, sent)) {
        link.open();
        assertThat(Files.readString(name.resolve("v"))).isEqualTo("sent");
      }

      assertThat(Files.exists(name)).isFalse();
    }
  }
}
