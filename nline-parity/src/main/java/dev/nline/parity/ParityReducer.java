package dev.nline.parity;

import dev.nline.mapreduce.PositionSumReducer;

/** Adds up the mappers' sums, and names position 1 "odd" and position 2 "even". */
public final class ParityReducer extends PositionSumReducer {
  public ParityReducer() {
    super("odd", "even");
  }
}
