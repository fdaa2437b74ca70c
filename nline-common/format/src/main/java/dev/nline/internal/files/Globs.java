package dev.nline.internal.files;

import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.GlobExpander;
import org.apache.hadoop.fs.GlobFilter;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathFilter;

/** Expands a glob. Hadoop's own globber fails in any folder where some name has a colon. */
final class Globs {
  private final FileSystem fs;

  Globs(FileSystem fs) {
    this.fs = fs;
  }

  /** Returns the path itself if it exists, and else its matches as a glob, in order. */
  List<Path> expand(Path pattern) throws IOException {
    if (exists(pattern)) {
      return List.of(pattern);
    }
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
      if (!exists(folder) || !fs.getFileStatus(folder).isDirectory()) {
        continue;
      }
      if (exists(Storage.child(folder, step))) {
        found.add(Storage.child(folder, step));
        continue;
      }
      PathFilter glob = filter(step);
      for (String name : Storage.names(fs, folder)) {
        Path entry = Storage.child(folder, name);
        if (glob.accept(entry) && (Storage.isHidden(step) || !Storage.isHidden(name))) {
          found.add(entry);
        }
      }
    }
    return found;
  }

  private static PathFilter filter(String pattern) {
    try {
      return new GlobFilter(pattern);
    } catch (IOException notAGlob) {
      return path -> false;
    }
  }

  private boolean exists(Path path) throws IOException {
    try {
      return fs.exists(path);
    } catch (IllegalArgumentException notALegalName) {
      return false;
    }
  }
}
