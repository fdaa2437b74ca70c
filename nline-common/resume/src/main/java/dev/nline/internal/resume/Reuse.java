package dev.nline.internal.resume;

import dev.nline.input.InputSettings;
import dev.nline.internal.commit.Manifest;
import dev.nline.internal.output.Refusal;
import dev.nline.internal.resume.NextRun.Trait;
import dev.nline.text.Printable;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * The part of a {@link Decision} that compares earlier work with the run that is to resume it.
 *
 * <p>For example, OUTPUT has the result of the lines a, b and c, with N = 1. The user changes b to
 * x and adds d. Then a and c are reused, the old b is dropped, and x and d run. Suppose that x
 * fails, and the user writes b again. Now a, c and perhaps d come from the staging folder, and b
 * from OUTPUT.
 */
final class Reuse {
  /** These only say how to read the input, and a split's key shows whether that mattered. */
  private static final List<String> READING =
      List.of(InputSettings.ENCODING, InputSettings.CSV_QUOTES, InputSettings.CSV_TOTAL_IS_DATA);

  private Reuse() {}

  /** Refuses work that was done in another way, whatever is left of its files. */
  static Optional<Refusal> guardSettings(KeptWork work, NextRun run) {
    Fingerprint earlier = work.fingerprint();
    Fingerprint now = run.fingerprint();
    if (work.defect().isPresent()) {
      return work.defect().map(Reuse::unusable);
    }
    Optional<String> setting = changedSetting(now, earlier);
    if (setting.isPresent()) {
      return changed(Printable.escape(setting.get()) + " has changed");
    }
    if (now.sendsOtherFiles(earlier)) {
      return changed("a file that is sent to the tasks has changed its folder");
    }
    if (now.linesPerSplit().isPresent() && !now.linesPerSplit().equals(earlier.linesPerSplit())) {
      return changed("N has changed from " + earlier.linesPerSplit().orElseThrow());
    }
    return work.unclaimed().stream()
        .findFirst()
        .map(
            file ->
                unusable(
                    "its job wrote "
                        + Printable.escape(file)
                        + ", and the name does not say for which split"));
  }

  static boolean isOfSameJob(Fingerprint one, Fingerprint other) {
    return changedSetting(one, other).isEmpty();
  }

  static Refusal unusable(String why) {
    return Refusal.of("the kept work cannot be used: " + why);
  }

  /**
   * Takes a run that is planned, and its sources, the newest first. Finished splits are dropped
   * unasked only for an edit of their lines.
   */
  static Decision decide(
      List<KeptWork> sources, EarlierRuns earlier, NextRun run, ResumeOptions options) {
    List<Map<Integer, Integer>> same = sources.stream().map(work -> sameSplits(work, run)).toList();
    // The published result is replaced too, also if it is no source.
    NavigableMap<String, Integer> forgotten = forgottenInputs(sources.get(0), run.fingerprint());
    Map<String, Integer> forgottenInOutput =
        earlier
            .published()
            .<Map<String, Integer>>map(result -> forgottenInputs(result, run.fingerprint()))
            .orElse(Map.of());
    forgottenInOutput.forEach(forgotten::putIfAbsent);
    Optional<Refusal> refusal =
        options.overwrite()
            ? Optional.empty()
            : guardDrops(sources.get(0), run.fingerprint(), same, forgotten);
    if (refusal.isPresent()) {
      return new Decision.Stop(refusal.get());
    }

    NavigableMap<Integer, Decision.Reused> reused = new TreeMap<>();
    for (int i = 0; i < sources.size(); i++) {
      KeptWork work = sources.get(i);
      same.get(i)
          .forEach(
              (split, old) -> {
                if (isUsable(work, old, run, split)) {
                  reused.putIfAbsent(split, new Decision.Reused(work, old));
                }
              });
    }
    Map<KeptWork.Place, Integer> dropped = new EnumMap<>(KeptWork.Place.class);
    dropped.put(
        KeptWork.Place.OUTPUT, forgottenInOutput.values().stream().mapToInt(count -> count).sum());
    for (int i = 0; i < sources.size(); i++) {
      int used = (int) same.get(i).keySet().stream().filter(reused::containsKey).count();
      dropped.put(sources.get(i).place(), sources.get(i).manifests().size() - used);
    }
    return new Decision.Go(sources, reused, dropped);
  }

  private static Optional<Refusal> changed(String what) {
    return Optional.of(unusable(what).or("run as before"));
  }

  private static Optional<String> changedSetting(Fingerprint now, Fingerprint earlier) {
    return now.changedSettings(earlier).stream().filter(key -> !READING.contains(key)).findFirst();
  }

  /**
   * Returns, for each split of the run, the earlier one that had the same lines in the same place.
   */
  private static Map<Integer, Integer> sameSplits(KeptWork work, NextRun run) {
    Map<String, List<Integer>> byHash = new HashMap<>();
    work.finishedKeys()
        .forEach(
            (old, key) ->
                key.hashes()
                    .forEach(
                        hash ->
                            byHash.computeIfAbsent(hash, unused -> new ArrayList<>()).add(old)));
    boolean hasSameSettings = run.fingerprint().changedSettings(work.fingerprint()).isEmpty();
    Map<Integer, Integer> same = new TreeMap<>();
    Set<Integer> taken = new HashSet<>();
    for (int split = 0; split < run.fingerprint().splits().size(); split++) {
      Optional<Integer> found =
          run.hashesOf(split, hasSameSettings)
              .flatMap(hash -> byHash.getOrDefault(hash, List.of()).stream())
              .filter(old -> !taken.contains(old))
              .findFirst();
      if (found.isPresent()) {
        taken.add(found.get());
        same.put(split, found.get());
      }
    }
    return same;
  }

  private static Optional<Refusal> guardDrops(
      KeptWork newest,
      Fingerprint now,
      List<Map<Integer, Integer>> same,
      NavigableMap<String, Integer> forgotten) {
    Optional<String> reading =
        now.changedSettings(newest.fingerprint()).stream()
            .filter(key -> !key.equals(InputSettings.CSV_TOTAL_IS_DATA))
            .findFirst();
    if (reading.isPresent()
        && !Set.copyOf(same.get(0).values()).containsAll(newest.finished().keySet())) {
      return changed(reading.get() + " has changed, and so have finished splits");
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
    return same.stream().allMatch(Map::isEmpty) && !newest.finished().isEmpty()
        ? changed("the input has changed, and none of its splits is among the finished ones")
        : Optional.empty();
  }

  /** Returns the files that are no longer inputs, each with its number of finished splits. */
  private static NavigableMap<String, Integer> forgottenInputs(KeptWork work, Fingerprint now) {
    Set<String> inputs =
        now.inputs().stream()
            .flatMap(input -> input.identity().hashes())
            .collect(Collectors.toSet());
    NavigableMap<String, Integer> forgotten = new TreeMap<>();
    for (Fingerprint.Input input : work.fingerprint().inputs()) {
      int finished = work.finished().subMap(input.firstSplit(), input.lastSplit() + 1).size();
      if (finished > 0 && input.identity().hashes().noneMatch(inputs::contains)) {
        forgotten.put(input.name(), finished);
      }
    }
    return forgotten;
  }

  /**
   * Says whether a split's files are there, and all that it was given beside its lines is the same.
   */
  private static boolean isUsable(KeptWork work, int old, NextRun run, int split) {
    Manifest manifest = work.finished().get(old);
    if (manifest == null) {
      return false;
    }
    Fingerprint earlier = work.fingerprint();
    Fingerprint now = run.fingerprint();
    boolean numberMatters =
        run.has(Trait.SEES_SPLIT_NUMBER)
            || (run.has(Trait.CUTS_HEADERS) && (old == 0 || split == 0));
    boolean offsetMatters = run.has(Trait.SEES_OFFSETS) && manifest.readOffsets();
    return (!numberMatters || old == split)
        && (!offsetMatters
            || earlier.splits().get(old).offset() == now.splits().get(split).offset())
        && (manifest.rejectedLines() == 0
            || (run.has(Trait.SKIPS_BAD_LINES) && now.changedSettings(earlier).isEmpty()));
  }
}
