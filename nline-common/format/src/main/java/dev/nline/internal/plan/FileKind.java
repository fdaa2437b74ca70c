package dev.nline.internal.plan;

import dev.nline.internal.split.FileLayout;
import dev.nline.internal.split.LineRules;
import dev.nline.internal.split.PlainLayout;
import java.io.IOException;
import java.io.Serializable;
import org.apache.hadoop.conf.Configuration;

/**
 * The steps that a kind of file adds to planning. Files of ordinary lines add none, so each default
 * here does nothing.
 */
public interface FileKind extends Serializable {
  /** Files of ordinary lines. */
  enum Plain implements FileKind {
    INSTANCE
  }

  /** Returns the job's rules, with those replaced that this kind decides for itself. */
  default LineRules adjust(LineRules fromSettings) {
    return fromSettings;
  }

  /** Reads the start of a file, before its lines are counted. A decoder may take so much memory. */
  default FileLayout readLayout(TextFile source, LineRules rules, Configuration conf, long memory)
      throws IOException {
    return PlainLayout.INSTANCE;
  }

  /** Returns the task that counts a range of a large file. */
  default RangeTask taskFor(CountRange range) {
    return range;
  }

  /** Says whether {@link #checkEnd} has to read this text. */
  default boolean needsEndCheck(CountedText counted, Configuration conf) {
    return false;
  }

  /** Reads the end of a counted text, and may refuse it or add to its layout. */
  default CountedText checkEnd(CountedText counted, LineRules rules, Configuration conf)
      throws IOException {
    return counted;
  }
}
