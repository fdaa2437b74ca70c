package dev.nline.internal.resume;

import static java.util.Objects.requireNonNull;

import dev.nline.internal.commit.KeepingCommitter;
import dev.nline.internal.commit.Manifest;
import dev.nline.internal.disk.Folders;
import dev.nline.internal.files.Storage;
import dev.nline.internal.output.OutputFolder;
import dev.nline.internal.output.ResultNames;
import dev.nline.internal.output.Staging;
import java.io.IOException;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;

/**
 * The finished splits in the staging folder. They count only while a fingerprint lies there too.
 * Every change goes in an order that a kill cannot turn into a wrong split.
 */
final class StagedSplits {
  /** The folder that holds the result and the manifests. */
  private static final String DRAFT = "draft";

  private final OutputFolder output;
  private final Staging staging;
  private final FileSystem fs;
  private final Path fingerprint;
  private final Path manifests;

  /** The next state is built beside this file, while the present one stays whole. */
  private final Path nextFingerprint;

  StagedSplits(OutputFolder output) {
    this.output = output;
    staging = output.staging();
    fs = staging.fileSystem();
    fingerprint = staging.file(Staging.KEPT_WORK);
    manifests = staging.file(DRAFT + "/" + KeepingCommitter.MANIFESTS);
    nextFingerprint = staging.file(Staging.NEXT_KEPT_WORK);
  }

  Optional<WorkFile> fingerprint() throws IOException {
    return WorkFile.read(fs, fingerprint);
  }

  SortedMap<Integer, Manifest> manifests() throws IOException {
    return Manifest.readAll(fs, manifests);
  }

  Set<Integer> finished() throws IOException {
    return Manifest.splitsIn(fs, manifests);
  }

  SortedMap<String, Long> files() throws IOException {
    return Folders.filesUnder(fs, staging.result());
  }

  /** Returns the files that mappers wrote past their committer, straight under the output path. */
  SortedMap<String, Long> looseFiles() throws IOException {
    return Folders.filesUnder(
        fs,
        staging.jobOutput(),
        name ->
            !name.equals(FileOutputCommitter.PENDING_DIR_NAME) && !ResultNames.isBookkeeping(name));
  }

  /** Returns the folder that holds the files of some work. */
  Path folderOf(KeptWork work) {
    return work.place() == KeptWork.Place.OUTPUT ? output.path() : staging.result();
  }

  /** Ends the steps that a run has left half done, because it failed or was killed. */
  void tidyUp() throws IOException {
    switchToNext();
    WorkFile record = fingerprint().orElse(null);
    if (record == null || record.defect().isPresent()) {
      return;
    }
    if (!looseFiles().isEmpty()) {
      claimLooseFiles(
          manifests(),
          record.isFormatOne() ? Integer.MAX_VALUE : record.fingerprint().splits().size());
    }
    if (files().isEmpty() && isPublished()) { // its run was killed just after it had published
      clear();
    }
  }

  private boolean isPublished() throws IOException {
    WorkFile result = WorkFile.read(fs, new Path(output.path(), ResultNames.RECORD)).orElse(null);
    return result != null && result.defect().isEmpty() && result.manifests().equals(manifests());
  }

  /**
   * Gives each loose file to the split that its name shows, or deletes it if that split has not
   * finished. A file whose name shows no split stays where it is.
   */
  void claimLooseFiles(SortedMap<Integer, Manifest> finished, int splits) throws IOException {
    for (Map.Entry<String, Long> file : looseFiles().entrySet()) {
      String name = file.getKey();
      Path loose = Storage.child(staging.jobOutput(), name);
      OptionalInt split = ResultNames.splitOf(name, splits);
      Manifest manifest = finished.get(split.orElse(-1));
      if (manifest != null) {
        manifest.files().put(name, file.getValue());
        write(split.getAsInt(), manifest);
        Folders.moveFile(fs, loose, Storage.child(staging.result(), name));
      } else if (split.isPresent()) {
        fs.delete(loose, false);
      }
    }
  }

  /** Deletes all of it. The fingerprint goes first, so that half of the rest counts for nothing. */
  void clear() throws IOException {
    release();
    fs.delete(manifests, true);
    staging.emptyResult();
  }

  /** Lets the staging folder be deleted at the run's end. */
  void release() throws IOException {
    fs.delete(fingerprint, false);
  }

  /** Makes it hold these splits and no others, under these numbers and a new fingerprint. */
  void become(Map<Integer, Decision.Reused> splits, WorkFile record) throws IOException {
    if (splits.isEmpty()) {
      clear();
    } else if (splits.entrySet().stream()
        .allMatch(split -> isInPlace(split.getKey(), split.getValue()))) {
      keepOnly(splits);
    } else {
      copyToNext(splits);
    }
    setFingerprint(record); // last, so that it never vouches for another run's split
  }

  void setFingerprint(WorkFile record) throws IOException {
    record.write(fs, nextFingerprint);
    switchToNext();
  }

  void addFile(int split, String name, byte[] content) throws IOException {
    Storage.writeWhole(fs, Storage.child(staging.result(), name), content);
    Manifest manifest = requireNonNull(manifests().get(split));
    manifest.files().put(name, (long) content.length);
    write(split, manifest);
  }

  void write(int split, Manifest manifest) throws IOException {
    manifest.write(fs, manifests, split);
  }

  /** Makes a split count as unfinished. */
  void forget(int split) throws IOException {
    fs.delete(Manifest.path(manifests, split), false);
  }

  void deleteFilesOtherThan(Collection<Manifest> splits) throws IOException {
    Set<String> strays = files().keySet();
    splits.forEach(manifest -> manifest.files().keySet().forEach(strays::remove));
    for (String stray : strays) {
      fs.delete(Storage.child(staging.result(), stray), false);
    }
  }

  private static boolean isInPlace(int split, Decision.Reused source) {
    return source.work().place() == KeptWork.Place.STAGING && source.split() == split;
  }

  private void keepOnly(Map<Integer, Decision.Reused> splits) throws IOException {
    for (int split : finished()) {
      if (!splits.containsKey(split)) {
        forget(split);
      }
    }
    deleteFilesOtherThan(splits.values().stream().map(Decision.Reused::manifest).toList());
  }

  private void copyToNext(Map<Integer, Decision.Reused> splits) throws IOException {
    Path draft = new Path(nextFingerprint.getParent(), DRAFT);
    Path result = new Path(draft, Staging.RESULT);
    fs.mkdirs(result);
    for (Map.Entry<Integer, Decision.Reused> split : splits.entrySet()) {
      Decision.Reused source = split.getValue();
      SortedMap<String, Long> files = new TreeMap<>();
      for (Map.Entry<String, Long> file : source.manifest().files().entrySet()) {
        String name =
            source.split() == split.getKey()
                ? file.getKey()
                : ResultNames.renumbered(file.getKey(), split.getKey());
        Folders.copyFile(
            fs, Storage.child(folderOf(source.work()), file.getKey()), Storage.child(result, name));
        files.put(name, file.getValue());
      }
      source
          .manifest()
          .with(files)
          .write(fs, new Path(draft, KeepingCommitter.MANIFESTS), split.getKey());
    }
  }

  /**
   * The next state is whole once it has a fingerprint. This also ends a switch that was cut off.
   */
  private void switchToNext() throws IOException {
    Path next = nextFingerprint.getParent();
    if (fs.exists(nextFingerprint)) {
      release();
      if (fs.exists(new Path(next, DRAFT))) {
        fs.delete(staging.file(DRAFT), true);
        Storage.move(fs, new Path(next, DRAFT), staging.file(DRAFT));
      }
      Storage.move(fs, nextFingerprint, fingerprint);
    }
    fs.delete(next, true);
  }
}
