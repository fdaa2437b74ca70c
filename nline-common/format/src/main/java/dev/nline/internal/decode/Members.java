package dev.nline.internal.decode;

import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** The content of compressed members that follow each other in one file. */
abstract class Members extends BulkInputStream {
  private @Nullable InputStream member = InputStream.nullInputStream();

  Members(InputStream source) {
    super(source);
  }

  /** Opens the member at which the source stands, or returns null at the file's end. */
  abstract @Nullable InputStream nextMember() throws IOException;

  @Override
  final int readSome(byte[] into, int offset, int length) throws IOException {
    for (; member != null; member = nextMember()) {
      int read = member.read(into, offset, length);
      if (read >= 0) {
        return read;
      }
    }
    return -1;
  }
}
