package dev.nline.bench;

import java.io.IOException;
import java.nio.file.Path;

/** A plain program through {@code nline run}, from its source, beside Hadoop alone and Spark. */
final class ProgramRaces {
  private static final String DEFAULT = "nline run";
  private static final String ON_ENGINE = "nline run --jobs 2";
  private static final String WATCHED = "nline run --trace --report";
  private static final String ALONE = "Hadoop alone";

  private ProgramRaces() {}

  static void run(Scoreboard board, Inputs inputs) throws IOException, InterruptedException {
    Race.run("warm-up", 1, Contender.program(DEFAULT, inputs.sequence(10)));
    Path words = inputs.mebibytes(Corpus.WORDS, 256);
    String report = Contender.OUTPUT.resolveSibling("report.html").toString();
    Race race =
        board.race(
            "a plain word count, 256 MiB",
            Contender.program(ON_ENGINE, words, "--jobs", "2"),
            Contender.program(DEFAULT, words),
            Contender.program(WATCHED, words, "--trace", "--report", report),
            Contender.hadoopAlone(ALONE, words),
            Contender.rdds("textbook", words));
    board.atLeast(race, "Spark's RDDs", ON_ENGINE, 1.8, 2.5);
    board.atMost(race, DEFAULT, ALONE, 1.1);
    board.atMost(race, WATCHED, ALONE, 1.25);

    Path lines = inputs.sequence(4000);
    race =
        board.race(
            "a plain word count, 1,000 splits of 4 lines",
            Contender.program(ON_ENGINE, lines, "--jobs", "2").with("4"),
            Contender.program(DEFAULT, lines).with("4"),
            Contender.hadoopAlone(ALONE, lines).with("4"));
    board.atLeast(race, DEFAULT, ON_ENGINE, 3, 5);
    board.atMost(race, DEFAULT, ALONE, 1.1);
  }
}
