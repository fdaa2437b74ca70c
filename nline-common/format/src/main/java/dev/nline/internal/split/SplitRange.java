package dev.nline.internal.split;

import dev.nline.internal.files.Storage;
import dev.nline.text.Printable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.input.CombineFileSplit;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.jspecify.annotations.Nullable;

/**
 * What a split of any input format reads of one file.
 *
 * @param split its split's place in input order
 * @param file the file's name; for a split that is of no file, the split's own words
 * @param path the file, if the split is of one. If it is not, its offset and its size are not known
 * @param planned the same piece as a split of the kit's, which knows its lines; null for another
 *     format
 */
public record SplitRange(
    int split,
    String file,
    @Nullable Path path,
    long offset,
    long bytes,
    List<String> hosts,
    @Nullable PlannedSplit planned) {
  /** Takes a split of either of Hadoop's APIs. */
  public static List<SplitRange> of(Object any, int index) {
    Object split = TaggedSplits.untagged(any);
    try {
      if (split instanceof PlannedSplit ours) {
        return ours.pieces().stream()
            .map(
                piece ->
                    new SplitRange(
                        index,
                        piece.fileName(),
                        piece.getPath(),
                        piece.offset(),
                        piece.bytes(),
                        List.of(ours.getLocations()),
                        (PlannedSplit) piece))
            .toList();
      }
      if (split instanceof FileSplit part) {
        return List.of(
            inFile(index, part.getPath(), part.getStart(), part.getLength(), part.getLocations()));
      }
      if (split instanceof org.apache.hadoop.mapred.FileSplit part) {
        return List.of(
            inFile(index, part.getPath(), part.getStart(), part.getLength(), part.getLocations()));
      }
      List<SplitRange> ranges = new ArrayList<>();
      if (split instanceof CombineFileSplit parts) {
        for (int i = 0; i < parts.getNumPaths(); i++) {
          ranges.add(
              inFile(
                  index,
                  parts.getPath(i),
                  parts.getOffset(i),
                  parts.getLength(i),
                  parts.getLocations()));
        }
      }
      return ranges.isEmpty()
          ? List.of(new SplitRange(index, wordsOf(split), null, 0, 0, List.of(), null))
          : ranges;
    } catch (IOException e) {
      throw new IllegalStateException(e);
    }
  }

  /**
   * Names the file that a task is reading. Hadoop's reader of several files says which one it has
   * come to.
   */
  public static String fileOf(@Nullable Object split, Configuration conf) {
    List<SplitRange> ranges = split == null ? List.of() : of(split, 0);
    String current = conf.get(MRJobConfig.MAP_INPUT_FILE);
    return ranges.size() == 1
        ? ranges.get(0).file()
        : current == null ? "the input" : Storage.shortName(new Path(current));
  }

  /** Returns {@code FILE:LINE} or else the file and the offset, fit to print. */
  public String place() {
    return planned != null
        ? planned.place()
        : Printable.escape(file) + (path == null ? "" : ", byte " + offset);
  }

  private static SplitRange inFile(
      int index, Path path, long offset, long bytes, String @Nullable [] hosts) {
    List<String> remote = (Storage.isLocal(path) || hosts == null) ? List.of() : List.of(hosts);
    return new SplitRange(index, Storage.shortName(path), path, offset, bytes, remote, null);
  }

  /**
   * Hadoop never asks a split that it has read back, so its text may need a field that was not
   * stored.
   */
  private static String wordsOf(Object split) {
    String name = split.getClass().getSimpleName();
    try {
      String words = split.toString();
      return words.startsWith(split.getClass().getName() + "@") ? name : words;
    } catch (RuntimeException hasNoText) {
      return name;
    }
  }
}
