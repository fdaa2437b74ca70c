package dev.nline.internal.format;

import dev.nline.internal.split.PlannedSplit;

/** A planned split, for Hadoop's old API. */
public final class OldApiSplit extends org.apache.hadoop.mapred.FileSplit {
  private final PlannedSplit planned;

  /** For Hadoop, which calls {@link #readFields} next. */
  public OldApiSplit() {
    this(new PlannedSplit());
  }

  public OldApiSplit(PlannedSplit planned) {
    super(planned);
    this.planned = planned;
  }

  public PlannedSplit planned() {
    return planned;
  }
}
