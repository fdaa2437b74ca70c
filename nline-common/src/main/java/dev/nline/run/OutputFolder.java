package dev.nline.run;

import static java.util.Objects.requireNonNull;

import dev.nline.input.InputFile;
import dev.nline.input.RejectedLines;
import dev.nline.input.Scratch;
import dev.nline.input.Storage;
import dev.nline.text.Printable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;

/**
 * Where a result goes. The job writes to a hidden draft close by, which takes the folder's name
 * only once it is complete. So a failed run leaves nothing, and harms no earlier result.
 */
final class OutputFolder {
  private static final Pattern RESULT_FILE =
      fileOrChecksum(
          "_SUCCESS|(part|[A-Za-z0-9]+-[mr])-\\d{5,}(\\.(gz|bz2|zst|lz4|snappy|deflate))?");

  private final String name;
  private final boolean overwrite;
  private final Path path;
  private final FileSystem fs;
  private final Path draft;

  /** Refuses at once a folder that must not be written. */
  OutputFolder(String name, boolean overwrite, List<InputFile> inputs, Configuration conf)
      throws IOException {
    this.name = name;
    this.overwrite = overwrite;
    path = Storage.real(Storage.parse(name, conf));
    fs = Storage.of(path, conf);
    if (fs.exists(path)) {
      requireNoInputInside(inputs);
      requireReplaceable();
    }
    draft = new Path(nearestFolder(), Scratch.uniqueName(".nline-draft-"));
  }

  Path path() {
    return path;
  }

  /** Makes the draft's folder, and returns the path, not yet there, that the job should write. */
  Path beginDraft() throws IOException {
    if (!fs.mkdirs(draft)) {
      throw RunException.about(name, "cannot be written: check its folder's rights and free space");
    }
    if (fs.exists(path)) {
      fs.setPermission(draft, fs.getFileStatus(path).getPermission());
    }
    return result();
  }

  /** Gives the draft the folder's name. */
  void publish() throws IOException {
    fs.mkdirs(result());
    if (!fs.exists(path)) {
      fs.mkdirs(path.getParent());
      rename(result(), path);
      return;
    }
    requireReplaceable(); // again, since the job may have run for hours
    fs.setPermission(result(), fs.getFileStatus(path).getPermission());
    // Not inside the draft, which is deleted whatever happens.
    Path earlier = draft.suffix("-earlier");
    try {
      rename(path, earlier);
      rename(result(), path);
    } finally {
      Thread.interrupted();
      if (!fs.exists(path)) {
        rename(earlier, path);
      } else if (!fs.exists(result())) {
        fs.delete(earlier, true);
      }
    }
  }

  void discardDraft() throws IOException {
    fs.delete(draft, true);
  }

  private Path result() {
    return new Path(draft, "result");
  }

  /** Missing parents are made only on success. */
  private Path nearestFolder() throws IOException {
    Path folder = requireNonNull(path.getParent());
    while (!fs.exists(folder) && !folder.isRoot()) {
      folder = folder.getParent();
    }
    return folder;
  }

  private void rename(Path from, Path to) throws IOException {
    if (!fs.rename(from, to)) {
      throw RunException.about(name, "cannot rename " + from + " to " + to);
    }
  }

  private void requireNoInputInside(List<InputFile> inputs) throws IOException {
    for (InputFile input : inputs) {
      Path real = Storage.real(input.path());
      if (real.equals(path)) {
        throw RunException.about(name, "is an input\nName a new folder as the last argument");
      }
      if (isInside(real) || isInside(input.path())) {
        throw RunException.about(
            name,
            "holds the input " + Printable.escape(input.name()) + "\nName another output folder");
      }
    }
  }

  private boolean isInside(Path file) throws IOException {
    // The file system's own spelling of both, since hdfs://host and hdfs://host:8020 are one.
    try {
      return fs.makeQualified(file).toUri().getPath().startsWith(path.toUri().getPath() + "/");
    } catch (IllegalArgumentException onAnotherFileSystem) {
      return false;
    }
  }

  private void requireReplaceable() throws IOException {
    if (!fs.getFileStatus(path).isDirectory()) {
      throw RunException.about(
          name, "is a file, which --overwrite never replaces\nName a folder as the last argument");
    }
    if (!overwrite) {
      throw RunException.about(
          name, "already exists\nName another folder, or replace a result with --overwrite");
    }
    requireOnly(RESULT_FILE, path);
  }

  private void requireOnly(Pattern allowed, Path folder) throws IOException {
    List<String> entries = new ArrayList<>();
    if (Storage.isLocal(folder)) {
      entries.addAll(List.of(FileUtil.list(Storage.asFile(folder))));
    } else {
      Stream.of(fs.listStatus(folder)).forEach(entry -> entries.add(entry.getPath().getName()));
    }
    for (String entry : entries) {
      Path child = Storage.child(folder, entry);
      if (folder.equals(path) && entry.equals(RejectedLines.FOLDER) && isFolder(child)) {
        requireOnly(fileOrChecksum("split-\\d{5,}"), child);
      } else if (!allowed.matcher(entry).matches() || isFolder(child)) {
        throw RunException.about(
            name,
            "holds %s, which no job wrote, so --overwrite will not replace it\nName another folder"
                .formatted(Printable.escape(entry)));
      }
    }
  }

  private boolean isFolder(Path entry) throws IOException {
    return fs.getFileStatus(entry).isDirectory();
  }

  private static Pattern fileOrChecksum(String names) {
    return Pattern.compile("(%1$s)|\\.(%1$s)\\.crc".formatted(names));
  }
}
