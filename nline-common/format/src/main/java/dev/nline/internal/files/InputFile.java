package dev.nline.internal.files;

import dev.nline.input.InputException;
import dev.nline.text.Printable;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.client.HdfsDataInputStream;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.util.LimitInputStream;

/**
 * A file as it was when it was listed.
 *
 * @param name what the user calls it, and so what messages call it
 * @param location its full path, as text, which takes far less memory than a {@link Path}
 * @param length how many bytes can be read
 * @param listedLength its size in a listing, which is less while it is open for writing on HDFS
 * @param modified when it was last written
 * @param blockSize the size of its blocks
 * @param isEncrypted whether it lies in an encryption zone
 */
public record InputFile(
    String name,
    String location,
    long length,
    long listedLength,
    long modified,
    long blockSize,
    boolean isEncrypted)
    implements Serializable {

  /** Describes the file that has this status. */
  public static InputFile of(String name, FileStatus status) {
    return new InputFile(
        name,
        status.getPath().toString(),
        status.getLen(),
        status.getLen(),
        status.getModificationTime(),
        Math.max(1, status.getBlockSize()),
        Storage.isInEncryptionZone(status));
  }

  public static InputFile read(DataInput in) throws IOException {
    return new InputFile(
        Text.readString(in),
        Text.readString(in),
        in.readLong(),
        in.readLong(),
        in.readLong(),
        in.readLong(),
        in.readBoolean());
  }

  public void write(DataOutput out) throws IOException {
    Text.writeString(out, name);
    Text.writeString(out, location);
    out.writeLong(length);
    out.writeLong(listedLength);
    out.writeLong(modified);
    out.writeLong(blockSize);
    out.writeBoolean(isEncrypted);
  }

  public Path path() {
    return new Path(location);
  }

  public String baseName() {
    return location.substring(location.lastIndexOf('/') + 1);
  }

  public boolean isLocal() {
    return location.startsWith("file:");
  }

  public boolean isOnHdfs() {
    return location.startsWith("hdfs:") || location.startsWith("viewfs:");
  }

  /** Returns this file with the bytes that a writer has flushed, and HDFS does not list yet. */
  public InputFile withUnlistedBytes(Configuration conf) throws IOException {
    try (FSDataInputStream in = openWhole(conf)) {
      long visible = in instanceof HdfsDataInputStream hdfs ? hdfs.getVisibleLength() : length;
      return new InputFile(
          name,
          location,
          Math.max(length, visible),
          listedLength,
          modified,
          blockSize,
          isEncrypted);
    }
  }

  /**
   * Opens the bytes from {@code start} up to {@code end}, or up to the file's length. A local file
   * is opened by the JDK. That is quicker, and adds no thread to the statistics that Hadoop's tasks
   * go through twice for each record.
   */
  public InputStream open(Configuration conf, long start, long end) throws IOException {
    if (!isLocal()) {
      return openCounted(conf, start, end);
    }
    try {
      FileInputStream in = new FileInputStream(localFile());
      if (start > 0) {
        in.skipNBytes(start);
      }
      return new LimitInputStream(in, Math.max(0, Math.min(end, length) - start));
    } catch (FileNotFoundException e) {
      requireUnchanged(conf);
      throw unreadable(name, e);
    }
  }

  /** Like {@link #open}, but what is read shows in the task's counters. */
  public InputStream openCounted(Configuration conf, long start, long end) throws IOException {
    FSDataInputStream in = openWhole(conf);
    try {
      if (start > 0) {
        in.seek(start);
      }
      return new LimitInputStream(in, Math.max(0, Math.min(end, length) - start));
    } catch (IOException e) {
      in.close();
      requireUnchanged(conf);
      throw e;
    }
  }

  /** Fails unless the file still has its listed length and time. */
  public void requireUnchanged(Configuration conf) throws IOException {
    if (isLocal()) {
      File file = localFile();
      if (file.length() != length || file.lastModified() != modified) {
        throw changed();
      }
      return;
    }
    try {
      Path path = path();
      FileStatus now = Storage.of(path, conf).getFileStatus(path);
      if (now.getLen() != listedLength || !isSameTime(now.getModificationTime(), modified)) {
        throw changed();
      }
    } catch (FileNotFoundException e) {
      throw changed();
    }
  }

  public InputException changed() {
    return InputException.in(
        name, "changed while the job was using it\nRun the job again once nothing writes to it");
  }

  /** Only a lack of rights is the input's fault. Any other failure may be gone at the next try. */
  static IOException unreadable(String name, IOException cause) {
    String why = "cannot be read: " + Printable.shorten(String.valueOf(cause.getMessage()), 300);
    boolean lasts =
        cause instanceof FileNotFoundException
            || cause instanceof java.nio.file.AccessDeniedException
            || cause instanceof org.apache.hadoop.security.AccessControlException;
    IOException e =
        lasts
            ? InputException.in(name, why)
            : new RunException(Printable.escape(name) + ": " + why);
    e.initCause(cause);
    return e;
  }

  private File localFile() {
    return new File(location.substring("file:".length()));
  }

  private FSDataInputStream openWhole(Configuration conf) throws IOException {
    try {
      Path path = path();
      return Storage.of(path, conf).open(path);
    } catch (IOException e) {
      requireUnchanged(conf);
      throw unreadable(name, e);
    }
  }

  /** Some object stores list milliseconds, and answer for one file in whole seconds. */
  private static boolean isSameTime(long one, long other) {
    return one == other || ((one % 1000 == 0 || other % 1000 == 0) && one / 1000 == other / 1000);
  }
}
