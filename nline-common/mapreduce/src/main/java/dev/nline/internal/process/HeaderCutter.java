package dev.nline.internal.process;

import dev.nline.input.InputException;
import dev.nline.internal.csv.CsvGrammar;
import dev.nline.internal.csv.CsvSettings;
import java.io.ByteArrayOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.hadoop.conf.Configuration;

/**
 * Writes the first row of a command's output to one stream, and all other rows to another. As in
 * CSV, a line feed inside quotes does not end the first row.
 */
public final class HeaderCutter extends FilterOutputStream {
  private final OutputStream header;
  private final CsvGrammar grammar;
  private int state = CsvGrammar.CELL_START;
  private boolean isPastHeader;

  public HeaderCutter(OutputStream header, OutputStream rest, Configuration conf)
      throws InputException {
    super(rest);
    this.header = header;
    grammar = CsvGrammar.withAnyOf(",;\t|", CsvSettings.quotes(conf));
  }

  static byte[] firstRowOf(InputStream in, Configuration conf) throws IOException {
    ByteArrayOutputStream row = new ByteArrayOutputStream();
    HeaderCutter cutter = new HeaderCutter(row, OutputStream.nullOutputStream(), conf);
    byte[] bytes = new byte[4096];
    for (int length;
        !cutter.isPastHeader && (length = in.readNBytes(bytes, 0, bytes.length)) > 0; ) {
      cutter.write(bytes, 0, length);
    }
    return row.toByteArray();
  }

  @Override
  public void write(byte[] bytes, int start, int length) throws IOException {
    int at = start;
    for (; !isPastHeader && at < start + length; at++) {
      state = grammar.step(state, bytes[at]);
      isPastHeader = bytes[at] == '\n' && state == CsvGrammar.CELL_START;
    }
    header.write(bytes, start, at - start);
    out.write(bytes, at, start + length - at);
  }
}
