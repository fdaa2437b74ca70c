package dev.nline.internal.files;

import static java.util.Objects.requireNonNullElse;

import dev.nline.input.InputSettings;
import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;

/**
 * A private folder that a job's tasks can read. It comes into being with its first file.
 *
 * @param root the folder
 */
public record Scratch(Path root) implements Serializable {
  /** How the names of the kit's own hidden folders start. */
  public static final String PREFIX = ".nline-";

  public static final FsPermission OWNER_ONLY = FsPermission.createImmutable((short) 0700);

  private static final Pattern IN_SCRATCH = Pattern.compile("/\\.nline-(?:(\\d{1,10})_)?\\w+/");

  /** Names new scratch space inside {@link InputSettings#SCRATCH_DIR}, or else {@code parent}. */
  public static Scratch under(Path parent, Configuration conf) throws IOException {
    String chosen = conf.getTrimmed(InputSettings.SCRATCH_DIR);
    Path folder = chosen == null ? parent : Storage.parse(chosen, conf);
    Path root = new Path(folder, newName());
    return new Scratch(Storage.of(root, conf).makeQualified(root));
  }

  /**
   * Returns a name for scratch space. It has this process's id, so that others can tell when its
   * run has ended.
   */
  public static String newName() {
    return Storage.uniqueName(ownPrefix());
  }

  /**
   * Returns the process in whose scratch space a file lies, if it lies in any; 0 if the name does
   * not say which.
   */
  public static OptionalLong processOf(java.nio.file.Path file) {
    Matcher folder = IN_SCRATCH.matcher(file.toString());
    return folder.find()
        ? OptionalLong.of(Long.parseLong(requireNonNullElse(folder.group(1), "0")))
        : OptionalLong.empty();
  }

  private static String ownPrefix() {
    return PREFIX + Processes.ownId() + "_";
  }

  /** Returns this machine's folder for temporary files. */
  public static Path localTemp() {
    return Storage.local(new File(System.getProperty("java.io.tmpdir")));
  }

  /**
   * Returns a local folder or, if its path has a character that Hadoop's task folders and launch
   * scripts cannot take, the system's own temporary folder.
   */
  public static Path plainOrSystem(Path folder) {
    return folder.toUri().getPath().matches("[\\w./+@-]+") || File.separatorChar != '/'
        ? folder
        : Storage.local(new File("/tmp"));
  }

  /** Makes a private folder on this machine, whose path Hadoop's tasks can take. */
  public static File newLocalFolder() throws IOException {
    return Files.createTempDirectory(
            Storage.asFile(plainOrSystem(localTemp())).toPath(), ownPrefix())
        .toFile();
  }

  /** Makes the folder if it is not there yet, and returns the path for {@code name} in it. */
  public Path resolve(Configuration conf, String name) throws IOException {
    FileSystem fs = Storage.of(root, conf);
    if (!fs.mkdirs(root, OWNER_ONLY)) {
      throw new IOException("cannot make the scratch folder " + root);
    }
    return new Path(root, name);
  }

  /** Deletes the folder with all that it holds. */
  public void delete(Configuration conf) throws IOException {
    Storage.of(root, conf).delete(root, true);
  }
}
