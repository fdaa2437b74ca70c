package dev.nline.internal.process;

import java.io.ByteArrayOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/**
 * Sends the first row one way, and the rest another. A line feed in quotes does not end that row.
 */
public final class HeaderCutter extends FilterOutputStream {
  private final OutputStream header;
  private boolean isPastHeader;
  private boolean inQuotes;
  private boolean quoteMayOpen = true;

  public HeaderCutter(OutputStream header, OutputStream rest) {
    super(rest);
    this.header = header;
  }

  public static byte[] firstRowOf(InputStream in) throws IOException {
    ByteArrayOutputStream row = new ByteArrayOutputStream();
    HeaderCutter cutter = new HeaderCutter(row, OutputStream.nullOutputStream());
    for (byte[] bytes; !cutter.isPastHeader && (bytes = in.readNBytes(4096)).length > 0; ) {
      cutter.write(bytes, 0, bytes.length);
    }
    return row.toByteArray();
  }

  @Override
  public void write(byte[] bytes, int start, int length) throws IOException {
    int at = start;
    for (; !isPastHeader && at < start + length; at++) {
      boolean toggles = bytes[at] == '"' && (inQuotes || quoteMayOpen);
      inQuotes ^= toggles;
      quoteMayOpen = toggles || ",;\t|".indexOf(bytes[at]) >= 0;
      isPastHeader = bytes[at] == '\n' && !inQuotes;
    }
    header.write(bytes, start, at - start);
    out.write(bytes, at, start + length - at);
  }
}
