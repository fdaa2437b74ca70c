package dev.nline.internal.split;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nline.internal.scan.CsvCells;
import dev.nline.internal.scan.Utf8;
import java.nio.charset.Charset;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Knows a row of sums by its label. */
public final class Totals {
  /** Why such a row is refused. */
  public static final String REASON = "this row looks like the total of the others";

  private static final String WORDS =
      "(sub)?total(s|e|es)?|totaux|(eind|sub)?totaal|sum|(zwischen|end)?summe|insgesamt|gesamt(ergebnis|summe|betrag)?|итого?|всего|합계";

  /** These scripts put no space around a word, but may spread one over its cell. */
  private static final String UNSPACED = "[合总總総小]\\s*[计計]|[汇匯彙]\\s*[总總]|总和";

  /**
   * A unit in brackets may follow the word. "All", as pandas writes, counts only as a whole cell.
   */
  private static final Pattern LABEL =
      Pattern.compile(
          "^All$|(?iuU)^\\W*+((%1$s)\\b|%2$s)|(\\b(%1$s)|%2$s)(\\s*[(\\[（][^(\\[（]{0,20}[)\\]）])?\\W*+$"
              .formatted(WORDS, UNSPACED));

  private Totals() {}

  /** Says whether a cell beside the picked one starts or ends with a word such as "Total". */
  public static boolean hasLabel(byte[] row, CsvLayout csv) {
    // Most files that are read as bytes are Chinese. A wrong guess finds no label.
    byte[] text =
        Utf8.isValid(row, 0, row.length)
            ? row
            : new String(row, Charset.forName("GB18030")).getBytes(UTF_8);
    List<String> cells = new CsvCells(csv.grammar()).texts(text, 0, text.length);
    return IntStream.range(0, cells.size())
        .anyMatch(
            cell ->
                cell != csv.column() && LABEL.matcher(cells.get(cell).replace('_', ' ')).find());
  }
}
