package dev.nline.internal.disk;

import dev.nline.internal.files.Storage;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileUtil;

/** The local copies of the files and archives that a job sends to its tasks. */
public final class SentCopies {
  private SentCopies() {}

  /**
   * Copies a file into a new folder, and returns what the tasks get: that copy, or an archive's
   * content.
   */
  public static File fetch(
      org.apache.hadoop.fs.Path sent, boolean unpacks, File folder, Configuration conf)
      throws IOException {
    Files.createDirectories(folder.toPath());
    File copy = new File(folder, sent.getName());
    FileUtil.copy(Storage.of(sent, conf), sent, copy, false, conf);

    String name = copy.getName().toLowerCase(Locale.ROOT);
    File unpacked = new File(copy.getPath() + ".unpacked");
    if (unpacks && name.matches(".*\\.(zip|jar)")) {
      FileUtil.unZip(copy, unpacked);
    } else if (unpacks && name.matches(".*\\.(tar|tgz|tar\\.gz)")) {
      FileUtil.unTar(copy, unpacked);
    }
    File given = unpacked.exists() ? unpacked : copy;
    try (Stream<Path> files = Files.walk(given.toPath())) { // as on YARN, a task may run each file
      files
          .filter(file -> !Files.isSymbolicLink(file))
          .forEach(file -> file.toFile().setExecutable(true));
    }
    return given;
  }
}
