package dev.nline.input;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;

/**
 * A file as it was when it was listed.
 *
 * @param name what the user calls it, and so what messages call it
 * @param path where it is
 * @param length its size in bytes
 * @param modified when it was last written
 * @param blockSize the size of its blocks
 */
public record InputFile(String name, Path path, long length, long modified, long blockSize)
    implements Serializable {

  /** Describes the file that has this status. */
  public static InputFile of(String name, FileStatus status) {
    return new InputFile(
        name,
        status.getPath(),
        status.getLen(),
        status.getModificationTime(),
        Math.max(1, status.getBlockSize()));
  }

  static InputFile read(DataInput in) throws IOException {
    return new InputFile(
        Text.readString(in),
        new Path(Text.readString(in)),
        in.readLong(),
        in.readLong(),
        in.readLong());
  }

  void write(DataOutput out) throws IOException {
    Text.writeString(out, name);
    Text.writeString(out, path.toString());
    out.writeLong(length);
    out.writeLong(modified);
    out.writeLong(blockSize);
  }

  /** Opens the bytes from {@code start} up to {@code end}, or up to the listed length. */
  public InputStream open(Configuration conf, long start, long end) throws IOException {
    FSDataInputStream in;
    try {
      in = Storage.of(path, conf).open(path);
    } catch (IOException e) {
      requireUnchanged(conf);
      throw InputException.unreadable(name, e);
    }
    try {
      in.seek(start);
      return new RangeStream(in, Math.min(end, length) - start);
    } catch (IOException e) {
      in.close();
      requireUnchanged(conf);
      throw e;
    }
  }

  /** Fails unless the file still has its listed length and time. */
  public void requireUnchanged(Configuration conf) throws IOException {
    try {
      FileStatus now = Storage.of(path, conf).getFileStatus(path);
      if (now.getLen() != length || now.getModificationTime() != modified) {
        throw changed();
      }
    } catch (FileNotFoundException e) {
      throw changed();
    }
  }

  InputException changed() {
    return InputException.in(
        name, "changed while the job was using it\nRun the job again once nothing writes to it");
  }

  /** Commons IO has such a stream, but no one way to make it works on all Hadoop versions. */
  private static final class RangeStream extends InputStream {
    private final InputStream in;
    private long left;

    RangeStream(InputStream in, long length) {
      this.in = in;
      this.left = length;
    }

    @Override
    public int read() throws IOException {
      return left-- > 0 ? in.read() : -1;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      int read = left > 0 ? in.read(into, offset, (int) Math.min(length, left)) : -1;
      left -= Math.max(read, 0);
      return read;
    }

    @Override
    public void close() throws IOException {
      in.close();
    }
  }
}
