package dev.nline.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The shapes on which a peer is close or ahead. Each is also raced against an earlier checkout, if
 * one is given.
 */
final class GapRaces {
  private static final String KIT = "nline";
  private static final String EARLIER = "earlier nline";
  private static final String DUCK_DB = "DuckDB";
  private static final String JOB = Corpus.WORDS.job;

  private final Scoreboard board;
  private final Inputs inputs;
  private final @Nullable Path earlier;

  GapRaces(Scoreboard board, Inputs inputs, @Nullable Path earlier) {
    this.board = board;
    this.inputs = inputs;
    this.earlier = earlier;
  }

  void run() throws IOException, InterruptedException {
    Path oneFile = inputs.mebibytes(Corpus.WORDS, 100);
    Path small = inputs.inPieces(oneFile, 5000, ".txt");
    String asOne = "nline, as one file";
    Race race =
        race(
            "word count, 100 MiB in 5,000 files",
            JOB,
            small,
            1.1,
            Contender.kit(asOne, JOB, oneFile),
            Contender.duckDb(JOB, small),
            Contender.spark(JOB, small).slow());
    board.atMost(race, KIT, asOne, 2);
    board.atLeast(race, DUCK_DB, KIT, 0, 1);

    Path words = inputs.gibibyte(Corpus.WORDS);
    String smallN = "nline, -n 10000";
    race =
        race(
            "word count, 1 GiB",
            JOB,
            words,
            1,
            Contender.kit(smallN, JOB, words, "-n", "10000"),
            Contender.duckDb(JOB, words));
    board.atLeast(race, DUCK_DB, KIT, 1.2, 2);
    board.atMost(race, smallN, KIT, 8, 3);

    Path distinct = inputs.mebibytes(Corpus.DISTINCT_WORDS, 512);
    race =
        race(
            Corpus.DISTINCT_WORDS.title,
            JOB,
            distinct,
            1.1,
            Contender.duckDb(JOB, distinct),
            Contender.spark(JOB, distinct).slow());
    board.atLeast(race, "Spark", KIT, 2, 2);
    board.atLeast(race, DUCK_DB, KIT, 0, 1);

    Path scores = inputs.mebibytes(Corpus.SCORES, 128);
    race =
        race(
            "secondary-sort, 128 MiB",
            "recipes secondary-sort",
            scores,
            1.08,
            Contender.rdds("secondary-sort", scores),
            Contender.duckDb("secondary-sort", scores));
    board.atLeast(race, "Spark's RDDs", KIT, 0, 1.5);
    board.atMost(race, KIT, DUCK_DB, 7, 3);
  }

  /** Takes how many times as fast as release 0.5.0 the kit must be. */
  private Race race(String title, String job, Path input, double gain, Contender... others)
      throws IOException, InterruptedException {
    List<Contender> field = new ArrayList<>(List.of(Contender.kit(KIT, job, input)));
    if (earlier != null) {
      field.add(Contender.launcher(EARLIER, earlier, job, List.of(input)));
    }
    Collections.addAll(field, others);
    Race race = board.race(title, field.toArray(Contender[]::new));
    if (earlier != null) {
      board.atLeast(race, EARLIER, KIT, gain, gain);
    }
    return race;
  }
}
