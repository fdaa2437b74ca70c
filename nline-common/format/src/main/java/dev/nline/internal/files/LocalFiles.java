package dev.nline.internal.files;

import dev.nline.internal.settings.Defaults;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/**
 * Hadoop's local file system, minus two habits: it does not {@code chmod} each new file, and it
 * leaves no {@code .crc} files, which go stale when someone edits a result.
 */
public final class LocalFiles extends LocalFileSystem {
  /** The settings that a local file system reads. A copy of all of a job's would be slow. */
  private static final List<String> SETTINGS =
      List.of("fs.local.block.size", "io.file.buffer.size", FsPermission.UMASK_LABEL);

  /** With no replicas to stay close to, larger splits only mean fewer totals to merge. */
  private static final long BLOCK_BYTES = 1 << 30;

  /** Makes the file system. Hadoop calls this. */
  public LocalFiles() {
    super(new Raw());
  }

  /**
   * Makes this class the local file system of one job, whose tasks run on this machine. It stays
   * out of Hadoop's cache, so other jobs in the JVM never get it.
   */
  public static void configure(Configuration conf) {
    Defaults.set(conf, "fs.file.impl", LocalFiles.class.getName());
    Defaults.set(conf, "fs.file.impl.disable.cache", true);
    Defaults.set(conf, "fs.local.block.size", BLOCK_BYTES);
  }

  @Override
  public void initialize(URI name, Configuration conf) throws IOException {
    Configuration own = new Configuration(false);
    own.setClassLoader(conf.getClassLoader());
    // The system has applied the user's umask already, and Hadoop's default would take more away.
    own.set(FsPermission.UMASK_LABEL, "000");
    SETTINGS.stream()
        .filter(key -> Defaults.isChosen(conf, key))
        .forEach(key -> own.set(key, conf.get(key)));
    getRawFileSystem().initialize(name, own);
    super.initialize(name, own);
    setConf(own);
    setWriteChecksum(false);
  }

  @Override
  public FSDataInputStream open(Path path, int bufferSize) throws IOException {
    return getRawFileSystem().open(path, bufferSize);
  }

  private static final class Raw extends RawLocalFileSystem {
    /** Gives others no right that they lack, and so leaves a new file as the system made it. */
    @Override
    public void setPermission(Path path, FsPermission permission) throws IOException {
      java.nio.file.Path file = pathToFile(path).toPath();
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
  }
}
