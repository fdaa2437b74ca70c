package dev.nline.internal.plan;

import dev.nline.input.InputException;
import dev.nline.input.InputSettings;
import dev.nline.internal.files.BlockMap;
import dev.nline.internal.settings.Settings;
import dev.nline.internal.split.PlannedFile;
import dev.nline.text.Printable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;

/**
 * The most splits that a job may have. Hadoop finds out only after planning, or by running out of
 * memory; this is checked as soon as the lines are counted.
 *
 * @param remedy how to raise the limit
 */
record SplitLimit(long splits, String remedy) {
  private static final long DEFAULT_MAX_SPLITS = 100_000;

  /** Hadoop's local runner copies every setting for each split: 100 bytes, and more to work in. */
  private static final long STOCK_HEAP_PER_SETTING = 240;

  /** The kit's local scheduler keeps only a split, its manifest, and where its map output lies. */
  private static final long LOCAL_HEAP_PER_SPLIT = 4096;

  /** Beside its hosts, a split's metadata is their number, an offset and a length. */
  private static final int METADATA_NUMBER_BYTES = 13;

  static SplitLimit of(Configuration conf, List<PlannedFile> files, boolean forMapReduce) {
    List<SplitLimit> limits = new ArrayList<>();
    long maxMaps = conf.getLong(MRJobConfig.JOB_MAX_MAP, -1);
    limits.add(
        new SplitLimit(
            maxMaps < 0 ? DEFAULT_MAX_SPLITS : maxMaps, "raise -D " + MRJobConfig.JOB_MAX_MAP));
    long maxMetadata =
        conf.getLong(
            MRJobConfig.SPLIT_METAINFO_MAXSIZE, MRJobConfig.DEFAULT_SPLIT_METAINFO_MAXSIZE);
    if (maxMetadata > 0) {
      limits.add(
          new SplitLimit(
              maxMetadata / metadataBytesPerSplit(files),
              "raise -D " + MRJobConfig.SPLIT_METAINFO_MAXSIZE));
    }
    if (forMapReduce && Settings.runsLocally(conf)) {
      long perSplit =
          Settings.usesStockLocalRunner(conf)
              ? STOCK_HEAP_PER_SETTING * Math.max(1, conf.size())
              : LOCAL_HEAP_PER_SPLIT;
      limits.add(
          new SplitLimit(
              Runtime.getRuntime().maxMemory() / perSplit, "give the JVM a larger heap with -Xmx"));
    }
    return Collections.min(limits, Comparator.comparingLong(SplitLimit::splits));
  }

  /** Returns the least multiple of {@code step} from {@code from} on that fits, if any does. */
  OptionalLong leastFitting(List<PlannedFile> files, long from, long step) {
    long low = AutoLines.divideUp(from, step);
    long high = Math.max(low, files.stream().mapToLong(PlannedFile::lines).max().orElse(1));
    if (count(files, high * step) > splits) {
      return OptionalLong.empty();
    }
    while (low < high) {
      long middle = low + (high - low) / 2;
      if (count(files, middle * step) > splits) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return OptionalLong.of(low * step);
  }

  void require(List<PlannedFile> files, long linesPerSplit, long step) throws InputException {
    long count = count(files, linesPerSplit);
    if (count <= splits) {
      return;
    }
    OptionalLong fitting = leastFitting(files, linesPerSplit, step);
    throw exceeded(
        count,
        fitting.isPresent()
            ? "Use -D %s=%d or more".formatted(InputSettings.LINES_PER_SPLIT, fitting.getAsLong())
            : "Each file is at least one split: join files, let auto pack them with -D %s=true"
                .formatted(InputSettings.PACK_FILES));
  }

  InputException exceeded(long count, String advice) {
    return new InputException(
        "too many splits: %s, and the limit is %s\n%s, or %s"
            .formatted(Printable.number(count), Printable.number(splits), advice, remedy));
  }

  private static long count(List<PlannedFile> files, long linesPerSplit) {
    return files.stream().mapToLong(file -> file.splits(linesPerSplit)).sum();
  }

  private static int metadataBytesPerSplit(List<PlannedFile> files) {
    Set<String> hosts = new HashSet<>();
    files.forEach(file -> file.blocks().blocks().forEach(block -> hosts.addAll(block.hosts())));
    int longest = hosts.stream().mapToInt(String::length).max().orElse(0);
    return METADATA_NUMBER_BYTES + Math.min(hosts.size(), BlockMap.HOSTS_PER_SPLIT) * (1 + longest);
  }
}
