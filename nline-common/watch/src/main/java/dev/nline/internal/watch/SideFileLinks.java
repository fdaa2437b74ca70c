package dev.nline.internal.watch;

import static java.util.Objects.requireNonNullElse;

import dev.nline.internal.files.Processes;
import dev.nline.internal.files.RunException;
import dev.nline.internal.files.Scratch;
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
 * alone that is there already. So the link of a run that was killed would give the next run an old
 * file.
 */
public final class SideFileLinks {
  private SideFileLinks() {}

  /**
   * Deletes the links of runs that have ended, and refuses a job whose names a living run has
   * taken.
   */
  static void makeRoomFor(Configuration conf) throws IOException {
    for (String setting : JobFiles.SIDE_FILES) {
      for (String sent : conf.getTrimmedStrings(setting)) {
        String name = sent.replaceFirst(".*[/#]", "");
        Path link =
            new File(sent.contains("%") ? URI.create("x:/" + name).getPath().substring(1) : name)
                .toPath();
        OptionalLong owner =
            Files.isSymbolicLink(link)
                ? Scratch.processOf(Files.readSymbolicLink(link))
                : OptionalLong.empty();
        if (owner.isEmpty() || owner.getAsLong() == Processes.ownId()) {
          continue;
        }
        if (Files.exists(link) && Processes.mayBeAlive(owner.getAsLong())) {
          throw RunException.about(
              link.toString(),
              "another run has sent a file under this name, and its tasks read it from this folder\nWait for that run, or start this one in another folder");
        }
        Files.delete(link);
      }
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
