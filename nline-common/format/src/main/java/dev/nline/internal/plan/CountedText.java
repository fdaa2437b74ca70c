package dev.nline.internal.plan;

import dev.nline.internal.files.InputFile;
import dev.nline.internal.split.FileLayout;
import java.io.Serializable;

/**
 * A file's text, and the lines of all or part of it.
 *
 * @param text the file itself or, where that had to be decoded, its plain copy
 * @param encoding what the file itself is written in
 * @param secondGuess other counts, from a {@link RangeTask} that cannot know where its first line
 *     starts
 */
public record CountedText(
    InputFile text, String encoding, LineCounts counts, FileLayout layout, LineCounts secondGuess)
    implements Serializable {
  CountedText(InputFile text, String encoding, LineCounts counts, FileLayout layout) {
    this(text, encoding, counts, layout, LineCounts.EMPTY);
  }

  public CountedText withLayout(FileLayout other) {
    return new CountedText(text, encoding, counts, other, secondGuess);
  }

  public CountedText withSecondGuess(LineCounts other) {
    return new CountedText(text, encoding, counts, layout, other);
  }
}
