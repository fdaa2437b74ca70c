package dev.nline.internal.output;

import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/**
 * A last look at a staged result, when all its splits are there. For example, the splits of a
 * command must all have printed the same header. A step that throws stops the publishing.
 */
public interface FinishingStep {
  /** Takes a split whose files turn out to be wrong, so that it does not count as finished. */
  interface WrongSplits {
    void add(int split) throws IOException;
  }

  /** Returns the name of a file, if the step has written one into the result. */
  Optional<String> finish(Path result, WrongSplits wrong) throws IOException;
}
