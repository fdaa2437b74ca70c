package dev.nline.internal.resume;

import java.util.stream.Stream;

/**
 * How a later run knows a split: by a hash of its file, its place there, and what its mapper is
 * given.
 *
 * <p>For example, a list has the lines 1, x and 3, with N = 1. If x becomes 22, the third split is
 * still "3, at line 3 of the list", and keeps its key, although its offset has grown. If x is
 * removed, it becomes "3, at line 2", which is another key.
 *
 * @param exact the key itself
 * @param loose the key that nline 0.3 would have given it, without the line ends at its very end
 *     and the way that a header is written
 * @param offset where it starts, which matters only to a mapper that is given offsets
 */
record SplitKey(Identity exact, Identity loose, long offset) {
  Stream<String> hashes() {
    return Stream.concat(exact.hashes(), loose.hashes());
  }
}
