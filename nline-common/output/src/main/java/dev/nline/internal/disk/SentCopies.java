package dev.nline.internal.disk;

import dev.nline.internal.files.RunException;
import dev.nline.internal.files.Storage;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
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
    return unpacked.exists() ? unpacked : copy;
  }

  /** Refuses a job whose tasks would find something other than its copy under a sent name. */
  public static void requireSame(Path copy, Path found, Path name) throws IOException {
    if (!hasSameContent(copy, found)) {
      throw RunException.about(
          name.toString(),
          "local tasks would read this file, not the one that was sent to them\nRename it, or start the job in another folder");
    }
  }

  private static boolean hasSameContent(Path sent, Path found) throws IOException {
    if (!Files.isDirectory(sent) || !Files.isDirectory(found)) {
      return Files.isRegularFile(sent)
          && Files.isRegularFile(found)
          && FileUtils.contentEquals(sent.toFile(), found.toFile());
    }
    try (Stream<Path> ours = Files.list(sent);
        Stream<Path> theirs = Files.list(found)) {
      for (String entry :
          Stream.concat(ours, theirs)
              .map(path -> String.valueOf(path.getFileName()))
              .distinct()
              .toList()) {
        if (!entry.endsWith(".crc") && !hasSameContent(sent.resolve(entry), found.resolve(entry))) {
          return false;
        }
      }
    }
    return true;
  }
}
