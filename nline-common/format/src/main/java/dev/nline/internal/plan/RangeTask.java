package dev.nline.internal.plan;

import dev.nline.internal.split.LineRules;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;

/** Counts one range of a file, while other tasks count the ranges before it. */
public interface RangeTask extends PlanTask<CountedText> {
  /** Returns the rules within its file. */
  LineRules rules();

  /** Returns its true counts, once the ranges before have shown where its first line starts. */
  LineCounts resolve(CountedText counted, long start, Configuration conf) throws IOException;
}
