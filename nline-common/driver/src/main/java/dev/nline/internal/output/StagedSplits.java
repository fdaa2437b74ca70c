package dev.nline.internal.output;

import static java.util.Objects.requireNonNull;

import dev.nline.internal.commit.KeepingCommitter;
import dev.nline.internal.commit.Manifest;
import dev.nline.internal.files.Folders;
import dev.nline.internal.files.Storage;
import dev.nline.internal.split.PlannedSplit;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;

/**
 * The finished splits in the staging folder. They count only while a fingerprint lies there too.
 * Every change goes in an order that a kill cannot turn into a wrong split.
 */
final class StagedSplits {
  /** A split's number in the name of one of its files. */
  private static final Pattern NUMBER =
      Pattern.compile("(?<=-m-|/split-|/\\.split-)\\d{5,9}(?!\\d)(?=[^/]*$)");

  private final Staging staging;
  private final FileSystem fs;

  private final Path next;

  StagedSplits(Staging staging) throws IOException {
    this.staging = staging;
    fs = staging.fileSystem();
    next = staging.next();
    switchToNext();
  }

  /** Returns the split that a file's name gives, as in {@code sub/part-m-00003}. */
  static OptionalInt splitOf(String file) {
    Matcher number = NUMBER.matcher(file);
    return number.find() ? OptionalInt.of(Integer.parseInt(number.group())) : OptionalInt.empty();
  }

  SortedMap<Integer, Manifest> manifests() throws IOException {
    return Manifest.readAll(fs, staging.manifests());
  }

  int count() throws IOException {
    return (int)
        Storage.namesIfAny(fs, staging.manifests()).stream()
            .filter(name -> !Storage.isHidden(name))
            .count();
  }

  SortedMap<String, Long> files() throws IOException {
    return Folders.filesUnder(fs, staging.result());
  }

  /**
   * A mapper may write past its committer, straight under the job's output path. This gives each
   * such file to the split that its name shows, or deletes it if that split has not finished.
   * Returns the files whose names show none.
   */
  List<String> claimLooseFiles(SortedMap<Integer, Manifest> manifests) throws IOException {
    List<String> unclaimed = new ArrayList<>();
    Path loose = staging.jobOutput();
    for (Map.Entry<String, Long> file :
        Folders.filesUnder(
                fs,
                loose,
                name ->
                    !name.equals(FileOutputCommitter.PENDING_DIR_NAME)
                        && !ResultFiles.isBookkeeping(name))
            .entrySet()) {
      String name = file.getKey();
      OptionalInt split = splitOf(name);
      Manifest manifest = manifests.get(split.orElse(-1));
      if (split.isEmpty()) {
        unclaimed.add(name);
      } else if (manifest == null) {
        fs.delete(Storage.child(loose, name), false);
      } else {
        manifest.files().put(name, file.getValue());
        manifest.write(fs, staging.manifests(), split.getAsInt());
        Folders.moveFile(fs, Storage.child(loose, name), Storage.child(staging.result(), name));
      }
    }
    return unclaimed;
  }

  /** Deletes all of it. The fingerprint goes first, so that half of the rest counts for nothing. */
  void clear() throws IOException {
    for (Path path : List.of(staging.fingerprint(), staging.manifests(), staging.result())) {
      fs.delete(path, true);
    }
    fs.mkdirs(staging.result());
  }

  /** Keeps only these splits, under a new fingerprint. */
  void keepOnly(Map<Integer, Manifest> splits, WorkFile fingerprint) throws IOException {
    Set<String> kept =
        splits.keySet().stream()
            .map(split -> Manifest.path(staging.manifests(), split).getName())
            .collect(Collectors.toSet());
    for (String name : Storage.namesIfAny(fs, staging.manifests())) {
      if (!kept.contains(name)) {
        fs.delete(new Path(staging.manifests(), name), false);
      }
    }
    deleteFilesOtherThan(splits);
    switchTo(fingerprint); // last, so that it never vouches for another run's split
  }

  /**
   * Replaces all of it by copies of these splits, whose files lie in a folder, under these numbers.
   */
  void replaceBy(
      Map<Integer, Manifest> splits, Path folder, boolean renumbers, WorkFile fingerprint)
      throws IOException {
    Path result = new Path(next, "draft/" + KeepingCommitter.RESULT);
    fs.mkdirs(result);
    for (Map.Entry<Integer, Manifest> split : splits.entrySet()) {
      SortedMap<String, Long> files = new TreeMap<>();
      for (Map.Entry<String, Long> file : split.getValue().files().entrySet()) {
        String name =
            renumbers
                ? NUMBER
                    .matcher(file.getKey())
                    .replaceFirst(PlannedSplit.fiveDigits(split.getKey()))
                : file.getKey();
        Folders.copyFile(fs, Storage.child(folder, file.getKey()), Storage.child(result, name));
        files.put(name, file.getValue());
      }
      split
          .getValue()
          .with(files)
          .write(fs, new Path(result.getParent(), KeepingCommitter.MANIFESTS), split.getKey());
    }
    switchTo(fingerprint);
  }

  void addFile(int split, String name, byte[] content) throws IOException {
    Storage.writeWhole(fs, Storage.child(staging.result(), name), content);
    Manifest manifest = requireNonNull(manifests().get(split));
    manifest.files().put(name, (long) content.length);
    manifest.write(fs, staging.manifests(), split);
  }

  /** Makes a split count as unfinished. */
  void forget(int split) throws IOException {
    fs.delete(Manifest.path(staging.manifests(), split), false);
  }

  void deleteFilesOtherThan(Map<Integer, Manifest> splits) throws IOException {
    Set<String> strays = files().keySet();
    splits.values().forEach(manifest -> manifest.files().keySet().forEach(strays::remove));
    for (String stray : strays) {
      fs.delete(Storage.child(staging.result(), stray), false);
    }
  }

  private void switchTo(WorkFile fingerprint) throws IOException {
    fingerprint.write(fs, new Path(next, "fingerprint"));
    switchToNext();
  }

  /**
   * The next state is whole once it has a fingerprint. This also ends a switch that was cut off.
   */
  private void switchToNext() throws IOException {
    Path fingerprint = new Path(next, "fingerprint");
    if (fs.exists(fingerprint)) {
      fs.delete(staging.fingerprint(), false);
      if (fs.exists(new Path(next, "draft"))) {
        fs.delete(staging.file("draft"), true);
        Storage.move(fs, new Path(next, "draft"), staging.file("draft"));
      }
      Storage.move(fs, fingerprint, staging.fingerprint());
    }
    fs.delete(next, true);
  }
}
