package dev.nline.internal.resume;

import dev.nline.input.InputSettings;
import dev.nline.internal.commit.Manifest;
import dev.nline.internal.output.Digests;
import dev.nline.internal.output.ResultNames;
import dev.nline.internal.process.CommandFiles;
import dev.nline.internal.process.OutputHeader;
import dev.nline.internal.split.Plan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.MRJobConfig;

/**
 * Turns the work of nline 0.2 and 0.3 into today's record as it is read, so that nothing else need
 * know those releases. Their records say less, so some of that must wait until the run is planned.
 */
final class OlderWork {
  private OlderWork() {}

  /** Takes the settings of this run, as hashes and as they are. Format 1 is read against those. */
  static Fingerprint fingerprintOf(WorkFile file, Fingerprint now, Map<String, String> settings) {
    if (file.isFormatOne()) {
      return FormatOne.settingsOf(file, now, settings);
    }
    Fingerprint stored = file.fingerprint();
    stored
        .settings()
        .remove(MRJobConfig.OUTPUT_FORMAT_CLASS_ATTR, Digests.of(FormatOne.OUTPUT_FORMAT));
    return file.hasExactKeys()
        ? stored
        : stored.withSplits(stored.splits(), inputsByOffsets(stored.splits()));
  }

  /** Adds what can be learnt by comparing the work with the planned run. */
  static KeptWork inTermsOf(
      NextRun run, KeptWork work, WorkFile file, Plan plan, Configuration conf) throws IOException {
    Fingerprint earlier = work.fingerprint();
    Fingerprint now = run.fingerprint();
    if (work.defect().isPresent() || file.hasExactKeys()) {
      return work;
    }
    // Format 1 has no keys. But if its whole input is as it was, ours are its keys too.
    if (file.isFormatOne()) {
      return FormatOne.hasSameInput(file, plan, conf)
          ? work.with(earlier.withSplits(now.splits(), now.inputs()))
          : work;
    }
    // The keys of 0.3 know no quotes, and an encoding only through the text that they hash.
    List<String> changed = now.changedSettings(earlier);
    boolean keysHold =
        !changed.contains(InputSettings.CSV_QUOTES)
            && (!changed.contains(InputSettings.ENCODING) || SplitKeys.hashesText(plan, conf));
    List<SplitKey> keys =
        keysHold
            ? earlier.splits()
            : Collections.nCopies(
                earlier.splits().size(), new SplitKey(Identity.UNKNOWN, Identity.UNKNOWN, 0));
    return work.with(earlier.withSplits(keys, namedBySplits(earlier, run)));
  }

  /**
   * In 0.3, a file that a mapper wrote past its committer got into no manifest. This gives such
   * files of a published result to their splits, and returns those whose names show no split.
   */
  static List<String> claimLooseFiles(
      Collection<String> files,
      Map<String, Long> sizes,
      Map<Integer, Manifest> manifests,
      int splits) {
    List<String> unclaimed = new ArrayList<>();
    for (String file : files) {
      OptionalInt split = ResultNames.splitOf(file, splits);
      Manifest manifest = manifests.get(split.orElse(-1));
      if (split.isEmpty()) {
        unclaimed.add(file);
      } else if (manifest != null) {
        manifest.files().put(file, sizes.getOrDefault(file, -1L));
      }
    }
    return unclaimed;
  }

  /**
   * In 0.3, only the first split kept a command's header. Returns that header if only later splits
   * are reused, and else nothing.
   *
   * @param source the folder that holds the first split's file
   */
  static byte[] headerAboutToBeLost(
      Decision.Go decision, Plan plan, Path source, Configuration conf) throws IOException {
    List<Manifest> reused =
        decision.reused().values().stream().map(Decision.Reused::manifest).toList();
    boolean isLost =
        !decision.reused().containsKey(0)
            && reused.stream().anyMatch(Manifest::hasRows)
            && reused.stream()
                .flatMap(split -> split.files().keySet().stream())
                .noneMatch(file -> file.startsWith(CommandFiles.HEADERS));
    return isLost ? OutputHeader.firstRow(plan.splits().get(0), source, conf) : new byte[0];
  }

  /** The work of 0.3 names no files, but a new one starts wherever the offsets start again. */
  private static List<Fingerprint.Input> inputsByOffsets(List<SplitKey> splits) {
    List<Fingerprint.Input> inputs = new ArrayList<>();
    for (int first = 0, next = 1; next <= splits.size(); next++) {
      if (next == splits.size() || splits.get(next).offset() <= splits.get(next - 1).offset()) {
        String name = "file " + (inputs.size() + 1) + " of the earlier run, as it was then,";
        inputs.add(new Fingerprint.Input(name, Identity.UNKNOWN, first, next - 1));
        first = next;
      }
    }
    return inputs;
  }

  /** A file of the earlier run is the input of this run that still has one of its splits. */
  private static List<Fingerprint.Input> namedBySplits(Fingerprint earlier, NextRun run) {
    Map<String, Identity> fileOfKey = new HashMap<>();
    for (Fingerprint.Input input : run.fingerprint().inputs()) {
      for (int split = input.firstSplit(); split <= input.lastSplit(); split++) {
        run.hashesOf(split, true).forEach(hash -> fileOfKey.put(hash, input.identity()));
      }
    }
    List<Fingerprint.Input> inputs = new ArrayList<>();
    for (Fingerprint.Input input : earlier.inputs()) {
      Identity file =
          earlier.splits().subList(input.firstSplit(), input.lastSplit() + 1).stream()
              .flatMap(SplitKey::hashes)
              .flatMap(hash -> Stream.ofNullable(fileOfKey.get(hash)))
              .findFirst()
              .orElse(Identity.UNKNOWN);
      inputs.add(new Fingerprint.Input(input.name(), file, input.firstSplit(), input.lastSplit()));
    }
    return inputs;
  }
}
