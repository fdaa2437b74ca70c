package dev.nline.wordcount;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.text.BreakIterator;
import dev.nline.text.Span;
import dev.nline.text.WordCutter;
import dev.nline.text.WordSink;
import java.io.IOException;
import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Words by Unicode's rules, and by ICU's dictionaries for languages that have no spaces. */
final class NaturalWords {
  private static final int PIECE_BYTES = 64 << 10;
  private static final WordCutter AT_SPACES = WordCutter.atWhiteSpace();

  /** Soft hyphens, direction marks and word joiners; and a joiner that leads to an emoji. */
  private static final Pattern INVISIBLE =
      Pattern.compile(
          "[\\u00ad\\u061c\\u200e\\u200f\\u202a-\\u202e\\u2060\\u2066-\\u2069\\ufeff]|\\u200d++(?=[\\p{S}\\p{P}\\p{Cn}])");

  private final BreakIterator breaks = BreakIterator.getWordInstance(Locale.ROOT);

  private final boolean ignoresCase;

  NaturalWords(boolean ignoresCase) {
    this.ignoresCase = ignoresCase;
  }

  static void foldCase(Span word, WordSink sink) throws IOException, InterruptedException {
    pass(folded(word.toString()), sink);
  }

  /** The word is taken apart first, or two spellings of one Greek letter would fold differently. */
  private static String folded(String word) {
    return UCharacter.foldCase(
        Normalizer.normalize(word, Normalizer.Form.NFD), UCharacter.FOLD_CASE_DEFAULT);
  }

  /**
   * Cuts a line into pieces that each give the same words alone as in the line. A piece that starts
   * outside ASCII keeps the space before it, to which an accent would cling.
   */
  static void cutAtSpaces(Span line, WordSink sink) throws IOException, InterruptedException {
    int[] done = {line.start()};
    AT_SPACES.cut(
        line,
        (bytes, start, end) -> {
          if (end == line.end() || bytes[end] >= 0) { // a wider space may join two words
            sink.accept(bytes, start == done[0] + 1 && bytes[start] >= 0 ? start : done[0], end);
            done[0] = end;
          }
        });
    if (done[0] < line.end()) {
      sink.accept(line.bytes(), done[0], line.end());
    }
  }

  /** Takes a long line in pieces, since ICU needs many times the size of its text. */
  void cut(Span line, WordSink sink) throws IOException, InterruptedException {
    byte[] bytes = line.bytes();
    for (int start = line.start(), end; start < line.end(); start = end) {
      end = (int) Math.min(line.end(), (long) start + PIECE_BYTES);
      while (end < line.end() && !isBreak(bytes, end, line.end())) {
        end++;
      }
      cut(new String(bytes, start, end - start, UTF_8), sink);
    }
  }

  /**
   * Says whether no word can go on at this byte: white space, some signs, or the stops of Chinese.
   */
  private static boolean isBreak(byte[] bytes, int at, int end) {
    return " \t!?()/-".indexOf(bytes[at]) >= 0
        || (bytes[at] == (byte) 0xE3
            && at + 2 < end
            && bytes[at + 1] == (byte) 0x80
            && bytes[at + 2] <= (byte) 0x82);
  }

  private void cut(String typed, WordSink sink) throws IOException, InterruptedException {
    boolean isAscii = typed.chars().allMatch(letter -> letter < 128);
    String line =
        isAscii
            ? typed
            : Normalizer.normalize(
                INVISIBLE.matcher(typed).replaceAll("").replace('’', '\''), Normalizer.Form.NFC);
    breaks.setText(line);
    for (int start = 0, end; (end = breaks.next()) != BreakIterator.DONE; start = end) {
      if (breaks.getRuleStatus() >= BreakIterator.WORD_NONE_LIMIT) { // not spaces or punctuation
        String word = StringUtils.strip(line.substring(start, end), "_"); // as in _very_
        if (!word.isEmpty()) {
          pass(ignoresCase ? folded(word) : word, sink);
        }
      }
    }
  }

  private static void pass(String word, WordSink sink) throws IOException, InterruptedException {
    byte[] bytes = word.getBytes(UTF_8);
    sink.accept(bytes, 0, bytes.length);
  }
}
