package dev.nline.internal.resume;

import dev.nline.internal.commit.Manifest;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * What a run of a job that keeps work has left.
 *
 * @param defect why it cannot be read, if it cannot
 * @param manifests those of the splits that have finished
 * @param finished those of them whose files are still there, with their sizes
 * @param unclaimed files that its job wrote, and that belong to no one split
 * @param replacesOutput whether its run set out to replace the result in OUTPUT, and not to
 *     continue it
 */
record KeptWork(
    Place place,
    Fingerprint fingerprint,
    Optional<String> defect,
    SortedMap<Integer, Manifest> manifests,
    SortedMap<Integer, Manifest> finished,
    List<String> unclaimed,
    boolean replacesOutput) {
  enum Place {
    /** The run did not get as far as publishing. */
    STAGING,
    /** It is a published result. */
    OUTPUT
  }

  static KeptWork unreadable(Place place, String why) {
    return new KeptWork(
        place,
        Fingerprint.NONE,
        Optional.of(why),
        new TreeMap<>(),
        new TreeMap<>(),
        List.of(),
        false);
  }

  /** Takes the files that were found, each with its size. */
  static KeptWork of(
      Place place,
      Fingerprint fingerprint,
      SortedMap<Integer, Manifest> manifests,
      Map<String, Long> found,
      List<String> unclaimed,
      boolean replacesOutput) {
    SortedMap<Integer, Manifest> finished = new TreeMap<>(manifests);
    finished.values().removeIf(manifest -> !manifest.isMetBy(found));
    return new KeptWork(
        place, fingerprint, Optional.empty(), manifests, finished, unclaimed, replacesOutput);
  }

  /** Says whether deleting it may cost the user something. */
  boolean isOfValue() {
    return defect.isPresent() || !finished.isEmpty();
  }

  /** Returns the key of each split that has a manifest. */
  SortedMap<Integer, Identity> finishedKeys() {
    SortedMap<Integer, Identity> keys = new TreeMap<>();
    manifests
        .headMap(fingerprint.splits().size())
        .keySet()
        .forEach(split -> keys.put(split, fingerprint.splits().get(split).exact()));
    return keys;
  }

  boolean lacksSplits() {
    return manifests.size() < fingerprint.splits().size();
  }

  KeptWork with(Fingerprint other) {
    return new KeptWork(place, other, defect, manifests, finished, unclaimed, replacesOutput);
  }
}
