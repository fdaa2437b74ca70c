package dev.nline.internal.csv;

import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The quoting rules of CSV. All that finds records or cells steps through this automaton.
 *
 * <pre>
 * record = cell { separator cell } line-end
 * cell   = quoted | plain
 * quoted = '"' { text | escape } '"' white-space
 * plain  = any bytes up to a separator or a line end, the first of which is no '"'
 * escape = '""'                 with standard quotes
 *        | '\"' | '\\'          with backslash quotes
 * </pre>
 *
 * A cell that has other text after its closing quote is damaged. It ends as a plain cell would.
 */
public final class CsvGrammar {
  // A state is also the shift at which a row of the table holds its successor.
  public static final int CELL_START = 0;
  static final int PLAIN = 6;
  static final int QUOTED = 12;
  static final int AFTER_BACKSLASH = 18;

  /** The quote has closed its cell, unless a second one follows. */
  static final int AFTER_QUOTE = 24;

  static final int PAST_QUOTES = 30;

  private static final Map<String, CsvGrammar> MADE = new ConcurrentHashMap<>();

  private final String separators;
  private final Quotes quotes;
  private final long[] table = new long[256];

  private int rule(int state, char next) {
    boolean endsCell = separators.indexOf(next) >= 0 || next == '\n' || next == '\r';
    boolean isQuote = next == '"' && quotes != Quotes.NONE;
    boolean isBackslash = next == '\\' && quotes == Quotes.BACKSLASH;
    boolean isSecondQuote = isQuote && quotes == Quotes.STANDARD;
    return switch (state) {
      case CELL_START -> endsCell ? CELL_START : isQuote ? QUOTED : PLAIN;
      case QUOTED -> isQuote ? AFTER_QUOTE : isBackslash ? AFTER_BACKSLASH : QUOTED;
      case AFTER_BACKSLASH -> QUOTED;
      case AFTER_QUOTE -> endsCell ? CELL_START : isSecondQuote ? QUOTED : PAST_QUOTES;
      default -> endsCell ? CELL_START : state;
    };
  }

  private CsvGrammar(String separators, Quotes quotes) {
    this.separators = separators;
    this.quotes = quotes;
    for (char next = 0; next < table.length; next++) {
      for (int state = CELL_START; state <= PAST_QUOTES; state += PLAIN) {
        table[next] |= (long) rule(state, next) << state;
      }
    }
  }

  static CsvGrammar of(char separator, Quotes quotes) {
    return withAnyOf(String.valueOf(separator), quotes);
  }

  /** For text whose separator is not known. It can be stepped through, but not cut into cells. */
  public static CsvGrammar withAnyOf(String separators, Quotes quotes) {
    return MADE.computeIfAbsent(quotes + separators, key -> new CsvGrammar(separators, quotes));
  }

  /** Returns the state after one more byte. */
  public int step(int state, byte next) {
    return (int) (table[next & 0xFF] >>> state) & 63;
  }

  /**
   * Returns the state after a stretch with no quote, escape or line end in it. Only its last byte
   * can matter, so a search need not look at the others.
   */
  int skip(int state, byte[] bytes, int from, int to) {
    return from == to ? state : step(state, bytes[to - 1]);
  }

  static boolean isInQuotes(int state) {
    return state == QUOTED || state == AFTER_BACKSLASH;
  }

  boolean hasStandardQuotes() {
    return quotes == Quotes.STANDARD;
  }

  char separator() {
    return separators.charAt(0);
  }

  /** Returns the byte that starts an escape. */
  char escape() {
    return quotes == Quotes.BACKSLASH ? '\\' : '"';
  }

  /** Says whether a cell that starts with this byte is quoted. */
  boolean opensQuotes(byte first) {
    return step(CELL_START, first) == QUOTED;
  }

  /** Returns the text of a cell. A backslash that escapes nothing is text. */
  byte[] textOf(byte[] bytes, int start, int end) {
    byte[] text = new byte[end - start];
    int length = 0;
    for (int at = start, state = CELL_START; at < end; at++) {
      int before = state;
      state = step(state, bytes[at]);
      if (before == AFTER_BACKSLASH && bytes[at] != '"' && bytes[at] != '\\') {
        text[length++] = '\\';
      }
      if (state == PLAIN || (state == QUOTED && before != CELL_START)) {
        text[length++] = bytes[at];
      }
    }
    return Arrays.copyOf(text, length);
  }
}
