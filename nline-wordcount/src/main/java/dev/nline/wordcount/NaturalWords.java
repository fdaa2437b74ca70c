package dev.nline.wordcount;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.text.BreakIterator;
import dev.nline.text.Span;
import dev.nline.text.WordSink;
import java.io.IOException;
import java.util.Locale;

/** Words by Unicode's rules, and by ICU's dictionaries for languages that have no spaces. */
final class NaturalWords {
  private static final int PIECE_BYTES = 64 << 10;

  private final BreakIterator breaks = BreakIterator.getWordInstance(Locale.ROOT);

  /** Returns a sink that takes away the case of each word. */
  static WordSink foldingCase(WordSink sink) {
    return (bytes, start, end) -> {
      String word = new String(bytes, start, end - start, UTF_8);
      pass(UCharacter.foldCase(word, UCharacter.FOLD_CASE_DEFAULT), sink);
    };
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

  private void cut(String line, WordSink sink) throws IOException, InterruptedException {
    breaks.setText(line);
    for (int start = 0, end; (end = breaks.next()) != BreakIterator.DONE; start = end) {
      if (breaks.getRuleStatus() >= BreakIterator.WORD_NONE_LIMIT) { // not spaces or punctuation
        pass(line.substring(start, end), sink);
      }
    }
  }

  private static void pass(String word, WordSink sink) throws IOException, InterruptedException {
    byte[] bytes = word.getBytes(UTF_8);
    sink.accept(bytes, 0, bytes.length);
  }
}
