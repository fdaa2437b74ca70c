package dev.nline.internal.disk;

import dev.nline.internal.files.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import org.apache.hadoop.fs.permission.FsPermission;

/**
 * The rights of local files, through the JDK. Windows has no such modes, and its own rules stay.
 */
public final class Permissions {
  private static final int STICKY = 01000;

  private Permissions() {}

  /** Where there are no modes, a file counts as private. */
  static FsPermission of(Path file) throws IOException {
    return has("posix", file)
        ? FsPermission.valueOf(
            "-" + PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        : Scratch.OWNER_ONLY;
  }

  /** Gives others no right that they lack, and so leaves a new file as the system made it. */
  static void restrict(Path file, FsPermission permission) throws IOException {
    if (!has("posix", file)) {
      return;
    }
    Set<PosixFilePermission> now = Files.getPosixFilePermissions(file);
    Set<PosixFilePermission> allowed = PosixFilePermissions.fromString("rwx------");
    allowed.addAll(now);
    Set<PosixFilePermission> wanted =
        PosixFilePermissions.fromString(
            permission.getUserAction().SYMBOL
                + permission.getGroupAction().SYMBOL
                + permission.getOtherAction().SYMBOL);
    wanted.retainAll(allowed);
    if (!wanted.equals(now)) { // any change would clear a folder's setgid bit
      Files.setPosixFilePermissions(file, wanted);
    }
  }

  public static boolean isSticky(Path folder) throws IOException {
    return has("unix", folder) && ((int) Files.getAttribute(folder, "unix:mode") & STICKY) != 0;
  }

  static String owner(Path file) throws IOException {
    return Files.getOwner(file).getName();
  }

  static String group(Path file) throws IOException {
    return has("posix", file)
        ? Files.readAttributes(file, PosixFileAttributes.class).group().getName()
        : "";
  }

  private static boolean has(String view, Path file) {
    return file.getFileSystem().supportedFileAttributeViews().contains(view);
  }
}
