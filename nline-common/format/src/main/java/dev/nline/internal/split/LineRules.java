package dev.nline.internal.split;

import dev.nline.input.BlankLines;
import dev.nline.input.InputException;
import dev.nline.input.InputSettings;
import dev.nline.internal.scan.LineEnds;
import dev.nline.internal.scan.LineScanner;
import dev.nline.internal.scan.LineTooLongException;
import dev.nline.internal.settings.CsvSettings;
import dev.nline.internal.settings.Settings;
import dev.nline.text.NumberStyle;
import dev.nline.text.Printable;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableUtils;
import org.jspecify.annotations.Nullable;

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
    @Nullable CsvLayout csv)
    implements Serializable {
  private static final int DEFAULT_MAX_LINE_BYTES = 128 << 20;
  private static final int MAX_BUFFER_BYTES = 16 << 20;
  private static final int ARRAY_LIMIT = Integer.MAX_VALUE - 2 * MAX_BUFFER_BYTES;

  public static LineRules of(Configuration conf) throws InputException {
    boolean isCsv = CsvSettings.of(conf).isPresent();
    long maxLine = Settings.size(conf, InputSettings.MAX_LINE_BYTES, DEFAULT_MAX_LINE_BYTES, 1);
    long buffer = Settings.size(conf, InputSettings.BUFFER_BYTES, 128 << 10, 1);
    return new LineRules(
        conf.get(InputSettings.DELIMITER, ""),
        isCsv || conf.getBoolean(InputSettings.CR_ENDS_LINE, true),
        Settings.number(conf, InputSettings.SKIP_LINES, 0, 0),
        isCsv
            ? BlankLines.SKIP
            : Settings.choice(conf, InputSettings.BLANK_LINES, BlankLines.COUNT),
        Settings.number(conf, InputSettings.LINES_PER_RECORD, 1, 1),
        (int) Math.min(maxLine, ARRAY_LIMIT),
        (int) Math.min(buffer, MAX_BUFFER_BYTES),
        Settings.numberStyle(conf),
        null);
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
        null);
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

  /** Returns the rules for the records of one file, which for CSV has a layout of its own. */
  public LineRules within(@Nullable CsvLayout layout) {
    if (layout == null) {
      return this;
    }
    NumberStyle style =
        numbers == NumberStyle.PLAIN && layout.separator() == ';' ? NumberStyle.DOUBTFUL : numbers;
    return with(0, bufferBytes, style, layout);
  }

  public LineEnds ends() {
    if (csv != null) {
      return LineEnds.ofCsv(csv.grammar(), false);
    }
    return crEndsLine || !delimiter.isEmpty() ? LineEnds.of(delimiter) : LineEnds.lineFeeds();
  }

  /** Returns these rules with a buffer no larger than it takes to read so many bytes. */
  public LineRules withBufferFor(long bytes) {
    int buffer = (int) Math.min(bufferBytes, Math.max(bytes, 1024));
    return with(skipLines, buffer, numbers, csv);
  }

  /** Returns these rules for a part of a file that lies after the lines to skip. */
  public LineRules pastHeader() {
    return with(0, bufferBytes, numbers, csv);
  }

  private LineRules with(long skip, int buffer, NumberStyle style, @Nullable CsvLayout layout) {
    return new LineRules(
        delimiter,
        crEndsLine,
        skip,
        blankLines,
        linesPerRecord,
        maxLineBytes,
        buffer,
        style,
        layout);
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
    if (e.why() != LineTooLongException.Cause.LONG_LINE) {
      boolean neverCloses = e.why() == LineTooLongException.Cause.QUOTE_OPEN_AT_END;
      return InputException.at(
          file,
          linesBeforeScan + e.linesBefore() + 1,
          "a quote opens here, and %s: %s\n%s"
              .formatted(
                  neverCloses
                      ? "never closes"
                      : "does not close within " + Printable.size(maxLineBytes),
                  Printable.quote(e.beginning()),
                  CsvSettings.ADVICE_ON_QUOTES));
    }
    return InputException.at(
        file,
        linesBeforeScan + e.linesBefore() + 1,
        "a line of more than %s: %s\nTo allow it, raise -D %s"
            .formatted(
                Printable.count(maxLineBytes, "byte"),
                Printable.quote(e.beginning()),
                InputSettings.MAX_LINE_BYTES));
  }
}
