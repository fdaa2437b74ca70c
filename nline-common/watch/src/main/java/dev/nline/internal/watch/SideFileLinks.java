package dev.nline.internal.watch;

import dev.nline.internal.disk.SentCopies;
import dev.nline.internal.disk.SharedLink;
import dev.nline.internal.files.Scratch;
import dev.nline.internal.files.Storage;
import dev.nline.internal.settings.Settings;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * Links the side files of one job into the current folder, before Hadoop's own local runner does.
 * That runner leaves a name alone that is there already. So its tasks would read the user's other
 * file of that name, or the file of another run.
 */
public final class SideFileLinks implements Closeable {
  private static final Set<SideFileLinks> OPEN = ConcurrentHashMap.newKeySet();

  private final List<SharedLink> links = new ArrayList<>();
  private final List<File> folders = new ArrayList<>();

  /** Takes the settings of a job that is about to start. Other runners make their own links. */
  public synchronized void open(Configuration conf) throws IOException {
    if (!Settings.usesStockLocalRunner(conf)) {
      return;
    }
    OPEN.add(this);
    Set<String> names = new HashSet<>();
    for (String setting : JobFiles.SIDE_FILES) {
      for (String entry : conf.getTrimmedStrings(setting)) {
        URI sent = URI.create(entry);
        Path source = SentCopies.sourceOf(sent);
        // As on YARN, the first file of a name gets it. A star stands for the jars of -libjars.
        if (!source.getName().equals("*") && names.add(SentCopies.nameOf(sent))) {
          link(
              SentCopies.linkFor(sent, conf),
              source.getFileSystem(conf).makeQualified(source),
              setting.endsWith("archives"),
              conf);
        }
      }
    }
  }

  private void link(File name, Path source, boolean isArchive, Configuration conf)
      throws IOException {
    if (name.exists()
        && Storage.isLocal(source)
        && Files.isSameFile(Storage.asFile(source).toPath(), name.toPath())) {
      return;
    }
    File folder = Scratch.newLocalFolder();
    folders.add(folder);
    File copy = SentCopies.fetch(source, isArchive, folder, conf);
    // A task that takes a file for a folder fails by itself, and one that does not open the name is
    // right.
    if (!(copy.isDirectory() ? name.isFile() : name.isDirectory())) {
      SharedLink link = new SharedLink(name.toPath(), copy.toPath());
      links.add(link);
      link.open();
    }
  }

  @Override
  public synchronized void close() throws IOException {
    OPEN.remove(this);
    for (SharedLink link : links) {
      link.close();
    }
    links.clear();
    folders.forEach(FileUtils::deleteQuietly);
  }

  /** Removes the links and copies of jobs that have not ended, as when a run is interrupted. */
  public static void closeAll() throws IOException {
    for (SideFileLinks open : OPEN) {
      open.close();
    }
  }
}
