package dev.nline.internal.resume;

import static java.util.Objects.requireNonNull;

import dev.nline.internal.commit.Manifest;
import dev.nline.internal.output.OutputFolder;
import dev.nline.internal.output.ResultFiles;
import dev.nline.internal.output.ResultNames;
import dev.nline.internal.output.UsersFile;
import dev.nline.internal.split.Plan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Looks at what earlier runs have left of an OUTPUT, and changes nothing. */
final class EarlierRunsReader {
  private final OutputFolder output;
  private final StagedSplits staged;
  private final FileSystem fs;
  private final Fingerprint now;
  private final Map<String, String> settings;

  /** The records that the last look has read. */
  private final Map<KeptWork.Place, WorkFile> records = new EnumMap<>(KeptWork.Place.class);

  /**
   * Takes the settings of this run, as hashes and as they are. Older work is read against those.
   */
  EarlierRunsReader(
      OutputFolder output, StagedSplits staged, Fingerprint now, Map<String, String> settings) {
    this.output = output;
    this.staged = staged;
    this.now = now;
    this.settings = settings;
    fs = output.staging().fileSystem();
  }

  EarlierRuns look() throws IOException {
    Optional<ResultFiles> files = output.files();
    Optional<UsersFile> usersFile = files.flatMap(ResultFiles::foreign);
    Optional<KeptWork> published = Optional.empty();
    WorkFile record = WorkFile.read(fs, new Path(output.path(), ResultNames.RECORD)).orElse(null);
    if (record != null) {
      records.put(KeptWork.Place.OUTPUT, record);
      Map<String, Long> sizes = files.orElseThrow().sizes();
      KeptWork work = published(record, sizes);
      published = Optional.of(work);
      if (usersFile.isEmpty() && work.defect().isEmpty()) {
        usersFile = firstNotAsRecorded(sizes, work, record);
      }
    }
    return new EarlierRuns(files, usersFile, published, staged());
  }

  /**
   * Returns what the last look has found, with what older work can be given now that the run is
   * planned.
   */
  EarlierRuns inTermsOf(NextRun run, EarlierRuns found, Plan plan, Configuration conf)
      throws IOException {
    Map<KeptWork.Place, KeptWork> works = new EnumMap<>(KeptWork.Place.class);
    for (KeptWork work : found.allWork()) {
      works.put(
          work.place(),
          OlderWork.inTermsOf(run, work, requireNonNull(records.get(work.place())), plan, conf));
    }
    return new EarlierRuns(
        found.output(),
        found.usersFile(),
        Optional.ofNullable(works.get(KeptWork.Place.OUTPUT)),
        Optional.ofNullable(works.get(KeptWork.Place.STAGING)));
  }

  private KeptWork published(WorkFile record, Map<String, Long> sizes) throws IOException {
    Optional<String> defect = record.defect();
    if (defect.isPresent()) {
      return KeptWork.unreadable(KeptWork.Place.OUTPUT, defect.get());
    }
    Fingerprint fingerprint = OlderWork.fingerprintOf(record, now, settings);
    SortedMap<Integer, Manifest> manifests = record.manifests();
    Set<String> loose = inNoManifest(ResultFiles.readList(fs, output.path()), manifests);
    loose.remove(record.headerFile());
    List<String> unclaimed =
        OlderWork.claimLooseFiles(loose, sizes, manifests, fingerprint.splits().size());
    return KeptWork.of(KeptWork.Place.OUTPUT, fingerprint, manifests, sizes, unclaimed, false);
  }

  /**
   * Returns a file that has a result's name, but that this result did not have, or not with this
   * length.
   */
  private Optional<UsersFile> firstNotAsRecorded(
      Map<String, Long> sizes, KeptWork result, WorkFile record) throws IOException {
    Map<String, Long> recorded = new HashMap<>(record.otherFiles());
    result.manifests().values().forEach(manifest -> recorded.putAll(manifest.files()));
    Set<String> listed = ResultFiles.readList(fs, output.path());
    for (Map.Entry<String, Long> file : new TreeMap<>(sizes).entrySet()) {
      String name = file.getKey();
      if (!name.equals(ResultNames.withoutChecksum(name))) {
        continue; // it only follows its file
      }
      Long length = recorded.get(name);
      if (length != null && !length.equals(file.getValue())) {
        return Optional.of(new UsersFile(name, UsersFile.Reason.EDITED));
      }
      if (length == null
          && !listed.contains(name)
          && !ResultNames.isHidden(name)
          && !name.equals(record.headerFile())) {
        return Optional.of(new UsersFile(name, UsersFile.Reason.NOT_IN_RECORD));
      }
    }
    return Optional.empty();
  }

  private Optional<KeptWork> staged() throws IOException {
    WorkFile record = staged.fingerprint().orElse(null);
    if (record == null) {
      return Optional.empty();
    }
    records.put(KeptWork.Place.STAGING, record);
    Optional<String> defect = record.defect();
    if (defect.isPresent()) {
      return Optional.of(KeptWork.unreadable(KeptWork.Place.STAGING, defect.get()));
    }
    SortedMap<Integer, Manifest> manifests = staged.manifests();
    List<String> unclaimed = new ArrayList<>(staged.looseFiles().keySet());
    unclaimed.addAll(inNoManifest(ResultFiles.readList(fs, output.staging().result()), manifests));
    return Optional.of(
        KeptWork.of(
            KeptWork.Place.STAGING,
            OlderWork.fingerprintOf(record, now, settings),
            manifests,
            staged.files(),
            unclaimed,
            record.replacesOutput()));
  }

  private static Set<String> inNoManifest(Set<String> files, Map<Integer, Manifest> manifests) {
    manifests.values().forEach(manifest -> manifest.files().keySet().forEach(files::remove));
    return files;
  }
}
