package dev.nline.bench;

import java.io.IOException;
import java.io.PrintStream;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The results, as two Markdown tables. */
final class Scoreboard {
  static final double NO_LIMIT = Double.POSITIVE_INFINITY;

  private final List<Race> races = new ArrayList<>();
  private final List<String> verdicts = new ArrayList<>();
  private final int rounds;
  private boolean allMet = true;

  Scoreboard(int rounds) {
    this.rounds = rounds;
  }

  /** Runs a race in which all must give the same result. */
  Race race(String title, Contender... field) throws IOException, InterruptedException {
    return raceForTime(title, field).agreeing();
  }

  Race raceForTime(String title, Contender... field) throws IOException, InterruptedException {
    return add(Race.run(title, rounds, field));
  }

  Race add(Race race) {
    races.add(race);
    return race;
  }

  void atLeast(Race race, String slower, String faster, double must, double aim) {
    double ratio = race.ratio(slower, faster);
    String target =
        must == 0
            ? "aim " + times(aim)
            : "at least " + times(must) + (aim > must ? ", aim " + times(aim) : "");
    judge(
        race,
        slower,
        faster,
        target,
        ratio >= must,
        ratio >= aim ? "met" : must == 0 ? "short of the aim" : "met, short of the aim");
  }

  void atMost(Race race, String slower, String faster, double must, double aim) {
    double ratio = race.ratio(slower, faster);
    String target =
        must == NO_LIMIT
            ? "aim at most " + times(aim)
            : "at most " + times(must) + (aim < must ? ", aim " + times(aim) : "");
    judge(
        race,
        slower,
        faster,
        target,
        ratio <= must,
        ratio <= aim ? "met" : must == NO_LIMIT ? "short of the aim" : "met, short of the aim");
  }

  void atMost(Race race, String slower, String faster, double most) {
    atMost(race, slower, faster, most, most);
  }

  boolean allMet() {
    return allMet;
  }

  void print(PrintStream out) {
    out.printf(
        "%d cores, %s, Java %s%n%n",
        Runtime.getRuntime().availableProcessors(),
        System.getProperty("os.arch"),
        System.getProperty("java.version"));
    out.println("| race | contender | seconds | peak memory | runs |\n|---|---|--:|--:|--:|");
    for (Race race : races) {
      String title = race.title();
      for (Map.Entry<String, Race.Score> entry : race.scores().entrySet()) {
        Race.Score score = entry.getValue();
        out.printf(
            Locale.ROOT,
            "| %s | %s | %.2f | %,d MiB | %d |%n",
            title,
            entry.getKey(),
            score.seconds(),
            score.peakBytes() >> 20,
            score.runs());
        title = "";
      }
    }
    out.println("\n| race | times compared | ratio | target | verdict |\n|---|---|--:|---|---|");
    verdicts.forEach(out::println);
  }

  private void judge(
      Race race, String slower, String faster, String target, boolean met, String ifMet) {
    allMet &= met;
    verdicts.add(
        String.format(
            Locale.ROOT,
            "| %s | %s / %s | %.2fx | %s | %s |",
            race.title(),
            slower,
            faster,
            race.ratio(slower, faster),
            target,
            met ? ifMet : "MISSED"));
  }

  private static String times(double ratio) {
    return BigDecimal.valueOf(ratio).stripTrailingZeros().toPlainString() + "x";
  }
}
