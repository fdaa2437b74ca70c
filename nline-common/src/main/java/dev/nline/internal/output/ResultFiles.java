package dev.nline.internal.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nline.internal.files.Folders;
import dev.nline.internal.files.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Tells the files that a job wrote from those that someone else put into OUTPUT. Most are known by
 * their names. A result that has others also has a list of them.
 */
public final class ResultFiles {
  /** The fingerprint and the manifests of a result that can be continued. */
  static final String SPLITS = ".job-splits";

  private static final String LIST = ".job-files";
  private static final String NUMBER = "\\d{5,}(-\\d{5,})?";
  private static final Pattern USUAL =
      Pattern.compile(
          String.join("|", "_SUCCESS", LIST, SPLITS, SplitLog.NAME)
              + "|_rejected/split-"
              + NUMBER
              + "|(part|[\\w-]+-[mr])-"
              + NUMBER
              + "(\\.(gz|bz2|zst|lz4|snappy|deflate))?");
  private static final Pattern CHECKSUM = Pattern.compile("(^|/)\\.([^/]+)\\.crc$");

  private ResultFiles() {}

  /** Says whether any result could have a file of this name. */
  public static boolean isUsual(String file) {
    return USUAL.matcher(withoutChecksum(file)).matches();
  }

  /** Adds the list to a finished result, if it needs one. */
  static void record(FileSystem fs, Path result) throws IOException {
    List<String> unusual =
        Folders.filesUnder(fs, result).keySet().stream().filter(file -> !isUsual(file)).toList();
    if (!unusual.isEmpty()) {
      Storage.writeWhole(fs, new Path(result, LIST), String.join("\0", unusual).getBytes(UTF_8));
    }
  }

  /** Returns the first file of an OUTPUT that no job wrote, if there is one. */
  static Optional<String> firstForeign(FileSystem fs, Path output, Predicate<Path> isReport)
      throws IOException {
    Path list = new Path(output, LIST);
    Set<String> listed =
        fs.exists(list)
            ? new HashSet<>(List.of(new String(Storage.readWhole(fs, list), UTF_8).split("\0", -1)))
            : Set.of();
    Deque<String> unseen = new ArrayDeque<>(OutputFolder.entries(fs, output));
    while (!unseen.isEmpty()) {
      String name = unseen.pop();
      Path path = Storage.child(output, name);
      boolean isLink = Storage.isLocal(path) && Files.isSymbolicLink(Storage.asFile(path).toPath());
      if (!isLink && fs.getFileStatus(path).isDirectory()) {
        Storage.names(fs, path).forEach(entry -> unseen.push(name + "/" + entry));
      } else if (isLink
          || !(isUsual(name)
              || listed.contains(withoutChecksum(name))
              || listed.contains(name)
              || (!name.contains("/") && isReport.test(path)))) {
        return Optional.of(name);
      }
    }
    return Optional.empty();
  }

  private static String withoutChecksum(String file) {
    return CHECKSUM.matcher(file).replaceFirst("$1$2");
  }
}
