package dev.nline.internal.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nline.internal.disk.Folders;
import dev.nline.internal.files.Scratch;
import dev.nline.internal.files.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;

/**
 * Replaces the files of an OUTPUT that exists, so that the folder keeps its owner, its rights and
 * its zone. {@code _SUCCESS} goes out first and comes in last. Only files are renamed, each once:
 * an object store copies a folder file by file, and may be cut off anywhere.
 */
final class Swap {
  private final FileSystem fs;
  private final Path output;
  private final Path result;
  private final Path earlier;

  /** Where a staging folder of format 1 has the earlier result while that is being moved out. */
  private final Path leaving;

  /** The names that the new result has and the earlier one lacks. It is written first. */
  private final Path journal;

  Swap(Path output, Staging work) {
    this.output = output;
    fs = work.fileSystem();
    result = work.result();
    earlier = work.file("earlier-result");
    leaving = work.file("leaving");
    journal = work.file("new-names");
  }

  boolean isUnfinished() throws IOException {
    return fs.exists(journal) || fs.exists(earlier) || fs.exists(leaving);
  }

  /** Replaces these files of OUTPUT, and no others. After a failure, OUTPUT is as it was. */
  void run(Collection<String> earlierFiles) throws IOException {
    List<String> outgoing = withMarkerLast(earlierFiles);
    List<String> incoming = files(result);
    Set<String> added = new TreeSet<>(incoming);
    outgoing.forEach(added::remove);
    try {
      Storage.writeWhole(fs, journal, String.join("\0", added).getBytes(UTF_8));
      Collections.reverse(outgoing);
      for (String file : outgoing) {
        move(file, output, earlier);
      }
      prune(outgoing);
      for (String file : incoming) {
        move(file, result, output);
      }
    } catch (IOException | RuntimeException e) {
      Thread.interrupted();
      try {
        recover();
      } catch (IOException failedToUndo) {
        e.addSuppressed(failedToUndo);
      }
      throw e;
    }
    Thread.interrupted();
  }

  /**
   * Ends a swap that is complete, and undoes one that was cut off, as by {@code kill -9}. Files
   * that the user has put back by hand stay where they are.
   */
  void recover() throws IOException {
    if (!isUnfinished()) {
      return;
    }
    if (!files(result).isEmpty()) {
      List<String> added = addedNames();
      for (String file : added) {
        withdraw(file);
      }
      prune(added);
      putBack(leaving);
      putBack(earlier);
    }
    for (Path path : List.of(leaving, earlier, journal)) {
      fs.delete(path, true);
    }
  }

  /**
   * Returns a file that undoing the swap would take out of OUTPUT, and that someone has written to
   * since it began.
   */
  Optional<String> firstEditedSince() throws IOException {
    if (!fs.exists(journal) || files(result).isEmpty()) {
      return Optional.empty();
    }
    long began = fs.getFileStatus(journal).getModificationTime();
    for (String file : Stream.concat(addedNames().stream(), files(earlier).stream()).toList()) {
      Path present = Storage.child(output, file);
      if (fs.exists(present)
          && fs.getFileStatus(present).getModificationTime() > began
          && !isCopy(Storage.child(earlier, file), present)) {
        return Optional.of(file);
      }
    }
    return Optional.empty();
  }

  private List<String> addedNames() throws IOException {
    if (fs.exists(journal)) {
      return Stream.of(new String(Storage.readWhole(fs, journal), UTF_8).split("\0"))
          .filter(name -> !name.isEmpty())
          .toList();
    }
    // Format 1 has no journal, and brings nothing in until the earlier result is all out.
    List<String> out = files(earlier);
    boolean isAllOut = !fs.exists(leaving) && out.contains(FileOutputCommitter.SUCCEEDED_FILE_NAME);
    return isAllOut
        ? files(output).stream()
            .filter(file -> ResultNames.isUsual(file) && !out.contains(file))
            .toList()
        : List.of();
  }

  private void putBack(Path from) throws IOException {
    for (String file : files(from)) {
      if (isCopy(Storage.child(output, file), Storage.child(from, file))) {
        fs.delete(Storage.child(from, file), false);
      } else {
        withdraw(file);
        move(file, from, output);
      }
    }
  }

  /** Takes a file of the new result out of OUTPUT again, if it has arrived there. */
  private void withdraw(String file) throws IOException {
    if (fs.exists(Storage.child(output, file))) {
      fs.delete(Storage.child(result, file), false); // a rename that was cut off leaves both names
      move(file, output, result);
    }
  }

  /** Both names exist after a rename that an object store cut off, or after a copy by hand. */
  private boolean isCopy(Path one, Path other) throws IOException {
    if (!fs.exists(one)) {
      return false;
    }
    try (InputStream first = fs.open(one);
        InputStream second = fs.open(other)) {
      return IOUtils.contentEquals(first, second);
    }
  }

  private void move(String file, Path from, Path to) throws IOException {
    fs.mkdirs(Storage.child(to, file).getParent());
    Storage.move(fs, Storage.child(from, file), Storage.child(to, file));
  }

  /** Deletes the subfolders of OUTPUT that these files have left empty. */
  private void prune(List<String> files) throws IOException {
    SortedSet<String> folders = new TreeSet<>(Comparator.reverseOrder());
    for (String file : files) {
      for (int slash = file.indexOf('/'); slash > 0; slash = file.indexOf('/', slash + 1)) {
        folders.add(file.substring(0, slash));
      }
    }
    for (String folder : folders) {
      if (Storage.namesIfAny(fs, Storage.child(output, folder)).isEmpty()) {
        fs.delete(Storage.child(output, folder), false);
      }
    }
  }

  /** Returns a folder's files, less the kit's own folders, with {@code _SUCCESS} last. */
  private List<String> files(Path folder) throws IOException {
    return withMarkerLast(
        Folders.filesUnder(fs, folder, name -> !name.startsWith(Scratch.PREFIX)).keySet());
  }

  private static List<String> withMarkerLast(Collection<String> names) {
    List<String> files = new ArrayList<>(names);
    files.sort(Comparator.comparing(FileOutputCommitter.SUCCEEDED_FILE_NAME::equals));
    return files;
  }
}
