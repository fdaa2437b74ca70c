package dev.nline.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs the races, and prints their times and how each ratio stands against its target. */
@Command(name = "run", mixinStandardHelpOptions = true, description = "Times whole processes.")
public final class Benchmarks implements Callable<Integer> {
  private static final String KIT = "nline";
  private static final String TUNED = "stock, combiner";

  private static final String HASH_MAP = "stock, in-mapper";
  private static final String EARLIER = "earlier nline";
  private static final String DUCK_DB = "DuckDB";

  /** Where the target is "no slower", so much is allowed for noise. */
  private static final double TIE = 1.05;

  enum Part {
    PEERS,
    SHAPES,
    GAPS,
    CSV,
    RECIPES,
    OPTIONS,
    PROGRAMS,
    MAPPERS,
    PIPE,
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

  @Option(names = "--data", description = "Where inputs are kept; it needs 16 GiB.")
  private Path data = Contender.MODULE.resolve("target/data");

  @Option(
      names = "--earlier",
      description = "Another checkout, which this one must not be slower than.")
  private @Nullable Path earlier;

  private Scoreboard board = new Scoreboard(rounds);

  public static void main(String[] args) {
    System.exit(
        new CommandLine(new Benchmarks()).setCaseInsensitiveEnumValuesAllowed(true).execute(args));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    Inputs inputs = new Inputs(data);
    board = new Scoreboard(rounds);
    for (String job :
        List.of("parity", "wordcount", "recipes number")) { // lets the launcher make its archive
      Race.run(
          "warm-up",
          1,
          withEarlier(job, inputs.sequence(10), Contender.kit(KIT, job, inputs.sequence(10))));
    }
    if (parts.contains(
        Part.PIPE)) { // so that a missing program shows at the start, and not at the end
      Race.run(
          "warm-up",
          1,
          Contender.shell("GNU parallel", "parallel --will-cite --pipe cat", inputs.sequence(10)));
    }
    try {
      for (Part part : parts) {
        run(part, inputs);
      }
    } finally {
      board.print(System.out);
    }
    return board.allMet() ? 0 : 1;
  }

  private void run(Part part, Inputs inputs) throws IOException, InterruptedException {
    switch (part) {
      case PEERS -> againstPeers(inputs);
      case SHAPES -> compressedShapes(inputs);
      case GAPS -> new GapRaces(board, inputs, earlier).run();
      case CSV -> csv(inputs.table());
      case RECIPES -> new RecipeRaces(board, inputs).recipes();
      case OPTIONS -> new RecipeRaces(board, inputs).wordCountOptions();
      case PROGRAMS -> ProgramRaces.run(board, inputs);
      case MAPPERS -> ordinaryMappers(inputs);
      case PIPE -> pipe(inputs);
      case PLAN -> planning(inputs);
      case GZIP -> gzip(inputs);
      case SCALE -> scaling(inputs);
    }
  }

  private void againstPeers(Inputs inputs) throws IOException, InterruptedException {
    List<Race> races = new ArrayList<>();
    for (Corpus corpus : List.of(Corpus.NUMBERS, Corpus.WORDS, Corpus.WORLD_WORDS)) {
      Path input = inputs.gibibyte(corpus);
      List<Contender> field = new ArrayList<>();
      field.add(Contender.plainRead(input));
      field.add(Contender.kit(KIT, corpus.job, input));
      field.add(Contender.bareJar("nline, java -jar", corpus.job, input));
      field.add(Contender.duckDb(corpus.job, input));
      field.add(Contender.spark(corpus.job, input));
      long n = evenLinesPerSplit(input, 8);
      if (!noStock) {
        field.add(Contender.stock(HASH_MAP, corpus.job, input, n, "hashmap").slow());
        field.add(Contender.stock(TUNED, corpus.job, input, n, "tuned").slow());
      }
      Race race =
          board.add(
              Race.run(
                      corpus.title,
                      rounds,
                      withEarlier(corpus.job, input, field.toArray(Contender[]::new)))
                  .agreeing());
      compareWithEarlier(race);
      races.add(race);
      boolean parity = corpus == Corpus.NUMBERS;
      board.atLeast(race, DUCK_DB, KIT, parity ? 2 : 1.2, parity ? 3 : 2);
      board.atLeast(race, "Spark", KIT, parity ? 6 : 5, 10);
      if (!noStock) {
        board.atLeast(race, TUNED, KIT, 6, 6);
      }
    }
    Files.writeString(Contender.MODULE.resolve("target/benchmark.svg"), Chart.of(races, KIT));
  }

  private void compressedShapes(Inputs inputs) throws IOException, InterruptedException {
    String job = Corpus.WORDS.job;
    Path words = inputs.gibibyte(Corpus.WORDS);

    compressed("word count, 8 gzip files", job, inputs.inPieces(words, 8, ".gz"));
    compressed(
        "parity, one gzip file",
        Corpus.NUMBERS.job,
        inputs.inPieces(inputs.gibibyte(Corpus.NUMBERS), 1, ".gz"));
  }

  private void csv(Path table) throws IOException, InterruptedException {
    Race race =
        board.race(
            "parity of a CSV column, 1 GiB",
            Contender.kit(KIT, "parity", table, "--column", "amount"),
            Contender.duckDb("column", table));
    board.atMost(race, KIT, DUCK_DB, 1.5);
    board.atLeast(race, DUCK_DB, KIT, 0, 1.5);
  }

  private void compressed(String title, String job, Path input)
      throws IOException, InterruptedException {
    Race race =
        board.race(
            title,
            withEarlier(job, input, Contender.kit(KIT, job, input), Contender.duckDb(job, input)));
    compareWithEarlier(race);
    board.atLeast(race, DUCK_DB, KIT, 1, 2);
  }

  private void ordinaryMappers(Inputs inputs) throws IOException, InterruptedException {
    dropIn(
        "an ordinary Mapper, parity of 100 MiB",
        "parity",
        inputs.mebibytes(Corpus.NUMBERS, 100),
        "tuned");
    Path input = inputs.mebibytes(Corpus.WORDS, 100);
    dropIn("an ordinary Mapper, word count of 100 MiB", "wordcount", input, "hashmap");
    board.race(
        "three word counts of 100 MiB",
        Contender.kit("no combiner", "recipes textbook", input, "--no-combiner"),
        Contender.kit("combiner", "recipes textbook", input),
        Contender.kit("in-mapper combining", "wordcount", input));
  }

  /**
   * With three times the rounds, since the two are close and Hadoop's own locks make both noisy.
   */
  private void dropIn(String title, String job, Path input, String style)
      throws IOException, InterruptedException {
    long n = evenLinesPerSplit(input, 8);
    Race race =
        Race.run(
            title,
            3 * rounds,
            Contender.stock("the kit's format", job, input, n, style + " drop-in"),
            Contender.stock("Hadoop's format", job, input, n, style));
    board.atMost(board.add(race.agreeing()), "the kit's format", "Hadoop's format", TIE);
  }

  private void pipe(Inputs inputs) throws IOException, InterruptedException {
    pipe("pipe, cat on 1,000 one-line tasks", "cat", inputs.sequence(1000), 1);
    pipe(
        "pipe, wc -l on 100 tasks of 100,000 lines", "wc -l", inputs.sequence(10_000_000), 100_000);
  }

  private void pipe(String title, String command, Path input, int n)
      throws IOException, InterruptedException {
    Race race =
        board.race(
            title,
            Contender.kit(
                KIT, "recipes pipe", input, "--command", command, "-n", Integer.toString(n)),
            Contender.shell(
                "GNU parallel",
                "parallel --will-cite -k --pipe -N " + n + " '" + command + "'",
                input));
    board.atLeast(race, "GNU parallel", KIT, 1, n == 1 ? 2 : 3);
  }

  private Contender[] withEarlier(String job, Path input, Contender... field) {
    return earlier == null
        ? field
        : Stream.concat(
                Stream.of(field),
                Stream.of(Contender.launcher(EARLIER, earlier, job, List.of(input))))
            .toArray(Contender[]::new);
  }

  private void compareWithEarlier(Race race) {
    if (earlier != null) {
      board.atMost(race, KIT, EARLIER, TIE);
    }
  }

  private void planning(Inputs inputs) throws IOException, InterruptedException {
    for (Corpus corpus : List.of(Corpus.NUMBERS, Corpus.WORDS)) {
      Path input = inputs.gibibyte(corpus);
      long n = evenLinesPerSplit(input, 100);
      Race race =
          Race.run(
              corpus.title + ", plan",
              3 * rounds, // a run takes a second, and is noisy
              Contender.kit(KIT, corpus.job, input, "--plan", "-n", Long.toString(n)),
              Contender.stock("stock getSplits", "plan", input, n, "textbook"));
      board.atLeast(board.add(race), "stock getSplits", KIT, 2, 4);
    }
  }

  private void gzip(Inputs inputs) throws IOException, InterruptedException {
    for (Corpus corpus : List.of(Corpus.NUMBERS, Corpus.WORDS)) {
      Path input = inputs.gzip(corpus);
      Race race =
          board.race(
              corpus.title + ", 100 MB of gzip",
              Contender.kit(
                  "3 splits", corpus.job, input, "-n", Long.toString(evenLinesPerSplit(input, 3))),
              Contender.kit(
                  "100 splits",
                  corpus.job,
                  input,
                  "-n",
                  Long.toString(evenLinesPerSplit(input, 100))));
      board.atMost(race, "100 splits", "3 splits", 2.5);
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
  private static void requireTenfold(Rows once, Rows tenTimes, Corpus corpus) {
    boolean right =
        corpus == Corpus.NUMBERS
            ? 10 * once.total() == tenTimes.total()
            : once.times(10).equals(tenTimes);
    if (!right || once.count() == 0) {
      throw new IllegalStateException(
          corpus.title + ": ten copies did not give ten times the result");
    }
  }

  /** N is even because the textbook parity job needs that. */
  private static long evenLinesPerSplit(Path input, int splits) throws IOException {
    return 2 * (Inputs.countLines(input) / (2L * splits) + 1);
  }
}
