package dev.nline.input;

import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/**
 * Hadoop's local file system starts a chmod for each file, and writes checksums. Tests need
 * neither.
 */
public final class QuickFiles extends LocalFileSystem {
  public QuickFiles() {
    super(
        new RawLocalFileSystem() {
          @Override
          public void setPermission(Path path, FsPermission permission) {}
        });
    setWriteChecksum(false);
    setVerifyChecksum(false);
  }

  public static void configure(Configuration conf) {
    conf.set("fs.file.impl", QuickFiles.class.getName());
    conf.setBoolean("fs.file.impl.disable.cache", true);
    conf.setLong("fs.local.block.size", 1 << 30);
  }
}
