package dev.nline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nline.input.Line;
import dev.nline.mapreduce.CountingMapper;
import dev.nline.mapreduce.Counts;
import dev.nline.student.Ordinary;
import dev.nline.text.WordCutter;
import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;

class RefinedWordsTest extends CommandFixture {
  static final class WithNoStopWords extends CountingMapper {
    private final Set<String> stopWords = new HashSet<>();

    @Override
    protected void setup(Context context) {
      stopWords.add("the");
      refineWords(
          (word, sink) -> {
            if (!stopWords.contains(word.toString())) {
              sink.accept(word.bytes(), word.start(), word.end());
            }
          });
    }

    @Override
    protected void count(Line line, Counts counts) throws IOException, InterruptedException {
      WordCutter.atWhiteSpace().cut(line, counts);
    }

    @Override
    protected void cleanup(Context context) {
      stopWords.clear();
    }
  }

  @Test
  void aStepGetsEachWordsTextBeforeTheMappersCleanup() throws IOException {
    write("in", "the cat\nthe dog the cat\n");

    assertThat(
            run(
                "@in @out",
                job -> {
                  Ordinary.countLines(job);
                  job.setMapperClass(WithNoStopWords.class);
                }))
        .as(err)
        .isZero();

    assertThat(parts("out")).isEqualTo("cat\t2\ndog\t1\n");
  }
}
