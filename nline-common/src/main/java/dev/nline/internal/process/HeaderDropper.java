package dev.nline.internal.process;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Passes on all but the first row. A line feed inside a quoted cell does not end that row. */
public final class HeaderDropper extends FilterOutputStream {
  private boolean isPastHeader;
  private boolean inQuotes;
  private boolean quoteMayOpen = true;

  public HeaderDropper(OutputStream out) {
    super(out);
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
    out.write(bytes, at, start + length - at);
  }
}
