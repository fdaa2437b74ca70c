package dev.nline.internal.output;

import dev.nline.internal.commit.Manifest;
import dev.nline.internal.split.Plan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.SortedMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Reads what earlier runs have left of an OUTPUT, in any released format, as a {@link Stored}. */
final class EarlierRuns {
  private final OutputFolder output;
  private final StagedSplits splits;
  private final FileSystem fs;
  private @Nullable WorkFile formatOne;

  EarlierRuns(OutputFolder output, StagedSplits splits) {
    this.output = output;
    this.splits = splits;
    fs = output.staging().fileSystem();
  }

  /** Takes the settings of this run, as hashes and as they are. Format 1 is read against those. */
  Stored read(Fingerprint now, Map<String, String> settings) throws IOException {
    Optional<Work> published = Optional.empty();
    Optional<ResultFiles> files;
    WorkFile record = WorkFile.read(fs, new Path(output.path(), ResultFiles.SPLITS)).orElse(null);
    Optional<String> defect = record == null ? Optional.empty() : record.defect();
    if (record == null || defect.isPresent()) {
      files = output.files(file -> true);
      published = defect.map(Work::unreadable);
    } else {
      SortedMap<Integer, Manifest> manifests = record.manifests();
      Set<String> recorded = new HashSet<>(Set.of(record.headerFile()));
      manifests.values().forEach(manifest -> recorded.addAll(manifest.files().keySet()));
      files = output.files(recorded::contains);
      Map<String, Long> sizes = files.orElseThrow().sizes();
      List<String> unclaimed = new ArrayList<>();
      for (String file : ResultFiles.readList(fs, output.path())) {
        if (!recorded.contains(file) && !claim(file, sizes, manifests)) {
          unclaimed.add(file);
        }
      }
      published = Optional.of(Work.of(record.fingerprint(), manifests, sizes, unclaimed, false));
    }
    return new Stored(files, published, staged(published, now, settings));
  }

  /** Format 1 has no keys. If its whole input is as it was, this run's keys are its keys too. */
  Stored withKeysFor(Stored stored, Fingerprint now, Plan plan, Configuration conf)
      throws IOException {
    if (formatOne == null || !FormatOne.hasSameInput(formatOne, plan, conf)) {
      return stored;
    }
    Work work = stored.staged().orElseThrow();
    Fingerprint earlier = work.fingerprint();
    Fingerprint withKeys =
        new Fingerprint(
            earlier.settings(), List.of(), earlier.linesPerSplit(), now.splits(), now.inputs());
    return new Stored(stored.output(), stored.published(), Optional.of(work.with(withKeys)));
  }

  /** In nline 0.3, a file that a mapper wrote past its committer got into no manifest. */
  private static boolean claim(
      String file, Map<String, Long> sizes, SortedMap<Integer, Manifest> manifests) {
    OptionalInt split = StagedSplits.splitOf(file);
    Manifest manifest = manifests.get(split.orElse(-1));
    if (manifest != null) {
      manifest.files().put(file, sizes.getOrDefault(file, -1L));
    }
    return split.isPresent();
  }

  private Optional<Work> staged(
      Optional<Work> published, Fingerprint now, Map<String, String> settings) throws IOException {
    WorkFile file = WorkFile.read(fs, output.staging().fingerprint()).orElse(null);
    formatOne = null;
    Optional<String> defect = file == null ? Optional.empty() : file.defect();
    if (file == null || defect.isPresent()) {
      return defect.map(Work::unreadable);
    }
    SortedMap<Integer, Manifest> manifests = splits.manifests();
    List<String> unclaimed = splits.claimLooseFiles(manifests);
    Set<String> listed = ResultFiles.readList(fs, output.staging().result());
    manifests.values().forEach(manifest -> manifest.files().keySet().forEach(listed::remove));
    unclaimed.addAll(listed);
    Map<String, Long> found = splits.files();
    if (found.isEmpty()
        && published.filter(work -> work.manifests().equals(manifests)).isPresent()) {
      splits.clear(); // its run was killed just after it had published
      return Optional.empty();
    }
    formatOne = file.isFormatOne() ? file : null;
    Fingerprint fingerprint =
        file.isFormatOne() ? FormatOne.settingsOf(file, now, settings) : file.fingerprint();
    return Optional.of(Work.of(fingerprint, manifests, found, unclaimed, file.replacesOutput()));
  }
}
