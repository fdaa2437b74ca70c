package dev.nline.internal.output;

import static java.util.Objects.requireNonNull;

import dev.nline.input.InputSettings;
import dev.nline.internal.commit.Manifest;
import dev.nline.internal.output.Decision.Go;
import dev.nline.internal.output.Decision.Refusal;
import dev.nline.text.Printable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The part of a {@link Decision} that compares earlier work with the run that is to resume it. */
final class Reuse {
  /** These only say how to read the input, and a split's key shows whether that mattered. */
  private static final List<String> READING =
      List.of(InputSettings.ENCODING, InputSettings.CSV_QUOTES, InputSettings.CSV_TOTAL_IS_DATA);

  private static final String AS_BEFORE = "run as before";

  private Reuse() {}

  /** Refuses work that was done in another way, whatever is left of its files. */
  static Optional<Refusal> guardSettings(Work work, Wanted wanted) {
    Fingerprint earlier = work.fingerprint();
    Fingerprint now = wanted.fingerprint();
    if (work.defect().isPresent()) {
      return Optional.of(Refusal.ofWork(work.defect().get(), ""));
    }
    Optional<String> setting = changedSetting(now, earlier);
    if (setting.isPresent()) {
      return Optional.of(
          Refusal.ofWork(Printable.escape(setting.get()) + " has changed", AS_BEFORE));
    }
    if (now.sendsOtherFiles(earlier)) {
      return Optional.of(
          Refusal.ofWork("a file that is sent to the tasks has changed its folder", AS_BEFORE));
    }
    if (now.linesPerSplit().isPresent() && !now.linesPerSplit().equals(earlier.linesPerSplit())) {
      return Optional.of(
          Refusal.ofWork("N has changed from " + earlier.linesPerSplit().orElseThrow(), AS_BEFORE));
    }
    return work.unclaimed().stream()
        .findFirst()
        .map(
            file ->
                Refusal.ofWork(
                    "its job wrote "
                        + Printable.escape(file)
                        + ", and the name does not say for which split",
                    ""));
  }

  static boolean isOfSameJob(Fingerprint one, Fingerprint other) {
    return changedSetting(one, other).isEmpty();
  }

  /**
   * Takes a run that is planned. Finished splits are dropped unasked only for an edit of their
   * lines.
   */
  static Decision decide(Work work, Stored stored, Wanted wanted, Request request) {
    Fingerprint now = wanted.fingerprint();
    SortedMap<Integer, Integer> same =
        keysShowReading(work, wanted) ? sameSplits(work, now) : new TreeMap<>();
    // The published result is replaced too, also if the staged work has nothing of its files.
    NavigableMap<String, Integer> forgotten = forgottenInputs(work, now);
    stored
        .published()
        .map(result -> forgottenInputs(result, now))
        .ifPresent(more -> more.forEach(forgotten::putIfAbsent));
    Optional<Refusal> refusal =
        request.overwrite() ? Optional.empty() : guardDrops(work, now, same.size(), forgotten);
    if (refusal.isPresent()) {
      return refusal.get();
    }
    same.entrySet().removeIf(split -> !isUsable(work, split.getValue(), wanted, split.getKey()));
    int ofForgotten = forgotten.values().stream().mapToInt(count -> count).sum();
    return new Go(
        Optional.of(work), same, Math.max(work.manifests().size() - same.size(), ofForgotten));
  }

  private static Optional<String> changedSetting(Fingerprint now, Fingerprint earlier) {
    return now.changedSettings(earlier).stream().filter(key -> !READING.contains(key)).findFirst();
  }

  /** The keys of nline 0.3 know no quotes, and an encoding only through the text that they hash. */
  private static boolean keysShowReading(Work work, Wanted wanted) {
    List<String> changed = wanted.fingerprint().changedSettings(work.fingerprint());
    return work.fingerprint().splits().stream().anyMatch(key -> key.exact() != null)
        || !(changed.contains(InputSettings.CSV_QUOTES)
            || (changed.contains(InputSettings.ENCODING) && !wanted.hashesText()));
  }

  /** Returns, for each split, the finished one that had the same lines in the same place. */
  private static SortedMap<Integer, Integer> sameSplits(Work work, Fingerprint now) {
    List<SplitKey> earlier = work.fingerprint().splits();
    Map<String, List<Integer>> byHash = new HashMap<>();
    for (int split : work.finished().headMap(earlier.size()).keySet()) {
      earlier
          .get(split)
          .loose()
          .hashes()
          .forEach(hash -> byHash.computeIfAbsent(hash, key -> new ArrayList<>()).add(split));
    }
    SortedMap<Integer, Integer> same = new TreeMap<>();
    Set<Integer> taken = new HashSet<>();
    for (int split = 0; split < now.splits().size(); split++) {
      SplitKey key = now.splits().get(split);
      Optional<Integer> found =
          key.loose()
              .hashes()
              .flatMap(hash -> byHash.getOrDefault(hash, List.of()).stream())
              .filter(old -> !taken.contains(old) && key.matches(earlier.get(old)))
              .findFirst();
      if (found.isPresent()) {
        taken.add(found.get());
        same.put(split, found.get());
      }
    }
    return same;
  }

  private static Optional<Refusal> guardDrops(
      Work work, Fingerprint now, int sameSplits, NavigableMap<String, Integer> forgotten) {
    Optional<String> reading =
        now.changedSettings(work.fingerprint()).stream()
            .filter(key -> !key.equals(InputSettings.CSV_TOTAL_IS_DATA))
            .findFirst();
    if (reading.isPresent() && sameSplits < work.finished().size()) {
      return Optional.of(
          Refusal.ofWork(reading.get() + " has changed, and so have finished splits", AS_BEFORE));
    }
    if (!forgotten.isEmpty()) {
      String splits = Printable.count(forgotten.firstEntry().getValue(), "finished split");
      return Optional.of(
          Refusal.of(
              Printable.escape(forgotten.firstKey())
                  + " has "
                  + splits
                  + ", and is no longer an input",
              "name it again"));
    }
    return sameSplits == 0 && !work.finished().isEmpty()
        ? Optional.of(
            Refusal.ofWork(
                "the input has changed, and none of its splits is among the finished ones",
                AS_BEFORE))
        : Optional.empty();
  }

  /** Returns the files that are no longer inputs, each with its number of finished splits. */
  private static NavigableMap<String, Integer> forgottenInputs(Work work, Fingerprint now) {
    Set<String> inputs =
        now.inputs().stream()
            .flatMap(input -> requireNonNull(input.identity()).hashes())
            .collect(Collectors.toSet());
    Set<String> keys =
        now.splits().stream().flatMap(key -> key.loose().hashes()).collect(Collectors.toSet());
    NavigableMap<String, Integer> forgotten = new TreeMap<>();
    for (Fingerprint.Input input : work.fingerprint().inputs()) {
      Identity file = input.identity();
      int finished = work.finished().subMap(input.firstSplit(), input.lastSplit() + 1).size();
      boolean isStillInput =
          file == null
              ? work
                  .fingerprint()
                  .splits()
                  .subList(input.firstSplit(), input.lastSplit() + 1)
                  .stream()
                  .flatMap(key -> key.loose().hashes())
                  .anyMatch(keys::contains)
              : file.hashes().anyMatch(inputs::contains);
      if (finished > 0 && !isStillInput) {
        forgotten.put(input.name(), finished);
      }
    }
    return forgotten;
  }

  /** Says whether all else that a finished split was given is the same, beside its lines. */
  private static boolean isUsable(Work work, int old, Wanted wanted, int split) {
    Manifest manifest = requireNonNull(work.finished().get(old));
    Fingerprint earlier = work.fingerprint();
    Fingerprint now = wanted.fingerprint();
    boolean numberMatters =
        wanted.seesSplitNumber() || (wanted.cutsHeaders() && (old == 0 || split == 0));
    boolean offsetMatters = wanted.seesOffsets() && manifest.readOffsets();
    boolean wouldRejectTheSame = wanted.skipsBadLines() && now.changedSettings(earlier).isEmpty();
    return (!numberMatters || old == split)
        && (!offsetMatters
            || earlier.splits().get(old).offset() == now.splits().get(split).offset())
        && (manifest.rejectedLines() == 0 || wouldRejectTheSame);
  }
}
