package dev.nline.internal.output;

import dev.nline.internal.commit.Manifest;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * What a run of a job that keeps work has left: in the staging folder, or as a published result.
 *
 * @param defect why it cannot be read, if it cannot
 * @param manifests those of the splits that have finished
 * @param finished those of them whose files are still there, with their sizes
 * @param unclaimed files that its job wrote, and that belong to no one split
 * @param replacesOutput whether its run was allowed to replace the result that is in OUTPUT
 */
record Work(
    Fingerprint fingerprint,
    Optional<String> defect,
    SortedMap<Integer, Manifest> manifests,
    SortedMap<Integer, Manifest> finished,
    List<String> unclaimed,
    boolean replacesOutput) {

  static Work unreadable(String why) {
    Fingerprint none =
        new Fingerprint(new TreeMap<>(), List.of(), OptionalLong.empty(), List.of(), List.of());
    return new Work(none, Optional.of(why), new TreeMap<>(), new TreeMap<>(), List.of(), false);
  }

  /** Takes the files that were found, each with its size. */
  static Work of(
      Fingerprint fingerprint,
      SortedMap<Integer, Manifest> manifests,
      Map<String, Long> found,
      List<String> unclaimed,
      boolean replacesOutput) {
    SortedMap<Integer, Manifest> finished = new TreeMap<>(manifests);
    finished.values().removeIf(manifest -> !manifest.isMetBy(found));
    return new Work(fingerprint, Optional.empty(), manifests, finished, unclaimed, replacesOutput);
  }

  /** Says whether deleting it may cost the user something. */
  boolean isOfValue() {
    return defect.isPresent() || !finished.isEmpty();
  }

  boolean lacksSplits() {
    return manifests.size() < fingerprint.splits().size();
  }

  Work with(Fingerprint other) {
    return new Work(other, defect, manifests, finished, unclaimed, replacesOutput);
  }
}
