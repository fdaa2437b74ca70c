package dev.nline.internal.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nline.internal.disk.Folders;
import dev.nline.internal.files.Scratch;
import dev.nline.internal.files.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * The files in an OUTPUT, by who wrote them. Most of a job's are known by their names. A result
 * that has others also has a list of them.
 *
 * @param written the files of a result, by their paths within OUTPUT
 * @param hidden the entries that always stay: reports, and names that start with a dot or an
 *     underscore
 * @param foreign the first other file, if there is one
 */
public record ResultFiles(
    SortedMap<String, Stamp> written, List<String> hidden, Optional<UsersFile> foreign) {
  /** What shows that a file has been written to. */
  public record Stamp(long length, long modified) {}

  /**
   * Adds the list to a finished result, if it needs one. The files that no split claims are always
   * in it.
   */
  public static void writeList(FileSystem fs, Path result, List<String> unclaimed)
      throws IOException {
    List<String> unusual =
        Stream.concat(
                Folders.filesUnder(fs, result).keySet().stream()
                    .filter(file -> !ResultNames.isUsual(file)),
                unclaimed.stream())
            .toList();
    if (!unusual.isEmpty()) {
      Storage.writeWhole(
          fs, new Path(result, ResultNames.LIST), String.join("\0", unusual).getBytes(UTF_8));
    }
  }

  public static SortedSet<String> readList(FileSystem fs, Path output) throws IOException {
    Path list = new Path(output, ResultNames.LIST);
    return fs.exists(list)
        ? new TreeSet<>(List.of(new String(Storage.readWhole(fs, list), UTF_8).split("\0", -1)))
        : new TreeSet<>();
  }

  /**
   * Looks through a folder.
   *
   * @param mayStay says whether a file or a folder may stay beside a result, as a report does
   */
  static ResultFiles in(FileSystem fs, Path output, Predicate<Path> mayStay) throws IOException {
    SortedSet<String> listed = readList(fs, output);
    SortedMap<String, Stamp> written = new TreeMap<>();
    List<String> hidden = new ArrayList<>();
    String foreign = null;

    Deque<String> unseen = new ArrayDeque<>(Storage.names(fs, output));
    unseen.removeIf(name -> name.startsWith(Scratch.PREFIX));
    while (!unseen.isEmpty()) {
      String name = unseen.pop();
      Path path = Storage.child(output, name);
      boolean isLink = Storage.isLocal(path) && Files.isSymbolicLink(Storage.asFile(path).toPath());
      FileStatus status = isLink ? null : fs.getFileStatus(path);
      boolean isListed =
          listed.contains(name) || listed.contains(ResultNames.withoutChecksum(name));
      if (status != null && status.isDirectory()) {
        boolean isOfResult =
            ResultNames.isUsual(name + "/split-00000") || hasFileUnder(name, listed);
        boolean stays = ResultNames.isHidden(name) || mayStay.test(path);
        if (isOfResult || (!stays && foreign == null)) {
          Storage.names(fs, path).forEach(entry -> unseen.add(name + "/" + entry));
        } else if (stays) {
          hidden.add(name);
        }
      } else if (status != null && (isListed || ResultNames.isUsual(name))) {
        written.put(name, new Stamp(status.getLen(), status.getModificationTime()));

      } else if (ResultNames.isHidden(name) || mayStay.test(path)) {
        hidden.add(name);
      } else if (foreign == null) {
        foreign = name;
      }
    }
    return new ResultFiles(
        written,
        hidden,
        Optional.ofNullable(foreign)
            .map(name -> new UsersFile(name, UsersFile.Reason.UNUSUAL_NAME)));
  }

  public Map<String, Long> sizes() {
    Map<String, Long> sizes = new HashMap<>();
    written.forEach((name, stamp) -> sizes.put(name, stamp.length));
    return sizes;
  }

  /** Returns a file that was not there, or not as it is now, at an earlier look. */
  Optional<String> firstWrittenSince(Optional<ResultFiles> earlier) {
    Set<String> unchanged = unchangedSince(earlier);
    return foreign
        .map(UsersFile::name)
        .or(
            () ->
                written.keySet().stream()
                    .filter(name -> !ResultNames.isHidden(name) && !unchanged.contains(name))
                    .findFirst());
  }

  /** Returns the files of the result that were just the same at an earlier look. */
  Set<String> unchangedSince(Optional<ResultFiles> earlier) {
    Set<String> unchanged = new HashSet<>(written.keySet());
    unchanged.removeIf(
        name ->
            !Objects.equals(
                written.get(name), earlier.map(files -> files.written.get(name)).orElse(null)));
    return unchanged;
  }

  /** Returns one of the entries that stay, if it has the place of one of these files. */
  static Optional<String> firstInTheWayOf(SortedSet<String> files, Collection<String> staying) {
    return staying.stream()
        .filter(
            name ->
                files.contains(name)
                    || hasFileUnder(name, files)
                    || files.contains(StringUtils.substringBefore(name, "/")))
        .findFirst();
  }

  private static boolean hasFileUnder(String folder, SortedSet<String> files) {
    return !files
        .subSet(folder + "/", folder + "0")
        .isEmpty(); // 0 is the character after the slash
  }
}
