package dev.nline.internal.output;

import java.io.IOException;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.mapreduce.Counters;

/** The finished splits of a job that keeps them. The defaults are those of a job that does not. */
public interface KeptSplits {
  KeptSplits NONE = new KeptSplits() {};

  /** Returns the splits that an earlier run has finished, and that need not run again. */
  default Set<Integer> reused() {
    return Set.of();
  }

  /** Returns all splits that are finished by now, or nothing if the job does not keep track. */
  default Optional<Set<Integer>> finished() throws IOException {
    return Optional.empty();
  }

  /** Adds the records of the reused splits to this run's counters. */
  default void addReusedCounts(Counters counters) {}
}
