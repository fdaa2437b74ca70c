package dev.nline.internal.disk;

import static java.util.Objects.requireNonNullElse;

import dev.nline.internal.files.RunException;
import dev.nline.internal.files.Storage;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** The local copies of the files and archives that a job sends to its tasks. */
public final class SentCopies {
  private SentCopies() {}

  /** Takes an entry of the distributed cache, and returns the path of the file that it sends. */
  public static Path sourceOf(URI sent) {
    return new Path(sent.getScheme(), sent.getAuthority(), sent.getPath());
  }

  /** Returns the name under which the tasks find such an entry. */
  public static String nameOf(URI sent) {
    return requireNonNullElse(sent.getFragment(), sourceOf(sent).getName());
  }

  /** Returns the link for such an entry. It refuses a job that would write its result there. */
  public static File linkFor(URI sent, Configuration conf) throws IOException {
    File link = new File(nameOf(sent));
    String output = conf.get(FileOutputFormat.OUTDIR);
    if (output != null
        && !link.exists()
        && Storage.isWithin(
            Storage.real(new Path(output)), Storage.real(Storage.local(link)), conf)) {
      throw RunException.about(
          link.getPath(),
          "the tasks find a sent file under this name, so the output folder cannot have it too\nGive another output folder");
    }
    return link;
  }

  /**
   * Copies a file into a new folder, and returns what the tasks get: that copy, or an archive's
   * content.
   */
  public static File fetch(Path sent, boolean unpacks, File folder, Configuration conf)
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
    try (Stream<java.nio.file.Path> files = Files.walk(given.toPath())) {
      files.filter(file -> !Files.isSymbolicLink(file)).forEach(file -> setMode(file.toFile()));
    }
    return given;
  }

  /** As on YARN, a task may run each file, but not change it. What it saved there would be lost. */
  private static void setMode(File file) {
    file.setExecutable(true);
    if (file.isDirectory()) { // also a read-only folder of an archive must be deleted at the end
      file.setWritable(true);
    } else if (!Path.WINDOWS) { // there, a read-only file cannot be deleted
      file.setWritable(false, false);
    }
  }
}
