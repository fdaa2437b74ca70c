package dev.nline.cli;

import java.io.IOException;
import java.net.URI;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FsStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/**
 * Local files under the scheme "s3", with an object store's habits: it lists milliseconds but
 * answers in seconds, and calls every file encrypted. A test can watch its renames, and make them
 * fail.
 */
public final class ObjectStore extends RawLocalFileSystem {
  interface Watcher {
    void beforeRename(Path from, Path to) throws IOException;
  }

  static volatile Watcher watcher = (from, to) -> {};

  /** A store of 100 MB, which is full but for 1 MB. */
  @Override
  public FsStatus getStatus(Path path) {
    return new FsStatus(100 << 20, 99 << 20, 1 << 20);
  }

  @Override
  public URI getUri() {
    return URI.create("s3:///");
  }

  @Override
  public String getScheme() {
    return "s3";
  }

  @Override
  public boolean rename(Path from, Path to) throws IOException {
    watcher.beforeRename(from, to);
    return super.rename(from, to);
  }

  @Override
  public void setPermission(Path path, FsPermission permission) {}

  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    return status(super.getFileStatus(path), 0);
  }

  @Override
  public FileStatus[] listStatus(Path path) throws IOException {
    return Stream.of(super.listStatus(path))
        .map(entry -> status(entry, 123))
        .toArray(FileStatus[]::new);
  }

  private static FileStatus status(FileStatus real, int millis) {
    return new FileStatus(
        real.getLen(),
        real.isDirectory(),
        1,
        real.getBlockSize(),
        real.getModificationTime() / 1000 * 1000 + millis,
        0,
        null,
        null,
        null,
        null,
        real.getPath(),
        FileStatus.attributes(false, true, false, false));
  }
}
