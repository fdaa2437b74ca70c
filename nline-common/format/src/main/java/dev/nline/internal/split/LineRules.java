package dev.nline.internal.split;

import dev.nline.input.BlankLines;
import dev.nline.input.InputException;
import dev.nline.input.InputSettings;
import dev.nline.internal.scan.LineEnds;
import dev.nline.internal.scan.LineScanner;
import dev.nline.internal.scan.LineTooLongException;
import dev.nline.internal.settings.Settings;
import dev.nline.text.NumberStyle;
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
public record LineRules(
    String delimiter,
    boolean crEndsLine,
    long skipLines,
    BlankLines blankLines,
    long linesPerRecord,
    int maxLineBytes,
    int bufferBytes,
    NumberStyle numbers,
    FileLayout layout)
    implements Serializable {
  private static final int DEFAULT_MAX_LINE_BYTES = 128 << 20;
  private static final int MAX_BUFFER_BYTES = 16 << 20;
  private static final int ARRAY_LIMIT = Integer.MAX_VALUE - 2 * MAX_BUFFER_BYTES;

  public static LineRules of(Configuration conf) throws InputException {
    long maxLine = Settings.size(conf, InputSettings.MAX_LINE_BYTES, DEFAULT_MAX_LINE_BYTES, 1);
    long buffer = Settings.size(conf, InputSettings.BUFFER_BYTES, 128 << 10, 1);
    return new LineRules(
        conf.get(InputSettings.DELIMITER, ""),
        conf.getBoolean(InputSettings.CR_ENDS_LINE, true),
        Settings.number(conf, InputSettings.SKIP_LINES, 0, 0),
        Settings.choice(conf, InputSettings.BLANK_LINES, BlankLines.COUNT),
        Settings.number(conf, InputSettings.LINES_PER_RECORD, 1, 1),
        (int) Math.min(maxLine, ARRAY_LIMIT),
        (int) Math.min(buffer, MAX_BUFFER_BYTES),
        Settings.numberStyle(conf),
        PlainLayout.INSTANCE);
  }

  static LineRules read(DataInput in) throws IOException {
    return new LineRules(
        Text.readString(in),
        in.readBoolean(),
        WritableUtils.readVLong(in),
        WritableUtils.readEnum(in, BlankLines.class),
        WritableUtils.readVLong(in),
        in.readInt(),
        in.readInt(),
        WritableUtils.readEnum(in, NumberStyle.class),
        PlainLayout.INSTANCE);
  }

  void write(DataOutput out) throws IOException {
    Text.writeString(out, delimiter);
    out.writeBoolean(crEndsLine);
    WritableUtils.writeVLong(out, skipLines);
    WritableUtils.writeEnum(out, blankLines);
    WritableUtils.writeVLong(out, linesPerRecord);
    out.writeInt(maxLineBytes);
    out.writeInt(bufferBytes);
    WritableUtils.writeEnum(out, numbers);
  }

  /** Returns the rules within one file. Any but the plain layout starts after the lines to skip. */
  public LineRules within(FileLayout ofFile) {
    return ofFile.isPlain() ? this : with(0, bufferBytes, ofFile.numberStyle(numbers), ofFile);
  }

  public LineEnds ends() {
    return layout
        .ends()
        .orElseGet(
            () ->
                crEndsLine || !delimiter.isEmpty() ? LineEnds.of(delimiter) : LineEnds.lineFeeds());
  }

  /** Returns these rules with a buffer no larger than it takes to read so many bytes. */
  public LineRules withBufferFor(long bytes) {
    int buffer = (int) Math.min(bufferBytes, Math.max(bytes, 1024));
    return with(skipLines, buffer, numbers, layout);
  }

  /** Returns these rules for a part of a file that lies after the lines to skip. */
  public LineRules pastHeader() {
    return with(0, bufferBytes, numbers, layout);
  }

  private LineRules with(long skip, int buffer, NumberStyle style, FileLayout ofFile) {
    return new LineRules(
        delimiter,
        crEndsLine,
        skip,
        blankLines,
        linesPerRecord,
        maxLineBytes,
        buffer,
        style,
        ofFile);
  }

  public LineScanner reading(InputStream in, long offset) throws IOException {
    return LineScanner.reading(in, offset, ends(), maxLineBytes, bufferBytes);
  }

  public LineScanner measuring(InputStream in, long offset) throws IOException {
    return LineScanner.measuring(in, offset, ends(), maxLineBytes, bufferBytes);
  }

  /** Says whether blank lines at a file's end may be left out. */
  public boolean dropsBlankEnd() {
    return blankLines == BlankLines.REFUSE
        || (blankLines == BlankLines.COUNT && linesPerRecord > 1);
  }

  /** Says whether a line of the batch takes a position. The scan began after so many lines. */
  public boolean keeps(LineScanner batch, int line, long linesBeforeScan) {
    return linesBeforeScan + batch.linesBefore(line) >= skipLines
        && !(blankLines == BlankLines.SKIP && batch.isBlank(line));
  }

  /** Says whether every line of the batch surely takes a position. */
  public boolean keepsAll(LineScanner batch, long linesBeforeScan) {
    return linesBeforeScan + batch.linesBefore(0) >= skipLines
        && !(blankLines == BlankLines.SKIP && batch.mayHaveBlank());
  }

  /** Makes the error for a line over the limit. The scan began after so many lines. */
  public InputException tooLong(String file, long linesBeforeScan, LineTooLongException e) {
    return InputException.at(
        file, linesBeforeScan + e.linesBefore() + 1, layout.whyTooLong(e, maxLineBytes));
  }
}
