package dev.nline.input;

import dev.nline.text.LineEnds;
import dev.nline.text.LineScanner;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableUtils;

/**
 * Where lines end, and which of them mappers get. Each split carries the rules that it was planned
 * by, so a task cannot read by other ones.
 */
record LineRules(
    String delimiter, long skipLines, BlankLines blankLines, int maxLineBytes, int bufferBytes)
    implements Serializable {
  private static final int DEFAULT_MAX_LINE_BYTES = 128 << 20;
  private static final int MAX_BUFFER_BYTES = 16 << 20;
  private static final int ARRAY_LIMIT = Integer.MAX_VALUE - 2 * MAX_BUFFER_BYTES;

  static LineRules of(Configuration conf) throws InputException {
    long maxLine =
        InputSettings.size(conf, InputSettings.MAX_LINE_BYTES, DEFAULT_MAX_LINE_BYTES, 1);
    long buffer = InputSettings.size(conf, InputSettings.BUFFER_BYTES, 128 << 10, 1);
    return new LineRules(
        conf.get(InputSettings.DELIMITER, ""),
        InputSettings.number(conf, InputSettings.SKIP_LINES, 0, 0),
        InputSettings.choice(conf, InputSettings.BLANK_LINES, BlankLines.COUNT),
        (int) Math.min(maxLine, ARRAY_LIMIT),
        (int) Math.min(buffer, MAX_BUFFER_BYTES));
  }

  static LineRules read(DataInput in) throws IOException {
    return new LineRules(
        Text.readString(in),
        WritableUtils.readVLong(in),
        WritableUtils.readEnum(in, BlankLines.class),
        in.readInt(),
        in.readInt());
  }

  void write(DataOutput out) throws IOException {
    Text.writeString(out, delimiter);
    WritableUtils.writeVLong(out, skipLines);
    WritableUtils.writeEnum(out, blankLines);
    out.writeInt(maxLineBytes);
    out.writeInt(bufferBytes);
  }

  LineEnds ends() {
    return LineEnds.of(delimiter);
  }

  /** Returns these rules with a buffer no larger than it takes to read so many bytes. */
  LineRules forAbout(long bytes) {
    int buffer = (int) Math.min(bufferBytes, Math.max(bytes, 1024));
    return new LineRules(delimiter, skipLines, blankLines, maxLineBytes, buffer);
  }

  /** Returns these rules for a part of a file that lies after the lines to skip. */
  LineRules pastHeader() {
    return new LineRules(delimiter, 0, blankLines, maxLineBytes, bufferBytes);
  }

  LineScanner reading(InputStream in, long offset) throws IOException {
    return LineScanner.reading(in, offset, ends(), maxLineBytes, bufferBytes);
  }

  LineScanner measuring(InputStream in, long offset) throws IOException {
    return LineScanner.measuring(in, offset, ends(), maxLineBytes, bufferBytes);
  }

  /** Says whether a line of the batch takes a position. The scan began after so many lines. */
  boolean keeps(LineScanner batch, int line, long linesBeforeScan) {
    return linesBeforeScan + batch.linesBefore() + line >= skipLines
        && !(blankLines == BlankLines.SKIP && batch.isBlank(line));
  }

  /** Says whether every line of the batch surely takes a position. */
  boolean keepsAll(LineScanner batch, long linesBeforeScan) {
    return linesBeforeScan + batch.linesBefore() >= skipLines
        && !(blankLines == BlankLines.SKIP && batch.mayHaveBlank());
  }
}
