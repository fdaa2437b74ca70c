package dev.nline.input;

import java.io.File;
import java.io.IOException;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.MRConfig;

/** Paths and file systems, without Hadoop's surprises. */
public final class Storage {
  private static final Pattern URI_START = Pattern.compile("(file:/|[A-Za-z][A-Za-z0-9+.-]+://).*");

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
    Path path = URI_START.matcher(typed).matches() ? new Path(typed) : new Path(null, null, typed);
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

  /** Returns a local path as the JDK knows it. */
  public static File asFile(Path path) {
    return new File(path.toUri().getPath());
  }

  /** Returns a full path with its symbolic links followed, so that two can be compared. */
  public static Path real(Path path) throws IOException {
    return isLocal(path) ? new Path("file", null, asFile(path).getCanonicalPath()) : path;
  }

  /** Says whether jobs go to Hadoop's local runner, not to a cluster. */
  public static boolean runsLocally(Configuration conf) {
    String local = MRConfig.LOCAL_FRAMEWORK_NAME;
    return conf.getTrimmed(MRConfig.FRAMEWORK_NAME, local).equals(local);
  }
}
