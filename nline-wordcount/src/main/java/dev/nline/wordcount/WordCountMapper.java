package dev.nline.wordcount;

import dev.nline.input.Line;
import dev.nline.mapreduce.CountingMapper;
import dev.nline.mapreduce.Counts;
import dev.nline.text.WordCutter;
import java.io.IOException;

/** Counts the words of its split, and writes one total for each. */
public final class WordCountMapper extends CountingMapper {
  private WordCutter words = WordCutter.atWhiteSpace();

  @Override
  protected void setup(Context context) {
    WordCountJob.SEPARATOR.get(context).ifPresent(separator -> words = WordCutter.at(separator));
  }

  @Override
  protected void count(Line line, Counts counts) throws IOException, InterruptedException {
    words.cut(line, counts);
  }
}
