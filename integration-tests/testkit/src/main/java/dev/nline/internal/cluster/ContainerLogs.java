package dev.nline.internal.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.nline.text.Printable;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** The logs that MiniYARN's containers have written. */
public final class ContainerLogs {
  private static final int SHOWN_LINES = 200;
  private static final int LINE_CHARACTERS = 200;

  /** What JVMs and logging libraries say of themselves, with the empty lines in between. */
  private static final Pattern NOISE =
      Pattern.compile("(WARNING: |log4j:|SLF4J|Picked up |NOTE: Picked up |OpenJDK ).*|");

  private final File root;

  ContainerLogs(File root) {
    this.root = root;
  }

  /** Returns a folder for each application and each node that it ran on. */
  public Set<File> folders() {
    Set<File> found = new TreeSet<>();
    addFolders(root, found);
    return found;
  }

  /** Copies all but these folders to a place that outlives the cluster, and returns the copies. */
  public Set<File> keepAllBut(Set<File> earlier, File place) throws IOException {
    Set<File> kept = new TreeSet<>();
    for (File logs : folders()) {
      if (!earlier.contains(logs)) {
        File copy = new File(place, logs.getName());
        FileUtils.copyDirectory(logs, copy);
        kept.add(copy);
      }
    }
    return kept;
  }

  /** Returns the first lines that tasks printed, fit to show, apart from those in these folders. */
  List<String> printedByTasks(Set<File> earlier) throws IOException {
    List<File> containers =
        folders().stream()
            .filter(folder -> !earlier.contains(folder))
            .flatMap(folder -> Stream.of(subfolders(folder)))
            .filter(container -> !container.getName().endsWith("_000001")) // the application master
            .sorted(Comparator.comparing(File::getName))
            .toList();
    List<String> lines = new ArrayList<>();
    for (File container : containers) {
      for (File printed :
          requireNonNullElse(
              container.listFiles((folder, name) -> name.matches("stdout|stderr")), new File[0])) {
        try (InputStream in = new FileInputStream(printed)) {
          new String(in.readNBytes(SHOWN_LINES * LINE_CHARACTERS), UTF_8)
              .lines()
              .filter(line -> !NOISE.matcher(line).matches())
              .forEach(
                  line -> lines.add("a task printed: " + Printable.shorten(line, LINE_CHARACTERS)));
        }
        if (lines.size() > SHOWN_LINES) {
          return Stream.concat(
                  lines.stream().limit(SHOWN_LINES), Stream.of("tasks printed more than this"))
              .toList();
        }
      }
    }
    return lines;
  }

  private static void addFolders(File folder, Set<File> found) {
    for (File child : subfolders(folder)) {
      if (child.getName().startsWith("application_")) {
        found.add(child);
      } else if (!child.getName().contains("localDir")) {
        addFolders(child, found);
      }
    }
  }

  private static File[] subfolders(File folder) {
    return requireNonNullElse(folder.listFiles(File::isDirectory), new File[0]);
  }
}
