package dev.nline.wordcount;

import dev.nline.input.Line;
import dev.nline.mapreduce.AcceptsPackedSplits;
import dev.nline.mapreduce.CountingMapper;
import dev.nline.mapreduce.Counts;
import dev.nline.mapreduce.NoSharedState;
import dev.nline.text.BadLineException;
import dev.nline.text.WordCutter;
import java.io.IOException;
import java.util.Optional;

/** Counts the words of its split, and writes one total for each. */
@NoSharedState
@AcceptsPackedSplits
public final class WordCountMapper extends CountingMapper {
  private WordCutter words = WordCutter.atWhiteSpace();
  private boolean findsNaturalWords;
  private boolean allowsNul;

  @Override
  protected void setup(Context context) {
    Optional<String> separator = WordCountJob.SEPARATOR.get(context);
    separator.ifPresent(text -> words = WordCutter.at(text));
    allowsNul = separator.orElse("").contains("\0");
    findsNaturalWords = context.getConfiguration().getBoolean(WordCountJob.NATURAL_WORDS, false);
    boolean ignoresCase = context.getConfiguration().getBoolean(WordCountJob.IGNORE_CASE, false);
    if (findsNaturalWords) {
      refineWords(new NaturalWords(ignoresCase)::cut);
    } else if (ignoresCase) {
      refineWords(NaturalWords::foldCase);
    }
  }

  @Override
  protected void count(Line line, Counts counts) throws IOException, InterruptedException {
    if (line.hasNul() && !allowsNul) {
      throw new BadLineException("a NUL byte, as in a damaged log or in UTF-16");
    }
    if (findsNaturalWords) {
      NaturalWords.cutAtSpaces(line, counts);
    } else {
      words.cut(line, counts);
    }
  }
}
