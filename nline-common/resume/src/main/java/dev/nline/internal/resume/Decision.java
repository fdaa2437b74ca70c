package dev.nline.internal.resume;

import static java.util.Objects.requireNonNull;

import dev.nline.internal.commit.Manifest;
import dev.nline.internal.output.Refusal;
import dev.nline.internal.output.UsersFile;
import dev.nline.internal.resume.ResumeOptions.Start;
import dev.nline.text.Printable;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What a run reuses, drops or refuses. {@link #of} is a pure function, and nothing is deleted
 * before it has answered.
 */
sealed interface Decision {
  /** A finished split of some earlier work, under the number that it has there. */
  record Reused(KeptWork work, int split) {
    Manifest manifest() {
      return requireNonNull(work.finished().get(split));
    }
  }

  /**
   * The run may start.
   *
   * @param sources the work that it goes on from, the newest first
   * @param reused the splits that need not run, by their numbers in this run
   * @param dropped how many finished splits are not used, in each place that has some
   */
  record Go(
      List<KeptWork> sources,
      SortedMap<Integer, Reused> reused,
      Map<KeptWork.Place, Integer> dropped)
      implements Decision {
    boolean continuesOutput() {
      return sources.stream().anyMatch(work -> work.place() == KeptWork.Place.OUTPUT);
    }

    /** The staging folder often has copies of OUTPUT's splits, so the two numbers are not added. */
    int countDropped() {
      return dropped.values().stream().max(Comparator.naturalOrder()).orElse(0);
    }
  }

  /** The run must not start. {@link Advice} adds the ways out that need other options. */
  record Stop(Refusal refusal) implements Decision {}

  static Decision of(EarlierRuns earlier, NextRun run, ResumeOptions options) {
    List<KeptWork> sources =
        options.start() == Start.RESUME ? workToResume(earlier, run) : List.of();
    Optional<KeptWork> newest = sources.stream().findFirst();
    Optional<Refusal> refusal =
        guardKeptWork(earlier, options)
            .or(() -> newest.flatMap(work -> Reuse.guardSettings(work, run)))
            .or(() -> guardResult(earlier, newest, options))
            .or(() -> guardUsersFile(earlier, options));
    if (refusal.isPresent()) {
      return new Stop(refusal.get());
    }
    return newest.isPresent() && run.isPlanned()
        ? Reuse.decide(sources, earlier, run, options)
        : new Go(sources, new TreeMap<>(), Map.of());
  }

  /**
   * Staged work is newer than a published result, and a split may come from either. But a restart
   * must not be mixed with the result that it was to replace, even if it has no finished split: the
   * job's code may have changed.
   */
  private static List<KeptWork> workToResume(EarlierRuns earlier, NextRun run) {
    Predicate<KeptWork> fits = work -> Reuse.guardSettings(work, run).isEmpty();
    KeptWork staged =
        earlier
            .staged()
            .filter(work -> work.isOfValue() || (work.replacesOutput() && fits.test(work)))
            .orElse(null);
    if (staged == null) {
      return earlier.published().stream().toList();
    }
    return staged.replacesOutput()
        ? List.of(staged)
        : Stream.concat(Stream.of(staged), earlier.published().filter(fits).stream()).toList();
  }

  private static Optional<Refusal> guardKeptWork(EarlierRuns earlier, ResumeOptions options) {
    return earlier
        .staged()
        .filter(work -> work.isOfValue() && options.start() == Start.PLAIN)
        .map(
            work ->
                work.defect()
                    .map(Reuse::unusable)
                    .orElse(
                        Refusal.of(
                            "an earlier run has left "
                                + Printable.count(work.finished().size(), "finished split"))));
  }

  private static Optional<Refusal> guardResult(
      EarlierRuns earlier, Optional<KeptWork> resumed, ResumeOptions options) {
    boolean mayWrite =
        switch (options.start()) {
          case PLAIN -> earlier.output().isEmpty();
          case RESTART -> !earlier.hasResult() || earlier.hasPartialResult();
          case RESUME ->
              !earlier.hasResult()
                  || resumed.filter(work -> mayReplaceResult(work, earlier)).isPresent();
        };
    return mayWrite || options.overwrite() ? Optional.empty() : Optional.of(Refusal.ALREADY_EXISTS);
  }

  private static boolean mayReplaceResult(KeptWork work, EarlierRuns earlier) {
    return work.replacesOutput()
        || earlier
            .published()
            .filter(result -> Reuse.isOfSameJob(work.fingerprint(), result.fingerprint()))
            .isPresent();
  }

  /** Where a result has a record, only a run that overwrites it afresh goes by names alone. */
  private static Optional<Refusal> guardUsersFile(EarlierRuns earlier, ResumeOptions options) {
    boolean goesByNames = options.overwrite() && options.start() != Start.RESUME;
    return earlier
        .usersFile()
        .filter(file -> !goesByNames || file.reason() == UsersFile.Reason.UNUSUAL_NAME)
        .map(UsersFile::refusal);
  }
}
