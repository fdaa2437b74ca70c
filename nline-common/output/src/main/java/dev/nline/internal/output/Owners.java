package dev.nline.internal.output;

import dev.nline.internal.disk.Permissions;
import dev.nline.internal.files.Scratch;
import dev.nline.internal.files.Storage;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Who owns what. Hadoop's local file system would start {@code ls} to find out. */
final class Owners {

  private Owners() {}

  /** Says whether a folder belongs to the user whose files this process makes. */
  static boolean isOurs(FileSystem fs, Path folder) {
    try {
      return owner(fs, folder).equals(ourName(fs, folder));
    } catch (IOException cannotWriteThere) {
      return false;
    }
  }

  /** Returns an entry of a folder that this user has no right to move out, if there is one. */
  static Optional<String> firstUnmovable(FileSystem fs, Path folder, List<String> entries)
      throws IOException {
    boolean isSticky =
        Storage.isLocal(folder)
            ? Permissions.isSticky(Storage.asFile(folder).toPath())
            : fs.getFileStatus(folder).getPermission().getStickyBit();
    String us = isSticky ? ourName(fs, folder) : "";
    boolean movesAnyFile = !isSticky || us.equals("root") || us.equals(owner(fs, folder));
    for (String entry : entries) {
      Path path = Storage.child(folder, entry);
      File local = Storage.asFile(path);
      if ((!movesAnyFile && !us.equals(owner(fs, path)))
          || (Storage.isLocal(path) && local.isDirectory() && !local.canWrite())) {
        return Optional.of(entry);
      }
    }
    return Optional.empty();
  }

  /** A user of a container may have no name, so a new file is asked. */
  private static String ourName(FileSystem fs, Path folder) throws IOException {
    Path probe = new Path(folder, Storage.uniqueName(Scratch.PREFIX));
    fs.create(probe, false).close();
    try {
      return owner(fs, probe);
    } finally {
      fs.delete(probe, false);
    }
  }

  private static String owner(FileSystem fs, Path path) throws IOException {
    return Storage.isLocal(path)
        ? Files.getOwner(Storage.asFile(path).toPath(), LinkOption.NOFOLLOW_LINKS).getName()
        : fs.getFileStatus(path).getOwner();
  }
}
