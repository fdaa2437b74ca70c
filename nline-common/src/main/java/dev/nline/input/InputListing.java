package dev.nline.input;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.GlobExpander;
import org.apache.hadoop.fs.GlobFilter;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathFilter;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;

/**
 * Turns what users name into files, in a fixed order. A path that exists is taken literally, and
 * any other is a glob. Folders are read recursively, by name, less the names that start with an
 * underscore or a dot.
 */
public final class InputListing {
  private final Configuration conf;
  private final PathFilter filter;
  private final List<InputFile> files = new ArrayList<>();
  private final Set<Path> openFolders = new HashSet<>();

  /** Makes an empty listing, which honours Hadoop's input path filter if one is set. */
  public InputListing(JobContext job) {
    this.conf = job.getConfiguration();
    this.filter = Objects.requireNonNullElse(FileInputFormat.getInputPathFilter(job), path -> true);
  }

  /** Returns the files added so far. */
  public List<InputFile> files() {
    return List.copyOf(files);
  }

  /** Adds a file, a folder or a glob, as the user typed it. */
  public void add(String typed) throws IOException {
    Path path = Storage.parse(typed, conf);
    try {
      List<Path> matches = exists(path) ? List.of(path) : glob(path);
      if (matches.isEmpty()) {
        throw InputException.in(typed, "no such file or folder");
      }
      for (Path match : matches) {
        add(match.equals(path) ? typed : nameOf(match, typed), match);
      }
    } catch (InputException e) {
      throw e;
    } catch (IOException e) {
      throw InputException.unreadable(typed, e);
    }
  }

  private void add(String name, Path path) throws IOException {
    if (Storage.isLocal(path)) {
      requireOrdinary(name, Storage.asFile(path));
    }
    add(name, Storage.of(path, conf).getFileStatus(path));
  }

  private void add(String name, FileStatus status) throws IOException {
    Path path = status.getPath();
    if (!filter.accept(path)) {
      return;
    }
    if (!status.isDirectory()) {
      files.add(InputFile.of(name, status));
      return;
    }
    Path real = Storage.real(path);
    if (!openFolders.add(real)) {
      throw InputException.in(name, "a link to a folder that holds it");
    }
    String prefix = name.endsWith("/") ? name : name + "/";
    for (Map.Entry<String, Optional<FileStatus>> entry : entries(path).entrySet()) {
      if (isHidden(entry.getKey())) {
        continue;
      }
      if (entry.getValue().isPresent()) {
        add(prefix + entry.getKey(), entry.getValue().get());
      } else {
        add(prefix + entry.getKey(), Storage.child(path, entry.getKey()));
      }
    }
    openFolders.remove(real);
  }

  /**
   * Lists a folder by name. Local entries come without a status, because Hadoop's own listing
   * silently drops those whose status it cannot get.
   */
  private SortedMap<String, Optional<FileStatus>> entries(Path folder) throws IOException {
    SortedMap<String, Optional<FileStatus>> entries = new TreeMap<>();
    if (Storage.isLocal(folder)) {
      for (String name : FileUtil.list(Storage.asFile(folder))) {
        entries.put(name, Optional.empty());
      }
    } else {
      for (FileStatus status : Storage.of(folder, conf).listStatus(folder)) {
        entries.put(status.getPath().getName(), Optional.of(status));
      }
    }
    return entries;
  }

  /** Hadoop gives a pipe or a device the length 0, which would read as an empty file. */
  private static void requireOrdinary(String name, File file) throws IOException {
    if (!file.exists()) {
      throw InputException.in(
          name, "cannot be read: a broken link, or a name that this locale cannot spell");
    }
    if (!file.isDirectory() && (!file.isFile() || hasHiddenContent(file))) {
      throw InputException.in(name, "a pipe or a device\nSave its text to a file, and name that");
    }
  }

  /** As those under /proc have. */
  private static boolean hasHiddenContent(File file) throws IOException {
    if (file.length() > 0) {
      return false;
    }
    try (InputStream in = Files.newInputStream(file.toPath())) {
      return in.read() >= 0 && file.length() == 0;
    }
  }

  /** Hadoop's own globber fails in any folder where some name has a colon. */
  private List<Path> glob(Path pattern) throws IOException {
    URI uri = pattern.toUri();
    Set<Path> matches = new TreeSet<>();
    for (String alternative : GlobExpander.expand(uri.getPath())) {
      List<Path> found = List.of(new Path(uri.getScheme(), uri.getAuthority(), "/"));
      for (String step : alternative.split("/", -1)) {
        found = step.isEmpty() ? found : step(found, step);
      }
      matches.addAll(found);
    }
    return List.copyOf(matches);
  }

  private List<Path> step(List<Path> folders, String step) throws IOException {
    List<Path> found = new ArrayList<>();
    for (Path folder : folders) {
      if (!isFolder(folder)) {
        continue;
      }
      if (exists(Storage.child(folder, step))) {
        found.add(Storage.child(folder, step));
        continue;
      }
      PathFilter glob = globFilter(step);
      for (String name : entries(folder).keySet()) {
        Path entry = Storage.child(folder, name);
        if (glob.accept(entry) && (isHidden(step) || !isHidden(name))) {
          found.add(entry);
        }
      }
    }
    return found;
  }

  private static PathFilter globFilter(String pattern) {
    try {
      return new GlobFilter(pattern);
    } catch (IOException notAGlob) {
      return path -> false;
    }
  }

  /** Names a glob's match in the way that the glob was typed: relative, absolute or as a URI. */
  private String nameOf(Path match, String typed) throws IOException {
    if (typed.startsWith(match.toUri().getScheme() + ":/")) {
      return match.toString();
    }
    String name = match.toUri().getPath();
    String here = Storage.of(match, conf).getWorkingDirectory().toUri().getPath() + "/";
    return !typed.startsWith("/") && name.startsWith(here) ? name.substring(here.length()) : name;
  }

  private boolean exists(Path path) throws IOException {
    try {
      return Storage.of(path, conf).exists(path);
    } catch (IllegalArgumentException notALegalName) {
      return false;
    }
  }

  private boolean isFolder(Path path) throws IOException {
    return exists(path) && Storage.of(path, conf).getFileStatus(path).isDirectory();
  }

  private static boolean isHidden(String name) {
    return name.startsWith("_") || name.startsWith(".");
  }
}
