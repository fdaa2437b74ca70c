package dev.nline.testkit;

import java.util.List;

/**
 * What one map task really got from its reader.
 *
 * @param file the name of the file, without its folder; empty for a split that is not of a file
 * @param keys each record's key, as text
 * @param lines each record's value, as text
 */
public record ReceivedSplit(String file, List<String> keys, List<String> lines) {
  /** Returns the keys as byte offsets. */
  public List<Long> offsets() {
    return keys.stream().map(Long::valueOf).toList();
  }
}
