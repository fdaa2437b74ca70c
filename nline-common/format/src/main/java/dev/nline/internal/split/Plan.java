package dev.nline.internal.split;

import dev.nline.internal.files.BlockMap;
import dev.nline.internal.files.InputFile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How a job's input is cut.
 *
 * @param files the files, in input order
 * @param splits their splits, in input order
 * @param linesPerSplit N
 * @param autoReason why {@code auto} chose this N; null if N was given
 * @param countedOnCluster whether a job counted the lines, not this process
 * @param others the splits that come from an input format that is not the kit's, in input order
 */
public record Plan(
    List<PlannedFile> files,
    List<PlannedSplit> splits,
    long linesPerSplit,
    @Nullable String autoReason,
    boolean countedOnCluster,
    List<?> others) {

  /**
   * Numbers the splits of all of a job's inputs in one row, and gathers what their planners found.
   */
  public static Plan of(List<?> all) {
    List<PlannedSplit> splits =
        all.stream()
            .flatMap(split -> PlannedSplit.within(split).stream())
            .sorted(Comparator.comparing(PlannedSplit::label, PlannedSplit.NAME_ORDER))
            .toList();
    List<PlanFacts> facts = new ArrayList<>();
    Set<PlanFacts> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    for (int index = 0; index < splits.size(); index++) {
      splits.get(index).renumber(index);
      splits.get(index).facts().filter(seen::add).ifPresent(facts::add);
    }
    PlanFacts first = facts.isEmpty() ? new PlanFacts(List.of(), 1, null, false) : facts.get(0);
    return new Plan(
        facts.stream().flatMap(one -> one.files().stream()).toList(),
        splits,
        first.linesPerSplit(),
        first.autoReason(),
        first.countedOnCluster(),
        all.stream()
            .filter(split -> PlannedSplit.within(split).isEmpty())
            .map(split -> Map.entry(SplitRange.of(split, 0).get(0), split))
            .sorted(
                Map.Entry.comparingByKey(
                    Comparator.comparing(SplitRange::file).thenComparing(SplitRange::offset)))
            .map(Map.Entry::getValue)
            .toList());
  }

  /** Describes an input that has no line for any mapper. */
  public static Plan ofEmpty(List<InputFile> files, OptionalLong linesPerSplit) {
    return new Plan(
        files.stream()
            .map(file -> new PlannedFile(file, file.length(), 0, BlockMap.NO_BLOCKS))
            .toList(),
        List.of(),
        linesPerSplit.orElse(1),
        linesPerSplit.isPresent() ? null : "no lines",
        false,
        List.of());
  }

  /** Returns how many lines mappers get. */
  public long lines() {
    return splits.stream().mapToLong(PlannedSplit::lines).sum();
  }

  /** Returns the size of all the plain text. */
  public long textBytes() {
    return files.stream().mapToLong(PlannedFile::textBytes).sum();
  }

  public int tasks() {
    return splits.size() + others.size();
  }

  /** Returns what the split with this number reads. The kit's splits come first. */
  public List<SplitRange> rangesOf(int split) {
    return SplitRange.of(
        split < splits.size() ? splits.get(split) : others.get(split - splits.size()), split);
  }

  public List<SplitRange> ranges() {
    return IntStream.range(0, tasks()).mapToObj(this::rangesOf).flatMap(List::stream).toList();
  }

  /** Returns the number of each of these splits of the plan. */
  public List<Integer> numbersOf(List<?> some) {
    IdentityHashMap<Object, Integer> ofOthers = new IdentityHashMap<>();
    others.forEach(split -> ofOthers.put(split, splits.size() + ofOthers.size()));
    return some.stream()
        .map(
            split ->
                PlannedSplit.within(split)
                    .map(PlannedSplit::index)
                    .orElseGet(() -> ofOthers.get(split)))
        .toList();
  }
}
