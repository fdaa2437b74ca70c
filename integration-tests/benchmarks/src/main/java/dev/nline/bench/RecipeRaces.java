package dev.nline.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Each recipe, and each option of word count, beside a peer that does the same work. */
final class RecipeRaces {
  private static final String KIT = "nline";
  private static final String RDDS = "Spark's RDDs";
  private static final String DUCK_DB = "DuckDB";

  private final Scoreboard board;
  private final Inputs inputs;

  RecipeRaces(Scoreboard board, Inputs inputs) {
    this.board = board;
    this.inputs = inputs;
  }

  void recipes() throws IOException, InterruptedException {
    Path words = inputs.mebibytes(Corpus.WORDS, 256);
    String alone = "nline, one task at a time";
    Race race =
        board.race(
            "textbook, 256 MiB",
            recipe("textbook", words),
            Contender.kit(alone, "recipes textbook", words, "--jobs", "1"),
            Contender.rdds("textbook", words),
            Contender.duckDb("wordcount", words));
    board.atLeast(race, RDDS, KIT, 1.8, 2.5);
    board.atLeast(race, RDDS, alone, 0, 1.5);

    Path scores = inputs.mebibytes(Corpus.SCORES, 128);
    race =
        board.race(
            "average, 128 MiB",
            recipe("average", scores),
            Contender.rdds("average", scores),
            Contender.duckDb("average", scores));
    board.atLeast(race, RDDS, KIT, 1.2, 2);

    Path towns = inputs.towns();
    race =
        board.race(
            "join, 128 MiB with 5,000 rows",
            Contender.kit(KIT, "recipes join", List.of(scores, towns)),
            Contender.rdds("join", scores, towns).slow(),
            Contender.duckDb("join", scores, towns));
    board.atMost(race, KIT, DUCK_DB, Scoreboard.NO_LIMIT, 1.5);

    race =
        board.race(
            "number, 256 MiB",
            recipe("number", words),
            Contender.rdds("number", words).slow(),
            Contender.shell("cat -n", "cat -n", words));
    board.atLeast(race, RDDS, KIT, 0, 2);

    Path fewerWords = inputs.mebibytes(Corpus.WORDS, 64);
    againstRdds("in-mapper", "256 MiB", words);
    againstRdds("top", "64 MiB", fewerWords);
    againstRdds("index", "64 MiB in 100 files", inputs.inPieces(fewerWords, 100, ".txt"));
    againstRdds("fastq", "128 MiB", inputs.mebibytes(Corpus.READS, 128));
    againstRdds("sweep", "300 lines", inputs.growthRates());
  }

  void wordCountOptions() throws IOException, InterruptedException {
    Path prose = inputs.mebibytes(Corpus.PROSE, 256);
    String plain = "with no option";
    List<String> options = List.of("--separator=\\s", "--ignore-case", "--words=natural");
    List<Contender> field = new ArrayList<>(List.of(Contender.kit(plain, "wordcount", prose)));
    for (String option : options) {
      field.add(Contender.kit(option, "wordcount", prose, option));
      field.add(Contender.duckDb(option, prose).named("DuckDB, as " + option));
    }

    // One race, since the options' times are compared. But each has a result of its own.
    Race race = board.raceForTime("word count, 256 MiB of prose", field.toArray(Contender[]::new));
    for (String option : options) {
      race.requireSame(List.of(option, "DuckDB, as " + option));
      board.atLeast(race, "DuckDB, as " + option, option, 0, 1);
    }
    board.atMost(race, "--ignore-case", plain, 1.3, 1.1);
    board.atMost(race, "--words=natural", plain, 2, 1.3);
  }

  private void againstRdds(String name, String size, Path input)
      throws IOException, InterruptedException {
    Race race =
        board.race(name + ", " + size, recipe(name, input), Contender.rdds(name, input).slow());
    board.atLeast(race, RDDS, KIT, 0, 2);
  }

  private static Contender recipe(String name, Path input) {
    return Contender.kit(KIT, "recipes " + name, input);
  }
}
