package dev.nline.internal.split;

import dev.nline.internal.files.BlockMap;
import dev.nline.internal.files.InputFile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import org.apache.hadoop.mapreduce.InputSplit;
import org.jspecify.annotations.Nullable;

/**
 * How a job's input is cut.
 *
 * @param files the files, in input order
 * @param splits their splits, in input order
 * @param linesPerSplit N
 * @param autoReason why {@code auto} chose this N; null if N was given
 * @param countedOnCluster whether a job counted the lines, not this process
 * @param otherSplits how many splits come from an input format that is not the kit's
 */
public record Plan(
    List<PlannedFile> files,
    List<PlannedSplit> splits,
    long linesPerSplit,
    @Nullable String autoReason,
    boolean countedOnCluster,
    int otherSplits) {

  /**
   * Numbers the splits of all of a job's inputs in one row, and gathers what their planners found.
   */
  public static Plan of(List<InputSplit> all) {
    List<PlannedSplit> splits =
        all.stream()
            .flatMap(split -> PlannedSplit.within(split).stream())
            .sorted(Comparator.comparing(PlannedSplit::label, PlannedSplit.NAME_ORDER))
            .toList();
    List<PlanFacts> facts = new ArrayList<>();
    Set<PlanFacts> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    for (int index = 0; index < splits.size(); index++) {
      splits.get(index).renumber(index);
      if (seen.add(splits.get(index).facts())) {
        facts.add(splits.get(index).facts());
      }
    }
    PlanFacts first = facts.isEmpty() ? new PlanFacts(List.of(), 1, null, false) : facts.get(0);
    return new Plan(
        facts.stream().flatMap(one -> one.files().stream()).toList(),
        splits,
        first.linesPerSplit(),
        first.autoReason(),
        first.countedOnCluster(),
        all.size() - splits.size());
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
        0);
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
    return splits.size() + otherSplits;
  }
}
