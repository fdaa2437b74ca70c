package dev.nline.wordcount;

import dev.nline.input.Line;
import dev.nline.mapreduce.AcceptsPackedSplits;
import dev.nline.mapreduce.CountingMapper;
import dev.nline.mapreduce.Counts;
import dev.nline.mapreduce.NoSharedState;
import dev.nline.text.BadLineException;
import dev.nline.text.WordCutter;
import dev.nline.text.WordSink;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Counts the words of its split, and writes one total for each. */
@NoSharedState
@AcceptsPackedSplits
public final class WordCountMapper extends CountingMapper {
  private WordCutter words = WordCutter.atWhiteSpace();
  private @Nullable NaturalWords naturalWords;
  private boolean ignoresCase;
  private boolean allowsNul;

  @Override
  protected void setup(Context context) {
    Optional<String> separator = WordCountJob.SEPARATOR.get(context);
    separator.ifPresent(text -> words = WordCutter.at(text));
    allowsNul = separator.orElse("").contains("\0");
    ignoresCase = context.getConfiguration().getBoolean(WordCountJob.IGNORE_CASE, false);
    if (context.getConfiguration().getBoolean(WordCountJob.NATURAL_WORDS, false)) {
      naturalWords = new NaturalWords();
    }
  }

  @Override
  protected void count(Line line, Counts counts) throws IOException, InterruptedException {
    if (line.hasNul() && !allowsNul) {
      throw new BadLineException("a NUL byte, as in a damaged log or in UTF-16");
    }
    WordSink sink = ignoresCase ? NaturalWords.foldingCase(counts) : counts;
    if (naturalWords == null) {
      words.cut(line, sink);
    } else {
      naturalWords.cut(line, sink);
    }
  }
}
