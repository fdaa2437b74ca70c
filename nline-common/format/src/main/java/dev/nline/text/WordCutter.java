package dev.nline.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nline.internal.scan.Swar;
import dev.nline.internal.scan.WhiteSpace;
import java.io.IOException;
import java.util.Arrays;

/** Cuts text into words, in place. Case and punctuation are kept, and no word is empty. */
public abstract class WordCutter {
  private WordCutter() {}

  /** Separates words at Unicode white space. */
  public static WordCutter atWhiteSpace() {
    return new AtWhiteSpace();
  }

  /**
   * Separates words at {@code separator}, which is literal text and not empty. CR and LF, which a
   * custom record delimiter leaves inside lines, separate words too: a word that held one would
   * break its row of the result in two.
   */
  public static WordCutter at(String separator) {
    if (separator.isEmpty()) {
      throw new IllegalArgumentException("the separator is empty");
    }
    return new AtSeparator(separator.getBytes(UTF_8));
  }

  /** Hands each word of {@code text} to {@code sink}, in order. */
  public final void cut(Span text, WordSink sink) throws IOException, InterruptedException {
    byte[] bytes = text.bytes();
    int end = text.end();
    int wordStart = text.start();
    // Breaks are found 64 bytes at a time, so that no branch depends on a word's length.
    for (int block = wordStart; block < end; block += Swar.BLOCK) {
      long candidates = Swar.firstBits(candidatesInBlock(bytes, block), end - block);
      for (; candidates != 0; candidates &= candidates - 1) {
        int at = block + Long.numberOfTrailingZeros(candidates);
        int width = breakWidth(bytes, at, end);
        if (width > 0 && at >= wordStart) {
          if (at > wordStart) {
            sink.accept(bytes, wordStart, at);
          }
          wordStart = at + width;
        }
      }
    }
    if (end > wordStart) {
      sink.accept(bytes, wordStart, end);
    }
  }

  /** Returns a bit for each byte of the block where a break may start. */
  abstract long candidatesInBlock(byte[] bytes, int at);

  /** Returns the length of the break at {@code at}, or 0 if there is none. */
  abstract int breakWidth(byte[] bytes, int at, int end);

  private static final class AtWhiteSpace extends WordCutter {
    @Override
    long candidatesInBlock(byte[] bytes, int at) {
      return WhiteSpace.candidatesInBlock(bytes, at);
    }

    @Override
    int breakWidth(byte[] bytes, int at, int end) {
      return WhiteSpace.widthAt(bytes, at, end);
    }
  }

  private static final class AtSeparator extends WordCutter {
    private final byte[] separator;

    AtSeparator(byte[] separator) {
      this.separator = separator;
    }

    @Override
    long candidatesInBlock(byte[] bytes, int at) {
      long candidates = 0;
      for (int i = 0; i < Swar.BLOCK; i += 8) {
        long word = Swar.load(bytes, at + i);
        long flags = Swar.equal(word, separator[0] & 0xFF) | Swar.below(word, '\r' + 1);
        candidates |= Swar.pack(flags) << i;
      }
      return candidates;
    }

    @Override
    int breakWidth(byte[] bytes, int at, int end) {
      int width = separator.length;
      if (Arrays.equals(bytes, at, Math.min(end, at + width), separator, 0, width)) {
        return width;
      }
      return bytes[at] == '\n' || bytes[at] == '\r' ? 1 : 0;
    }
  }
}
