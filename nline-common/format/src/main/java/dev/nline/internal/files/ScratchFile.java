package dev.nline.internal.files;

import dev.nline.input.InputException;
import dev.nline.input.InputSettings;
import dev.nline.text.Printable;
import java.io.FilterOutputStream;
import java.io.IOException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FsStatus;
import org.apache.hadoop.fs.Path;

/** A copy of an input in scratch space. It stops before its disk is full. */
public final class ScratchFile extends FilterOutputStream {
  private static final long MOST_RESERVED_BYTES = 128L << 20;

  private final FileSystem fs;
  private final Path path;
  private final String inputName;
  private long written;
  private long nextCheck = 1 << 20;

  public ScratchFile(FileSystem fs, Path path, String inputName) throws IOException {
    super(fs.create(path, false));
    this.fs = fs;
    this.path = path;
    this.inputName = inputName;
  }

  @Override
  public void write(byte[] bytes, int start, int length) throws IOException {
    written += length;
    if (written >= nextCheck) {
      requireRoom();
    }
    out.write(bytes, start, length);
  }

  /** Leaves a twentieth of the disk free, or 128 MiB if that is less. */
  private void requireRoom() throws IOException {
    FsStatus disk = fs.getStatus(path);
    long free = Storage.isLocal(path) ? Storage.asFile(path).getUsableSpace() : disk.getRemaining();
    long reserve = Math.min(disk.getCapacity() / 20, MOST_RESERVED_BYTES);
    if (free < reserve) {
      throw InputException.in(
          inputName,
          "its text would fill the disk of the scratch space, and was stopped at %s\nFree some space, or name another folder with -D %s=DIR"
              .formatted(Printable.size(written), InputSettings.SCRATCH_DIR));
    }
    // Other files may be written at the same time.
    nextCheck = written + Math.max(reserve / 16, (free - reserve) / 1024);
  }
}
