package dev.nline.internal.disk;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import dev.nline.internal.files.Scratch;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class PermissionsTest {
  @Test
  void aDiskWithWindowsRulesHasNoModes() throws IOException {
    try (FileSystem windows = Jimfs.newFileSystem(Configuration.windows())) {
      Path folder = Files.createDirectory(windows.getPath("C:\\out"));

      Permissions.restrict(folder, Scratch.OWNER_ONLY);

      assertThat(Permissions.of(folder)).isEqualTo(Scratch.OWNER_ONLY);
      assertThat(Permissions.isSticky(folder)).isFalse();
      assertThat(Permissions.group(folder)).isEmpty();
    }
  }
}
