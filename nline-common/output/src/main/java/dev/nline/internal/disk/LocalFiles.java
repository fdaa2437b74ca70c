package dev.nline.internal.disk;

import dev.nline.internal.files.Storage;
import dev.nline.internal.settings.Defaults;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;

/**
 * Hadoop's local file system, minus two habits: it starts no helper program, such as {@code chmod}
 * or winutils, and it leaves no {@code .crc} files, which go stale when someone edits a result.
 */
public class LocalFiles extends LocalFileSystem {
  /** The settings that a local file system reads. A copy of all of a job's would be slow. */
  private static final List<String> SETTINGS =
      List.of("fs.local.block.size", "io.file.buffer.size", FsPermission.UMASK_LABEL);

  private static final String NOT_CACHED = "fs.file.impl.disable.cache";

  /** With no replicas to stay close to, larger splits only mean fewer totals to merge. */
  private static final long BLOCK_BYTES = 1 << 30;

  private final Raw raw;

  /** Makes the file system. Hadoop calls this. */
  public LocalFiles() {
    this(UnaryOperator.identity());
  }

  /** Takes what to put around the file system that has no checksums. */
  protected LocalFiles(UnaryOperator<FileSystem> around) {
    this(new Raw(), around);
  }

  private LocalFiles(Raw raw, UnaryOperator<FileSystem> around) {
    super(around.apply(raw));
    this.raw = raw;
  }

  /**
   * Makes this class the local file system of one job, whose tasks run on this machine. It stays
   * out of Hadoop's cache, so other jobs in the JVM never get it.
   */
  public static void configure(Configuration conf) {
    Defaults.set(conf, "fs.file.impl", LocalFiles.class.getName());
    Defaults.set(conf, NOT_CACHED, true);
    Defaults.set(conf, "fs.local.block.size", BLOCK_BYTES);
  }

  /**
   * Makes this class the local file system of a JVM that has not used any yet, and that runs one
   * program.
   */
  public static void configureForWholeProgram(Configuration conf) {
    Defaults.set(conf, NOT_CACHED, false);
    configure(conf);
  }

  /**
   * Lets a program that runs only the kit's jobs keep one object in Hadoop's cache. Each task asks
   * for the file system many times.
   */
  public static void allowCaching(Configuration conf) throws IOException {
    Configuration own = new Configuration(conf);
    configure(own);
    own.setBoolean(NOT_CACHED, false);
    if (FileSystem.getLocal(own) instanceof LocalFiles) {
      conf.setBoolean(NOT_CACHED, false);
    }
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
  public File pathToFile(Path path) {
    return raw.pathToFile(path);
  }

  @Override
  public FSDataInputStream open(Path path, int bufferSize) throws IOException {
    return getRawFileSystem().open(path, bufferSize);
  }

  @Override
  public FSDataOutputStream create(
      Path path,
      FsPermission permission,
      boolean overwrites,
      int bufferSize,
      short replication,
      long blockSize,
      Progressable progress)
      throws IOException {
    return GatheredWrites.around(
        super.create(path, permission, overwrites, bufferSize, replication, blockSize, progress));
  }

  private static final class Raw extends RawLocalFileSystem {
    @Override
    protected void checkPath(Path path) {
      if (!Storage.isOnWindowsShare(path)) {
        super.checkPath(path);
      }
    }

    @Override
    public File pathToFile(Path path) {
      return Storage.isOnWindowsShare(path) ? Storage.asFile(path) : super.pathToFile(path);
    }

    @Override
    public void setPermission(Path path, FsPermission permission) throws IOException {
      Permissions.restrict(pathToFile(path).toPath(), permission);
    }

    @Override
    public FileStatus getFileStatus(Path path) throws IOException {
      return new Status(super.getFileStatus(path));
    }

    @Override
    public FileStatus[] listStatus(Path path) throws IOException {
      if (!pathToFile(path).isDirectory()) {
        return new FileStatus[] {getFileStatus(path)};
      }
      List<FileStatus> entries = new ArrayList<>();
      for (String name : Storage.list(pathToFile(path))) {
        try {
          entries.add(getFileStatus(Storage.child(path, name)));
        } catch (FileNotFoundException e) {
          // It has just been deleted, or it is a broken link.
        }
      }
      return entries.toArray(FileStatus[]::new);
    }
  }

  /** Hadoop's own status starts {@code ls}, or winutils, when it is asked for these three. */
  private static final class Status extends FileStatus {
    private static final long serialVersionUID = 1L;

    private interface Lookup<T> {
      T in(java.nio.file.Path file) throws IOException;
    }

    Status(FileStatus plain) {
      super(
          plain.getLen(),
          plain.isDirectory(),
          1,
          plain.getBlockSize(),
          plain.getModificationTime(),
          plain.getAccessTime(),
          null,
          null,
          null,
          plain.getPath());
    }

    @Override
    public FsPermission getPermission() {
      return lookUp(Permissions::of);
    }

    @Override
    public String getOwner() {
      return lookUp(Permissions::owner);
    }

    @Override
    public String getGroup() {
      return lookUp(Permissions::group);
    }

    private <T> T lookUp(Lookup<T> lookup) {
      try {
        return lookup.in(Storage.asFile(getPath()).toPath());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
