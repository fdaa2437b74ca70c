package dev.nline.internal.files;

import dev.nline.input.InputException;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** A file's status as {@code listStatus} returns it, which also keeps the user's name for it. */
public final class ListedFile extends FileStatus {
  private static final long serialVersionUID = 1L;

  private final InputFile file;

  public ListedFile(InputFile file) {
    super(file.length(), false, 1, file.blockSize(), file.modified(), null);
    this.file = file;
  }

  /** Describes the file of any status, also one that a subclass of the format has made. */
  public static InputFile fileOf(FileStatus status, Configuration conf) throws IOException {
    if (status instanceof ListedFile listed) {
      return listed.file;
    }
    String name = PlanningScope.nameOf(status.getPath(), conf);
    if (status.isDirectory()) {
      throw InputException.in(name, "a folder, where listStatus must return files");
    }
    return InputFile.of(name, status);
  }

  @Override
  public Path getPath() {
    return file.path();
  }

  @Override
  public boolean isEncrypted() {
    return file.isEncrypted();
  }
}
