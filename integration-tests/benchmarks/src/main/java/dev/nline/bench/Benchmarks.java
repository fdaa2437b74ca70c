package dev.nline.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs the races, and prints their times and how each ratio stands against its target. */
@Command(name = "run", mixinStandardHelpOptions = true, description = "Times whole processes.")
public final class Benchmarks implements Callable<Integer> {
  private static final String KIT = "nline";
  private static final String TUNED = "stock, tuned";
  private static final String TEXTBOOK = "stock, textbook";

  private static final String QUIET = "stock, no progress";

  enum Part {
    PEERS,
    SMALL,
    PLAN,
    GZIP,
    SCALE
  }

  @Parameters(description = "Any of ${COMPLETION-CANDIDATES}. Default: all.")
  private List<Part> parts = List.of(Part.values());

  @Option(names = "--rounds", description = "Runs of each contender. Default: ${DEFAULT-VALUE}.")
  private int rounds = 3;

  @Option(
      names = "--no-stock",
      description = "Leave out the stock jobs on 1 GiB, which take most of the time.")
  private boolean noStock;

  @Option(names = "--data", description = "Where inputs are kept; it needs 14 GiB.")
  private Path data = Contender.MODULE.resolve("target/data");

  private final Scoreboard board = new Scoreboard();

  public static void main(String[] args) {
    System.exit(
        new CommandLine(new Benchmarks()).setCaseInsensitiveEnumValuesAllowed(true).execute(args));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    Inputs inputs = new Inputs(data);
    for (String job : List.of("parity", "wordcount")) { // lets the launcher make its archive
      Race.run("warm-up", 1, Contender.kit(KIT, job, inputs.tenLines()));
    }
    for (Part part : parts) {
      switch (part) {
        case PEERS -> againstPeers(inputs);
        case SMALL -> tenLines(inputs);
        case PLAN -> planning(inputs);
        case GZIP -> gzip(inputs);
        case SCALE -> scaling(inputs);
      }
    }
    board.print(System.out);
    return board.allMet() ? 0 : 1;
  }

  private void againstPeers(Inputs inputs) throws IOException, InterruptedException {
    List<Race> races = new ArrayList<>();
    for (Corpus corpus : Corpus.values()) {
      Path input = inputs.gibibyte(corpus);
      List<Contender> field = new ArrayList<>();
      field.add(Contender.plainRead(input));
      field.add(Contender.kit(KIT, corpus.job, input));
      field.add(Contender.duckDb(corpus.job, input));
      field.add(Contender.spark(corpus.job, input));
      long n = evenLinesPerSplit(input, 8);
      if (!noStock) {
        field.add(Contender.stock(TUNED, corpus.job, input, n, "tuned").slow());
        field.add(Contender.stock(TEXTBOOK, corpus.job, input, n, "textbook").slow());
      }
      Race race =
          board.add(Race.run(corpus.title, rounds, field.toArray(Contender[]::new)).agreeing());
      races.add(race);
      boolean parity = corpus == Corpus.NUMBERS;
      board.atLeast(race, "DuckDB", KIT, parity ? 2 : 1.2, parity ? 3 : 2);
      board.atLeast(race, "Spark", KIT, parity ? 6 : 5, 10);
      if (!noStock) {
        board.atLeast(race, TUNED, KIT, 6, 6);
      }
    }
    Files.writeString(Contender.MODULE.resolve("target/benchmark.svg"), Chart.of(races, KIT));
  }

  private void tenLines(Inputs inputs) throws IOException, InterruptedException {
    for (Corpus corpus : List.of(Corpus.NUMBERS, Corpus.WORDS)) {
      Path input = inputs.tenLines();
      Race race =
          Race.run(
              corpus.title + ", ten lines",
              rounds,
              Contender.kit(KIT, corpus.job, input, "-n", "2"),
              Contender.stock(TEXTBOOK, corpus.job, input, 2, "textbook"),
              Contender.stock(QUIET, corpus.job, input, 2, "quiet"));
      board.atLeast(board.add(race.agreeing()), TEXTBOOK, KIT, 3, 3);
      board.atLeast(race, QUIET, KIT, 3, 3);
    }
  }

  private void planning(Inputs inputs) throws IOException, InterruptedException {
    for (Corpus corpus : List.of(Corpus.NUMBERS, Corpus.WORDS)) {
      Path input = inputs.gibibyte(corpus);
      long n = evenLinesPerSplit(input, 100);
      Race race =
          Race.run(
              corpus.title + ", plan",
              rounds,
              Contender.kit(KIT, corpus.job, input, "--plan", "-n", Long.toString(n)),
              Contender.stock("stock getSplits", "plan", input, n, "textbook"));
      board.atLeast(board.add(race), "stock getSplits", KIT, 2, 4);
    }
  }

  private void gzip(Inputs inputs) throws IOException, InterruptedException {
    for (Corpus corpus : List.of(Corpus.NUMBERS, Corpus.WORDS)) {
      Path input = inputs.gzip(corpus);
      Race race =
          Race.run(
              corpus.title + ", 100 MB of gzip",
              rounds,
              Contender.kit(
                  "3 splits", corpus.job, input, "-n", Long.toString(evenLinesPerSplit(input, 3))),
              Contender.kit(
                  "100 splits",
                  corpus.job,
                  input,
                  "-n",
                  Long.toString(evenLinesPerSplit(input, 100))));
      board.atMost(board.add(race.agreeing()), "100 splits", "3 splits", 2.5);
    }
  }

  private void scaling(Inputs inputs) throws IOException, InterruptedException {
    for (Corpus corpus : List.of(Corpus.NUMBERS, Corpus.WORDS)) {
      Path large = inputs.tenGibibytes(corpus);
      Race race =
          Race.run(
              corpus.title + ", 512 MB heap",
              rounds,
              Contender.kit("1 GiB", corpus.job, inputs.gibibyte(corpus)).inHeap("512m"),
              Contender.kit("10 GiB", corpus.job, large).inHeap("512m"));
      Files.delete(large);
      requireTenfold(race.score("1 GiB").rows(), race.score("10 GiB").rows(), corpus);
      board.atMost(board.add(race), "10 GiB", "1 GiB", 11);
    }
  }

  /** Copies of an odd number of lines trade odd for even, so for parity only the total is known. */
  private static void requireTenfold(List<String> once, List<String> tenTimes, Corpus corpus) {
    boolean right =
        corpus == Corpus.NUMBERS
            ? 10 * total(once) == total(tenTimes)
            : once.stream().map(row -> row + "0").toList().equals(tenTimes);
    if (!right || once.isEmpty()) {
      throw new IllegalStateException(
          corpus.title + ": ten copies did not give ten times the result");
    }
  }

  private static long total(List<String> rows) {
    return rows.stream()
        .mapToLong(row -> Long.parseLong(row.substring(row.indexOf('\t') + 1)))
        .sum();
  }

  /** N is even because the textbook parity job needs that. */
  private static long evenLinesPerSplit(Path input, int splits) throws IOException {
    return 2 * (Inputs.countLines(input) / (2L * splits) + 1);
  }
}
