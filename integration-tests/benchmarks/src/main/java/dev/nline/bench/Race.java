package dev.nline.bench;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.FileUtils;

/**
 * Contenders that were run in turn, round after round, so that a slow spell of the machine falls on
 * all of them.
 *
 * @param scores each contender's medians, by name
 */
record Race(String title, Map<String, Score> scores) {
  private static final Path LOG = Contender.OUTPUT.resolveSibling("last-run.log");

  /** Wall time, peak resident memory, and the rows written. */
  record Score(double seconds, long peakBytes, int runs, Rows rows) {}

  static Race run(String title, int rounds, Contender... contenders)
      throws IOException, InterruptedException {
    Map<String, List<Score>> runs = new LinkedHashMap<>();
    for (int round = 0; round < rounds; round++) {
      for (Contender contender : contenders) {
        if (round == 0 || !contender.isSlow()) {
          Score score = time(contender);
          System.err.printf("%s, %s: %.2f s%n", title, contender.name(), score.seconds);
          runs.computeIfAbsent(contender.name(), name -> new ArrayList<>()).add(score);
        }
      }
    }
    Map<String, Score> scores = new LinkedHashMap<>();
    runs.forEach((name, all) -> scores.put(name, median(name, all)));
    return new Race(title, scores);
  }

  Score score(String name) {
    return requireNonNull(scores.get(name), name);
  }

  /** Returns how many times as long the first took as the second. */
  double ratio(String slower, String faster) {
    return score(slower).seconds / score(faster).seconds;
  }

  /** Fails unless all but the plain read wrote a result, and the same one. */
  Race agreeing() {
    requireSame(scores.keySet().stream().filter(name -> !name.equals("plain read")).toList());
    return this;
  }

  void requireSame(List<String> names) {
    List<Rows> results = names.stream().map(name -> score(name).rows).distinct().toList();
    if (results.size() != 1 || results.get(0).count() == 0) {
      throw new IllegalStateException(title + ": the results differ: " + results);
    }
  }

  private static Score median(String name, List<Score> runs) {
    if (runs.stream().map(Score::rows).distinct().count() != 1) {
      throw new IllegalStateException(name + ": the result changed between runs");
    }
    int middle = runs.size() / 2;
    return new Score(
        runs.stream().mapToDouble(Score::seconds).sorted().toArray()[middle],
        runs.stream().mapToLong(Score::peakBytes).sorted().toArray()[middle],
        runs.size(),
        runs.get(0).rows);
  }

  private static Score time(Contender contender) throws IOException, InterruptedException {
    FileUtils.deleteDirectory(Contender.OUTPUT.toFile());
    ProcessBuilder builder =
        new ProcessBuilder(contender.command())
            .redirectErrorStream(true)
            .redirectOutput(LOG.toFile());
    builder.environment().put("JAVA_OPTS", contender.javaOptions());
    builder
        .environment()
        .put("JAVA_HOME", System.getProperty("java.home")); // the kit and its peers get one JDK
    builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    long start = System.nanoTime();
    Process process = builder.start();
    CompletableFuture<Long> end = process.onExit().thenApply(ended -> System.nanoTime());
    long peak = 0;
    while (!process.waitFor(25, TimeUnit.MILLISECONDS)) {
      peak = Math.max(peak, peakResidentBytes(process));
    }
    if (process.exitValue() != 0) {
      throw new IllegalStateException(contender.name() + " failed; see " + LOG);
    }
    return new Score((end.join() - start) / 1e9, peak, 1, Rows.in(Contender.OUTPUT));
  }

  /** Returns 0 where there is no /proc, or once the process has ended. */
  private static long peakResidentBytes(Process process) {
    try {
      String status = Files.readString(Path.of("/proc/" + process.pid() + "/status"));
      int at = status.indexOf("VmHWM:");
      return at < 0
          ? 0
          : 1024 * Long.parseLong(status.substring(at + 6, status.indexOf("kB", at)).strip());
    } catch (IOException e) {
      return 0;
    }
  }
}
