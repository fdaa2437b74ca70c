package dev.nline.internal.files;

import dev.nline.input.InputException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;

/** Paths and file systems, without Hadoop's surprises. */
public final class Storage {
  private static final Pattern URI_START = Pattern.compile("([A-Za-z][A-Za-z0-9+.-]+):/(/?)");

  private Storage() {}

  /**
   * Returns a path's file system. The local one comes without its checksum layer, which fails on a
   * colon in a name, and on a file that was edited after a job wrote it.
   */
  public static FileSystem of(Path path, Configuration conf) throws IOException {
    FileSystem fs = path.getFileSystem(conf);
    return fs instanceof LocalFileSystem local ? local.getRawFileSystem() : fs;
  }

  /** Returns the full path that a user means. A colon marks a scheme only in a URI. */
  public static Path parse(String typed, Configuration conf) throws IOException {
    if (typed.isEmpty()) {
      throw new InputException("a path is empty");
    }
    Path path = isUri(typed, conf) ? new Path(typed) : new Path(null, null, typed);
    if (isOnWindowsShare(path)) {
      return new Path("file", path.toUri().getAuthority(), path.toUri().getPath());
    }
    Path full = of(path, conf).makeQualified(path);
    int lastStepUp = typed.lastIndexOf("/../");
    if (lastStepUp < 0 || !isLocal(full) || typed.startsWith("file:")) {
      return full;
    }
    // Hadoop reads "link/.." as ".", where the system goes up from the link's target.
    String above = new File(typed.substring(0, lastStepUp + 3)).getCanonicalPath();
    return new Path("file", null, above + typed.substring(lastStepUp + 3));
  }

  /** Returns the entry of a folder with this name, whatever characters it has. */
  public static Path child(Path folder, String name) {
    return new Path(folder, new Path(null, null, name));
  }

  /** Says whether a full path is on this machine's own disks. */
  public static boolean isLocal(Path path) {
    return "file".equals(path.toUri().getScheme());
  }

  /** S3A calls every file encrypted, whether it is or not. */
  public static boolean isInEncryptionZone(FileStatus status) {
    return status.isEncrypted() && !status.getPath().toString().startsWith("s3");
  }

  /** Returns a local path as the JDK knows it. */
  public static File asFile(Path path) {
    return new File(localName(path));
  }

  /** Hadoop takes the server of {@code \\server\share} for the path's authority. */
  public static boolean isOnWindowsShare(Path path) {
    return Path.WINDOWS
        && path.toUri().getAuthority() != null
        && (isLocal(path) || path.toUri().getScheme() == null);
  }

  private static String localName(Path path) {
    return (isOnWindowsShare(path) ? "//" + path.toUri().getAuthority() : "")
        + path.toUri().getPath();
  }

  /** Returns a full path with its symbolic links followed, so that two can be compared. */
  public static Path real(Path path) throws IOException {
    return isLocal(path) ? new Path("file", null, asFile(path).getCanonicalPath()) : path;
  }

  /** Returns the full path of a local file. */
  public static Path local(File file) {
    return new Path("file", null, file.getAbsolutePath());
  }

  /** Says whether one full path is another, or lies inside it. */
  public static boolean isWithin(Path path, Path folder, Configuration conf) throws IOException {
    // The file system's own spelling of both, since hdfs://host and hdfs://host:8020 are one.
    try {
      String steps = of(folder, conf).makeQualified(path).toUri().getPath() + "/";
      return steps.startsWith(folder.toUri().getPath().replaceAll("/$", "") + "/");
    } catch (IllegalArgumentException onAnotherFileSystem) {
      return false;
    }
  }

  /** Returns a path as its user would type it: a local one with no scheme. */
  public static String shown(Path path) {
    return isLocal(path) ? localName(path) : path.toString();
  }

  /** Like {@link #shown}, but a path under the current folder starts there. */
  public static String shortName(Path path) {
    return org.apache.commons.lang3.StringUtils.removeStart(
        shown(path), new File("").getAbsolutePath() + "/");
  }

  /** Returns the names in a folder, in order. Hadoop's local listing drops some silently. */
  public static List<String> names(FileSystem fs, Path folder) throws IOException {
    Stream<String> names =
        isLocal(folder)
            ? Stream.of(list(asFile(folder)))
            : Stream.of(fs.listStatus(folder)).map(entry -> entry.getPath().getName());
    return names.sorted().toList();
  }

  /** Hadoop's own listing first asks native code for the folder's rights on Windows. */
  public static String[] list(File folder) throws IOException {
    String[] names = folder.list();
    if (names == null) {
      throw new java.nio.file.AccessDeniedException(folder.getPath(), null, "cannot be listed");
    }
    return names;
  }

  /** Like {@link #names}, but a folder that is not there has none. */
  public static List<String> namesIfAny(FileSystem fs, Path folder) throws IOException {
    return fs.exists(folder) ? names(fs, folder) : List.of();
  }

  /** Says whether Hadoop leaves a name out of a job's input. */
  public static boolean isHidden(String name) {
    return name.startsWith("_") || name.startsWith(".");
  }

  /**
   * Gives a file or a folder a path that must be free. Hadoop's own rename copies and deletes when
   * it cannot rename, and moves a folder into a target that exists.
   */
  public static void move(FileSystem fs, Path from, Path to) throws IOException {
    if (isLocal(from)) {
      if (Files.exists(asFile(to).toPath(), LinkOption.NOFOLLOW_LINKS)) {
        throw new FileAlreadyExistsException(shown(to) + " already exists");
      }
      Files.move(asFile(from).toPath(), asFile(to).toPath(), StandardCopyOption.ATOMIC_MOVE);
    } else if (fs.exists(to) || !fs.rename(from, to)) {
      throw new IOException("cannot rename " + from + " to " + to);
    }
  }

  /** Writes a small file so that it is whole or not there, even if this process is killed. */
  public static void writeWhole(FileSystem fs, Path path, byte[] content) throws IOException {
    Path draft = new Path(path.getParent(), uniqueName("_"));
    try (OutputStream out = fs.create(draft)) {
      out.write(content);
    }
    fs.delete(path, false);
    move(fs, draft, path);
  }

  public static byte[] readWhole(FileSystem fs, Path path) throws IOException {
    try (InputStream in = fs.open(path)) {
      return in.readAllBytes();
    }
  }

  /** Returns a name that nothing else will have. */
  public static String uniqueName(String prefix) {
    return prefix + Long.toUnsignedString(ThreadLocalRandom.current().nextLong(), 36);
  }

  /** With one slash, it is a URI only for a file system that Hadoop knows, as in hdfs:/out. */
  private static boolean isUri(String typed, Configuration conf) {
    Matcher start = URI_START.matcher(typed);
    if (!start.lookingAt()) {
      return false;
    }
    try {
      return !start.group(2).isEmpty()
          || FileSystem.getFileSystemClass(start.group(1), conf) != null;
    } catch (IOException unknownScheme) {
      return false;
    } catch (RuntimeException knownButNotInstalled) {
      return true;
    }
  }
}
