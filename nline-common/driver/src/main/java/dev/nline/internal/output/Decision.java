package dev.nline.internal.output;

import dev.nline.internal.commit.Manifest;
import dev.nline.internal.output.Request.Start;
import dev.nline.text.Printable;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * What a run reuses, drops or refuses. {@link #of} is a pure function, and nothing is deleted
 * before it has answered.
 */
sealed interface Decision {
  /**
   * The run may start.
   *
   * @param from the work that it goes on from
   * @param reused for each split that need not run, its number in that work
   * @param dropped how many finished splits are not used
   */
  record Go(Optional<Work> from, SortedMap<Integer, Integer> reused, int dropped)
      implements Decision {
    /** Returns the manifests of the splits that are reused, by their new numbers. */
    SortedMap<Integer, Manifest> manifests() {
      SortedMap<Integer, Manifest> manifests = new TreeMap<>();
      reused.forEach((split, old) -> manifests.put(split, from.orElseThrow().finished().get(old)));
      return manifests;
    }

    boolean renumbers() {
      return reused.entrySet().stream().anyMatch(split -> !split.getKey().equals(split.getValue()));
    }
  }

  /**
   * The run must not start.
   *
   * @param otherWay a way out that needs no option; {@link Advice} finds those that do
   */
  record Refusal(String why, Optional<String> otherWay) implements Decision {
    static Refusal of(String why, String otherWay) {
      return new Refusal(why, Optional.of(otherWay));
    }

    static Refusal ofWork(String why, String otherWay) {
      return new Refusal(
          "the kept work cannot be used: " + why,
          Optional.of(otherWay).filter(way -> !way.isEmpty()));
    }
  }

  static Decision of(Stored stored, Wanted wanted, Request request) {
    Optional<Work> from =
        request.start() == Start.RESUME ? workToResume(stored, wanted) : Optional.empty();
    return guardKeptWork(stored, request)
        .or(() -> from.flatMap(work -> Reuse.guardSettings(work, wanted)))
        .or(() -> guardResult(stored, from, request))
        .or(() -> guardOtherFiles(stored, request))
        .<Decision>map(refusal -> refusal)
        .or(
            () ->
                from.filter(work -> wanted.isPlanned())
                    .map(work -> Reuse.decide(work, stored, wanted, request)))
        .orElse(new Go(from, new TreeMap<>(), 0));
  }

  /**
   * Staged work is newer than a published result. Even with no finished split, a restart must not
   * be mixed with the result that it was to replace: the job's code may have changed.
   */
  private static Optional<Work> workToResume(Stored stored, Wanted wanted) {
    return stored
        .staged()
        .filter(
            work ->
                work.isOfValue()
                    || (work.replacesOutput() && Reuse.guardSettings(work, wanted).isEmpty()))
        .or(stored::published);
  }

  private static Optional<Refusal> guardKeptWork(Stored stored, Request request) {
    return stored
        .staged()
        .filter(work -> work.isOfValue() && request.start() == Start.PLAIN)
        .map(
            work ->
                work.defect()
                    .map(why -> Refusal.ofWork(why, ""))
                    .orElse(
                        new Refusal(
                            "an earlier run has left "
                                + Printable.count(work.finished().size(), "finished split"),
                            Optional.empty())));
  }

  private static Optional<Refusal> guardResult(
      Stored stored, Optional<Work> from, Request request) {
    boolean mayWrite =
        switch (request.start()) {
          case PLAIN -> stored.output().isEmpty();
          case RESTART -> !stored.hasResult() || stored.hasPartialResult();
          case RESUME ->
              !stored.hasResult()
                  || from.filter(work -> mayReplaceResult(work, stored)).isPresent();
        };
    return mayWrite || request.overwrite()
        ? Optional.empty()
        : Optional.of(Refusal.of("already exists", "name another folder"));
  }

  private static boolean mayReplaceResult(Work work, Stored stored) {
    return work.replacesOutput()
        || stored
            .published()
            .filter(result -> Reuse.isOfSameJob(work.fingerprint(), result.fingerprint()))
            .isPresent();
  }

  /** Where a result has a record, only a run that overwrites it afresh goes by names alone. */
  private static Optional<Refusal> guardOtherFiles(Stored stored, Request request) {
    boolean byName = request.overwrite() && request.start() != Start.RESUME;
    return stored
        .output()
        .flatMap(files -> byName ? files.foreign() : files.foreign().or(files::unlisted))
        .map(
            file ->
                Refusal.of(
                    "holds " + Printable.escape(file) + ", which no job wrote",
                    "move it elsewhere, or name another folder"));
  }
}
