package dev.nline.wordcount;

import dev.nline.input.Line;
import dev.nline.mapreduce.AcceptsPackedSplits;
import dev.nline.mapreduce.CountingMapper;
import dev.nline.mapreduce.Counts;
import dev.nline.mapreduce.NoSharedState;
import java.io.IOException;

/**
 * Step 1, map: counts the words of one split.
 *
 * <p>You will find no {@code context.write} here. {@link CountingMapper} keeps a total for each
 * word in memory. It writes the pairs, such as (to, 2), when the split ends or when that memory is
 * full. Hadoop then shuffles them to {@link WordCountReducer}.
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
