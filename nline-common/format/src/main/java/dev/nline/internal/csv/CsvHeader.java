package dev.nline.internal.csv;

import dev.nline.internal.scan.LineScanner;
import dev.nline.internal.scan.Utf8;
import dev.nline.internal.split.Piece;
import dev.nline.text.Printable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;

/** The header of a piece's file, as a task reads it again. */
public final class CsvHeader {
  private final CellCutter cutter;
  private final List<String> names;
  private final Map<String, int[]> columnsByName = new ConcurrentHashMap<>();

  /**
   * The first column whose name needs no escape. One look at it tells most rows from the header.
   */
  private int telltale = CsvLayout.NONE;

  private byte[] telltaleName = new byte[0];

  CsvHeader(Piece piece, Configuration conf) throws IOException {
    CsvGrammar grammar = ((CsvLayout) piece.layout()).grammar();
    cutter = new CellCutter(grammar);
    byte[] row = bytesOf(piece, conf).orElse(null);
    names = row == null ? List.of() : cutter.texts(row, 0, row.length);
    for (int column = 0; row != null && names.size() > 1 && column < names.size(); column++) {
      if (!names.get(column).isEmpty() && StringUtils.containsNone(names.get(column), '"', '\\')) {
        telltale = column;
        telltaleName = grammar.textOf(row, cutter.start(column), cutter.end(column));
        break;
      }
    }
  }

  /** Returns it as it is written, without its line end. */
  public static Optional<byte[]> bytesOf(Piece piece, Configuration conf) throws IOException {
    CsvLayout csv = CsvLayout.of(piece);
    if (csv == null || csv.headerOffset() == CsvLayout.NONE) {
      return Optional.empty();
    }
    try (InputStream in = piece.text().open(conf, csv.headerOffset(), csv.data().offset())) {
      LineScanner row =
          LineScanner.reading(
              in,
              csv.headerOffset(),
              CsvRecordEnds.of(csv.grammar()),
              Integer.MAX_VALUE >> 1,
              1024);
      if (!row.next()) {
        throw piece.file().changed();
      }
      return Optional.of(Arrays.copyOfRange(row.bytes(), row.start(0), row.end(0)));
    }
  }

  /** Returns the names of the columns; none if the file has no header. */
  public static List<String> namesOf(Piece piece, Configuration conf) throws IOException {
    return new CsvHeader(piece, conf).names;
  }

  List<String> names() {
    return names;
  }

  /** Returns the number of a column, from 1. */
  int numberOf(String name) {
    int[] columns =
        columnsByName.computeIfAbsent(name, wanted -> ColumnNames.indexesOf(wanted, names));
    if (columns.length != 1) {
      throw new IllegalArgumentException(
          "%s column %s; the header has %s"
              .formatted(
                  columns.length == 0 ? "no" : "more than one",
                  Printable.quote(name),
                  ColumnNames.list(names)));
    }
    return columns[0] + 1;
  }

  /** Returns how many cells of a record must be noted for {@link #isRepeatedBy}. */
  int cellsToNote() {
    return telltale + 1;
  }

  /**
   * Says whether a record that has just been cut is this header again, as in two files that were
   * joined.
   */
  boolean isRepeatedBy(CellCutter cut, int cells, byte[] bytes, int start, int end) {
    if (telltale == CsvLayout.NONE || cells < names.size()) {
      return false;
    }
    int at = cut.start(telltale);
    int cellEnd = cut.end(telltale);
    at = bytes[at] < 0 ? Utf8.skipByteOrderMark(bytes, at, cellEnd) : at;
    at += bytes[at] == '"' ? 1 : 0;
    return bytes[at] == telltaleName[0]
        && Arrays.equals(
            bytes,
            at,
            Math.max(at, Math.min(cellEnd, at + telltaleName.length)),
            telltaleName,
            0,
            telltaleName.length)
        && cutter.texts(bytes, Utf8.skipByteOrderMark(bytes, start, end), end).equals(names);
  }
}
