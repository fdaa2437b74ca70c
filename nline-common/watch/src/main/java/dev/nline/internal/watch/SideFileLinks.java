package dev.nline.internal.watch;

import static java.util.Objects.requireNonNullElse;

import dev.nline.internal.disk.SentCopies;
import dev.nline.internal.files.Processes;
import dev.nline.internal.files.RunException;
import dev.nline.internal.files.Scratch;
import dev.nline.internal.files.Storage;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalLong;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;

/**
 * Hadoop's own local runner links a job's side files into the current folder, but it leaves a name
 * alone that is there already. So the tasks would read another file of that name, or the old file
 * of a run that was killed.
 */
public final class SideFileLinks {
  private SideFileLinks() {}

  /**
   * Deletes the links of runs that have ended, and refuses a job if one of its names is still
   * taken.
   */
  static void makeRoomFor(Configuration conf) throws IOException {
    for (String setting : JobFiles.SIDE_FILES) {
      for (String sent : conf.getTrimmedStrings(setting)) {
        Path link =
            new File(
                    requireNonNullElse(
                        URI.create(sent).getFragment(), JobFiles.sourceOf(sent).getName()))
                .toPath();
        OptionalLong owner =
            Files.isSymbolicLink(link)
                ? Scratch.processOf(Files.readSymbolicLink(link))
                : OptionalLong.empty();
        if (owner.isEmpty()) {
          requireNotHiddenBy(link, sent, setting.endsWith("archives"), conf);
        } else if (owner.getAsLong() != Processes.ownId()) {
          deleteLinkOf(owner.getAsLong(), link);
        }
      }
    }
  }

  private static void deleteLinkOf(long process, Path link) throws IOException {
    if (Files.exists(link) && Processes.mayBeAlive(process)) {
      throw RunException.about(
          link.toString(),
          "another run has sent a file under this name, and its tasks read it from this folder\nWait for that run, or start this one in another folder");
    }
    Files.delete(link);
  }

  private static void requireNotHiddenBy(
      Path name, String sent, boolean isArchive, Configuration conf) throws IOException {
    if (!Files.exists(name)) {
      return;
    }
    org.apache.hadoop.fs.Path source = JobFiles.sourceOf(sent);
    source = source.getFileSystem(conf).makeQualified(source);
    if (!Storage.of(source, conf).exists(source) // Hadoop reports that itself
        || (Storage.isLocal(source) && Files.isSameFile(Storage.asFile(source).toPath(), name))) {
      return;
    }
    File folder = Scratch.newLocalFolder();
    try {
      SentCopies.requireSame(
          SentCopies.fetch(source, isArchive, folder, conf).toPath(), name, name);
    } finally {
      FileUtils.deleteQuietly(folder);
    }
  }

  /** Deletes the links that Hadoop has not got to, as when a run is interrupted. */
  public static void deleteThoseInto(File folder) throws IOException {
    for (File entry : requireNonNullElse(new File(".").listFiles(), new File[0])) {
      if (FileUtils.isSymlink(entry)
          && Files.readSymbolicLink(entry.toPath()).startsWith(folder.toPath())) {
        Files.delete(entry.toPath());
      }
    }
  }
}
