package dev.nline.internal.csv;

import dev.nline.internal.read.LineParser;
import dev.nline.internal.scan.LineEnds;
import dev.nline.internal.scan.LineScanner;
import dev.nline.internal.scan.LineTooLongException;
import dev.nline.internal.settings.Settings;
import dev.nline.internal.split.Checkpoint;
import dev.nline.internal.split.FileLayout;
import dev.nline.internal.split.Piece;
import dev.nline.internal.split.PlainLayout;
import dev.nline.text.NumberStyle;
import dev.nline.text.Printable;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.WritableUtils;
import org.jspecify.annotations.Nullable;

/**
 * What the start of one CSV file says about the rest.
 *
 * @param separator what separates its cells
 * @param quotes how they are quoted
 * @param headerOffset where its header starts, or {@link #NONE}
 * @param headerHash tells one header from another
 * @param data where its records start
 * @param width the most cells that a record may have
 * @param column the index of the cell that mappers get, or {@link #NONE}
 * @param endsInSeparator whether each record has one empty cell more, which is dropped
 * @param mostRowsAreWider whether most of its first rows have too many cells
 * @param totals the rows that tasks set aside as totals
 */
public record CsvLayout(
    char separator,
    Quotes quotes,
    long headerOffset,
    long headerHash,
    Checkpoint data,
    int width,
    int column,
    boolean endsInSeparator,
    boolean mostRowsAreWider,
    Totals totals)
    implements FileLayout, LineParser.Source {
  public static final int NONE = -1;

  /** Reads what {@link #write} wrote. */
  public CsvLayout(DataInput in) throws IOException {
    this(
        in.readChar(),
        WritableUtils.readEnum(in, Quotes.class),
        in.readLong(),
        in.readLong(),
        new Checkpoint(in.readLong(), in.readLong(), 0),
        in.readInt(),
        in.readInt(),
        in.readBoolean(),
        in.readBoolean(),
        Totals.read(in));
  }

  /** Returns null for a piece of ordinary lines. */
  public static @Nullable CsvLayout of(Piece piece) {
    return piece.layout() instanceof CsvLayout layout ? layout : null;
  }

  CsvGrammar grammar() {
    return CsvGrammar.of(separator, quotes);
  }

  CsvLayout withTotals(Totals found) {
    return new CsvLayout(
        separator,
        quotes,
        headerOffset,
        headerHash,
        data,
        width,
        column,
        endsInSeparator,
        mostRowsAreWider,
        found);
  }

  @Override
  public Optional<LineEnds> ends() {
    return Optional.of(CsvRecordEnds.of(grammar()));
  }

  /** Semicolons are the sign of a country where {@code 1.234} may have a thousands separator. */
  @Override
  public NumberStyle numberStyle(NumberStyle ofJob) {
    return ofJob == NumberStyle.PLAIN && separator == ';' ? NumberStyle.DOUBTFUL : ofJob;
  }

  @Override
  public String whyTooLong(LineTooLongException e, int maxLineBytes) {
    return whyRecordIsTooLong(e, maxLineBytes);
  }

  static String whyRecordIsTooLong(LineTooLongException e, int maxLineBytes) {
    if (e.why() == LineTooLongException.Cause.LONG_LINE) {
      return PlainLayout.INSTANCE.whyTooLong(e, maxLineBytes);
    }
    boolean neverCloses = e.why() == LineTooLongException.Cause.QUOTE_OPEN_AT_END;
    return "a quote opens here, and %s: %s\n%s"
        .formatted(
            neverCloses ? "never closes" : "does not close within " + Printable.size(maxLineBytes),
            Printable.quote(e.beginning()),
            CsvSettings.ADVICE_ON_QUOTES);
  }

  @Override
  public Optional<String> adviceOnHeader(long lineNumber) {
    return headerOffset == NONE
        ? Optional.of("leave out " + CsvSettings.HAS_NO_HEADER)
        : Optional.empty();
  }

  @Override
  public LineParser newParser(
      LineScanner batch, Piece piece, NumberStyle numbers, Configuration conf) throws IOException {
    return new CsvParser(
        batch, this, new CsvHeader(piece, conf), numbers, Settings.readsBytes(conf));
  }

  @Override
  public void write(DataOutput out) throws IOException {
    out.writeChar(separator);
    WritableUtils.writeEnum(out, quotes);
    for (long number : new long[] {headerOffset, headerHash, data.offset(), data.lines()}) {
      out.writeLong(number);
    }
    out.writeInt(width);
    out.writeInt(column);
    out.writeBoolean(endsInSeparator);
    out.writeBoolean(mostRowsAreWider);
    totals.write(out);
  }
}
