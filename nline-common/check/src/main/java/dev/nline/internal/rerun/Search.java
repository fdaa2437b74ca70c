package dev.nline.internal.rerun;

import dev.nline.internal.local.LocalSettings;
import dev.nline.internal.way.Change;
import dev.nline.internal.way.CheckedJob;
import dev.nline.internal.way.Way;
import dev.nline.internal.way.Ways;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.hadoop.mapreduce.TaskCounter;

/**
 * Looks for changes with which a job gives another result.
 *
 * <p>Most jobs are right. So the changes are made all together, in two runs, since a way has up to
 * two. After a difference, it takes changes away one at a time, and reports the smallest set that
 * still differs.
 */
final class Search {
  interface Runner {
    Rerun.Result run(List<Change> changes) throws IOException, InterruptedException;
  }

  private static final int TURNS = 2;

  private final CheckedJob job;
  private final Set<Way> allowed;
  private final Runner runner;
  private final Comparison comparison;
  private final Rerun.Result first;

  private final Map<Way, List<Change>> changesByWay = new LinkedHashMap<>();
  private final Map<Set<Change>, Rerun.Result> results = new HashMap<>();
  private final Set<Way> tried = new HashSet<>(Set.of(Ways.STATICS));
  private final List<Finding> findings = new ArrayList<>();
  private final List<String> remarks = new ArrayList<>();

  /**
   * The changes that matter to this job, and in which the first run's runner may differ from the
   * engine.
   */
  private final List<Change> ofRunners = new ArrayList<>();

  private boolean hasMentionedOrder;

  Search(CheckedJob job, Set<Way> allowed, Runner runner, Comparison comparison) {
    this.job = job;
    this.allowed = allowed;
    this.runner = runner;
    this.comparison = comparison;
    first = new Rerun.Result(job.record(), job.output());
    Ways.ALL.forEach(way -> changesByWay.put(way, way.changes(job)));
  }

  Verdict verdict() throws IOException, InterruptedException {
    try {
      if (turnThatDiffers(first, List.of(), allowed).isPresent() || differsAsWritten()) {
        findCauses();
      }
    } catch (NotCheckedException stopped) {
      if (findings.isEmpty()) {
        throw stopped;
      }
    }
    if (!findings.isEmpty()) {
      return new Verdict.Differs(List.copyOf(findings));
    }
    // A job with no rows may still differ, as when a second loop over the values would write them.
    long rows =
        Math.min(
            comparison.rowsIn(first.output()),
            comparison.rowsIn(results.getOrDefault(Set.<Change>of(), first).output()));
    if (rows == 0) {
      throw new NotCheckedException("it has no rows to compare");
    }
    List<Way> wanted = Ways.ALL.stream().filter(way -> !allowed.contains(way)).toList();
    for (Way way : wanted) {
      if (!tried.contains(way)) {
        way.whyNotTried(job)
            .ifPresent(why -> remarks.add(way.name + " was not tried, since " + why));
      }
    }
    return new Verdict.Same(
        rows, wanted.stream().filter(tried::contains).toList(), List.copyOf(remarks));
  }

  /**
   * Hadoop's own order of the values may happen to be the reversed one, and the mixed one too. So
   * the order in which they were written is a third that must be tried. On the engine, the first
   * run had it.
   */
  private boolean differsAsWritten() throws IOException, InterruptedException {
    return job.record().hasReducers()
        && !LocalSettings.usesEngine(job.record().conf())
        && differs(first, run(List.of()));
  }

  /**
   * Some run has differed from the first. That ends in a finding, in an allowed cause, or in an
   * exception.
   */
  private void findCauses() throws IOException, InterruptedException {
    Rerun.Result plain = run(List.of());
    if (plain.failure().isPresent()) {
      if (!Ways.STATICS.mayMatter(job) || allowed.contains(Ways.STATICS)) {
        throw new NotCheckedException("it fails when it is run again: " + plain.failure().get());
      }
      addFinding(List.of(Ways.STATICS.asChange()), first, plain);
      return;
    }
    requireRepeatable(plain);
    if (differs(first, plain)) {
      explainFirstResult(plain);
    }
    Set<Way> settled = new HashSet<>(allowed);
    for (boolean hasFound = true; hasFound; ) {
      hasFound = findOneMore(settled);
    }
    // All changes together may hide what one alone has shown.
    if (findings.isEmpty()
        && ofRunners.stream().noneMatch(change -> allowed.contains(change.way()))) {
      for (Change change : ofRunners) {
        addFinding(List.of(change), plain, run(List.of(change)));
      }
    }
  }

  /**
   * Looks for a cause among the ways that are not settled yet, and adds those of the cause to them.
   */
  private boolean findOneMore(Set<Way> settled) throws IOException, InterruptedException {
    List<Change> cures = changes(0, way -> settled.contains(way) && way.hasCure());
    List<Change> base = run(cures).failure().isEmpty() ? cures : List.of();
    // Numbers that nearly agree with the first result need not agree with each other.
    Rerun.Result reference = differs(first, run(base)) ? run(base) : first;
    List<Change> smallest = turnThatDiffers(reference, base, settled).orElse(List.of());
    // A way with a cure is taken away last, since it makes a job depend on other ways too.
    for (Change change :
        smallest.stream().sorted(Comparator.comparing(one -> one.way().hasCure())).toList()) {
      List<Change> fewer = smallest.stream().filter(other -> !other.equals(change)).toList();
      if (differs(reference, run(joined(base, fewer)))) {
        smallest = fewer;
      }
    }
    if (!smallest.isEmpty()) {
      addFinding(smallest, reference, run(joined(base, smallest)));
      smallest.forEach(change -> settled.add(change.way()));
    }
    return !smallest.isEmpty();
  }

  /**
   * The first turn has the first change of each way that is not left out, and the second has the
   * rest.
   */
  private Optional<List<Change>> turnThatDiffers(
      Rerun.Result reference, List<Change> base, Set<Way> leftOut)
      throws IOException, InterruptedException {
    for (int turn = 0; turn < TURNS; turn++) {
      List<Change> changes = changes(turn, way -> !leftOut.contains(way));
      if (differs(reference, run(joined(base, changes)))) {
        return Optional.of(changes);
      }
    }
    return Optional.empty();
  }

  /**
   * A run with no change differs from the first. Only their static fields and their runners can
   * have done that.
   */
  private void explainFirstResult(Rerun.Result plain) throws IOException, InterruptedException {
    if (job.record().hasAllCounters()
        && job.records() != plain.job().count(TaskCounter.MAP_INPUT_RECORDS)) {
      throw new NotCheckedException("its input has other records when it is read again");
    }
    for (Change change :
        joined(changes(0, Way::differsBetweenRunners), changes(1, Way::differsBetweenRunners))) {
      if (differs(plain, run(List.of(change)))) {
        ofRunners.add(change);
      }
    }
    if (!ofRunners.isEmpty()) {
      if (Ways.STATICS.mayMatter(job) && !isMetByOneOf(ofRunners)) {
        tried.remove(Ways.STATICS); // that difference may hide another, of the static fields
      }
    } else if (Ways.STATICS.mayMatter(job)) {
      addFinding(List.of(Ways.STATICS.asChange()), first, plain);
    } else {
      throw new NotCheckedException(
          "it gives a different result on the kit's engine, for no cause that the kit knows");
    }
  }

  private boolean isMetByOneOf(List<Change> changes) throws IOException, InterruptedException {
    for (Change change : changes) {
      if (!differs(first, run(List.of(change)))) {
        return true;
      }
    }
    return false;
  }

  private void requireRepeatable(Rerun.Result plain) throws IOException, InterruptedException {
    if (job.code().readsClock()) {
      Thread.sleep(1000); // so that a time in the result changes too
    }
    if (differs(plain, runner.run(List.of()))) {
      throw new NotCheckedException(
          "two equal runs give different results. A task may use a random number, the time, or its job's id");
    }
  }

  /** Each way is blamed once, and one that is allowed is not blamed at all. */
  private void addFinding(List<Change> changes, Rerun.Result without, Rerun.Result with)
      throws IOException {
    List<Way> ways = changes.stream().map(Change::way).toList();
    if (allowed.containsAll(ways)
        || findings.stream().anyMatch(known -> known.ways().equals(ways))) {
      return;
    }
    if (with.failure().isPresent()) {
      List<String> lines = with.failure().get().lines().toList();
      String cause =
          String.join(
              ", ", lines.subList(Math.min(1, lines.size() - 1), Math.min(3, lines.size())));
      findings.add(Finding.of(job, changes, "the job succeeds", "it fails: " + cause));
    } else {
      Comparison.Difference rows = comparison.of(without.output(), with.output()).orElseThrow();
      findings.add(Finding.of(job, changes, rows.one(), rows.other()));
    }
  }

  /** Takes a run that has succeeded, and any other. */
  private boolean differs(Rerun.Result reference, Rerun.Result other) throws IOException {
    if (other.failure().isPresent()) {
      return true;
    }
    Comparison.Difference rows = comparison.of(reference.output(), other.output()).orElse(null);
    if (rows != null && rows.isOnlyInOrder() && !hasMentionedOrder) {
      hasMentionedOrder = true;
      remarks.add(
          "the items within a row may come in another order, which is no fault unless that order has a meaning\n"
              + Finding.shown(rows.one(), 0)
              + "\n"
              + Finding.shown(rows.other(), 0));
    }
    return rows != null && !rows.isOnlyInOrder();
  }

  private Rerun.Result run(List<Change> changes) throws IOException, InterruptedException {
    Rerun.Result result = results.get(Set.copyOf(changes));
    if (result == null) {
      result = runner.run(changes);
      results.put(Set.copyOf(changes), result);
      for (Change change : changes) {
        if (change.way().tookEffect(job.record(), result.job())) {
          tried.add(change.way());
        }
      }
    }
    return result;
  }

  /** Returns the first change of each of these ways, or the second. */
  private List<Change> changes(int turn, Predicate<Way> isWanted) {
    return changesByWay.entrySet().stream()
        .filter(way -> isWanted.test(way.getKey()))
        .flatMap(way -> way.getValue().stream().skip(turn).limit(1))
        .toList();
  }

  private static List<Change> joined(List<Change> some, List<Change> more) {
    return Stream.concat(some.stream(), more.stream()).toList();
  }
}
