package dev.nline.wordcount;

import dev.nline.input.Line;
import dev.nline.mapreduce.AcceptsPackedSplits;
import dev.nline.mapreduce.CountingMapper;
import dev.nline.mapreduce.Counts;
import dev.nline.mapreduce.NoSharedState;
import java.io.IOException;

/**
 * Counts the words of its split. {@link CountingMapper} keeps a total for each word, and writes the
 * totals when the split ends. The reducer then adds up the totals of all splits.
 */
@NoSharedState // It changes no static field, so several tasks may run in one JVM.
@AcceptsPackedSplits // It never asks for its file, so small files may share a split.
public final class WordCountMapper extends CountingMapper {
  private WordRules words = WordRules.AT_WHITE_SPACE;

  /** Hadoop calls this once, before the first line of the split. */
  @Override
  protected void setup(Context context) {
    words = WordRules.chosenFor(context);
    words.refinement().ifPresent(this::refineWords);
  }

  /** This is called for each line, and adds 1 to the total of each of its words. */
  @Override
  protected void count(Line line, Counts counts) throws IOException, InterruptedException {
    words.cut(line, counts);
  }
}
