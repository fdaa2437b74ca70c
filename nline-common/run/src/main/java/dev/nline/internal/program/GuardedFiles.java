package dev.nline.internal.program;

import dev.nline.internal.disk.LocalFiles;
import dev.nline.internal.files.RunException;
import dev.nline.internal.files.Storage;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.util.Collection;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * The local file system under {@code --path}. Many programs delete their output first, and a rule
 * may have made that the user's own folder. This refuses such a delete.
 */
public final class GuardedFiles extends LocalFileSystem {
  private static final String SPARED = "nline.path.spared";
  private static final String IMPLEMENTATION = "fs.file.impl";

  private String spared = "";

  /** The same for a run that uses the kit's own local file system, as with {@code --jobs}. */
  static final class OfEngine extends LocalFiles {
    private String spared = "";

    @Override
    public void initialize(URI name, Configuration conf) throws IOException {
      super.initialize(name, conf);
      spared = conf.get(SPARED, "");
    }

    @Override
    public boolean delete(Path path, boolean recursive) throws IOException {
      requireDeletable(pathToFile(path), spared);
      return super.delete(path, recursive);
    }
  }

  /** Makes a program use it. These files are spared, and so is each folder above them. */
  public static void install(Configuration conf, Collection<File> spared) throws IOException {
    Set<String> uris = new TreeSet<>();
    for (File file : spared) {
      uris.add(file.getCanonicalFile().toURI().toString());
    }
    conf.set(SPARED, String.join(" ", uris));
    String chosen = conf.get(IMPLEMENTATION);
    if (chosen == null || chosen.equals(LocalFiles.class.getName())) {
      conf.set(IMPLEMENTATION, (chosen == null ? GuardedFiles.class : OfEngine.class).getName());
      FileSystem.getLocal(conf).close(); // Hadoop's cache may have an unguarded one
    }
  }

  /** Takes it out of the settings of one job. */
  public static void leaveOut(Configuration job) {
    if (job.get(IMPLEMENTATION, "").equals(GuardedFiles.class.getName())) {
      job.unset(IMPLEMENTATION);
    }
  }

  /** {@link DeleteCalls} puts this before a delete that uses no {@code FileSystem}. */
  public static void requireDeletable(@Nullable File file) throws IOException {
    if (file != null) {
      requireDeletable(file, new Configuration().get(SPARED, ""));
    }
  }

  /** The same for a delete through a {@code FileContext}. */
  public static void requireDeletable(Path path) throws IOException {
    if (path.toUri().getScheme() == null || Storage.isLocal(path)) {
      requireDeletable(new File(path.toUri().getPath()).getAbsoluteFile());
    }
  }

  private static void requireDeletable(File file, String spared) throws IOException {
    java.nio.file.Path real = file.getCanonicalFile().toPath();
    if (Stream.of(StringUtils.split(spared))
        .anyMatch(uri -> new File(URI.create(uri)).toPath().startsWith(real))) {
      throw RunException.about(
          real.toString(),
          "the program wants to delete this folder, but that holds the current folder or the program itself\nGive --path a folder of its own for the program's output");
    }
  }

  @Override
  public void initialize(URI name, Configuration conf) throws IOException {
    super.initialize(name, conf);
    spared = conf.get(SPARED, "");
  }

  @Override
  public boolean delete(Path path, boolean recursive) throws IOException {
    requireDeletable(pathToFile(path), spared);
    return super.delete(path, recursive);
  }
}
