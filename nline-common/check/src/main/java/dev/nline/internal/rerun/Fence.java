package dev.nline.internal.rerun;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nline.internal.disk.LocalFiles;
import dev.nline.internal.files.Storage;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.function.Failable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CreateFlag;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FSDataOutputStreamBuilder;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FilterFileSystem;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;

/**
 * A file system that reads everywhere, but writes only in a check's scratch space. Any other write
 * is stopped, and noted there.
 */
class Fence extends FilterFileSystem {
  private static final String FOLDER = "nline.check.folder";
  private static final String REAL = "nline.check.real.";

  /**
   * A task that catches the exception must not pass for one that has run as usual. So the note is a
   * file.
   */
  private static final String STOPPED = "stopped";

  private static final Pattern NAMES_FILE_SYSTEM = Pattern.compile("fs\\.([^.]+)\\.impl");

  private String folder = "";

  /** The file system of {@code file:}. Hadoop needs that to be a {@code LocalFileSystem}. */
  static final class Local extends LocalFiles {
    Local() {
      super(Fence::new);
    }

    @Override
    public void initialize(URI name, Configuration conf) throws IOException {
      super.initialize(name, conf);
      ((Fence) getRawFileSystem()).folder = conf.get(FOLDER);
    }
  }

  /** Any other file system. It borrows the real one from Hadoop's cache. */
  static final class Remote extends Fence {
    @Override
    public void initialize(URI name, Configuration conf) throws IOException {
      String setting = implementationOf(name.getScheme());
      Configuration plain = new Configuration(conf);
      plain.unset(setting);
      plain.unset(setting + ".disable.cache");
      Optional.ofNullable(conf.get(REAL + setting)).ifPresent(real -> plain.set(setting, real));
      fs = FileSystem.get(name, plain);
      super.folder = conf.get(FOLDER);
      super.initialize(name, conf);
    }

    @Override
    public void close() {}
  }

  Fence() {}

  private Fence(FileSystem real) {
    super(real);
  }

  /** Returns the settings that put a fence around all of a job's file systems. */
  static Map<String, String> settings(File scratch, Configuration job) {
    Map<String, String> settings = new HashMap<>(Map.of(FOLDER, scratch.getPath()));
    for (String scheme : allSchemes(job)) {
      String setting = implementationOf(scheme);
      Optional.ofNullable(job.get(setting)).ifPresent(real -> settings.put(REAL + setting, real));
      settings.put(setting, (scheme.equals("file") ? Local.class : Remote.class).getName());
      settings.put(setting + ".disable.cache", "true");
    }
    return settings;
  }

  /** Hadoop finds a file system by a setting, or else as a service. */
  private static Set<String> allSchemes(Configuration job) {
    Set<String> schemes = new HashSet<>(Set.of("file"));
    job.forEach(
        setting ->
            NAMES_FILE_SYSTEM
                .matcher(setting.getKey())
                .results()
                .forEach(name -> schemes.add(name.group(1))));
    Iterator<FileSystem> services =
        ServiceLoader.load(FileSystem.class, job.getClassLoader()).iterator();
    while (services.hasNext()) {
      try {
        schemes.add(services.next().getScheme());
      } catch (ServiceConfigurationError | UnsupportedOperationException cannotBeUsed) {
        // Hadoop leaves it out too.
      }
    }
    return schemes;
  }

  /** Returns the path of a write that was stopped, if there was one. */
  static Optional<String> stoppedWrite(File scratch) throws IOException {
    File note = new File(scratch, STOPPED);
    return note.exists() ? Optional.of(FileUtils.readFileToString(note, UTF_8)) : Optional.empty();
  }

  private static String implementationOf(String scheme) {
    return "fs." + scheme + ".impl";
  }

  private Path inside(Path path) throws IOException {
    Path full = fs.makeQualified(path);
    if (Storage.isLocal(full) && Storage.asFile(full).toPath().startsWith(folder)) {
      return path;
    }
    FileUtils.write(new File(folder, STOPPED), Storage.shortName(full), UTF_8);
    throw new IOException("a check does not write " + full);
  }

  @Override
  public FSDataOutputStream create(
      Path path,
      FsPermission permission,
      boolean overwrite,
      int buffer,
      short replicas,
      long block,
      Progressable progress)
      throws IOException {
    return fs.create(inside(path), permission, overwrite, buffer, replicas, block, progress);
  }

  @Override
  public FSDataOutputStream create(
      Path path,
      FsPermission permission,
      EnumSet<CreateFlag> flags,
      int buffer,
      short replicas,
      long block,
      Progressable progress,
      Options.ChecksumOpt checksum)
      throws IOException {
    return fs.create(inside(path), permission, flags, buffer, replicas, block, progress, checksum);
  }

  @Override
  public FSDataOutputStream createNonRecursive(
      Path path,
      FsPermission permission,
      EnumSet<CreateFlag> flags,
      int buffer,
      short replicas,
      long block,
      Progressable progress)
      throws IOException {
    return fs.createNonRecursive(
        inside(path), permission, flags, buffer, replicas, block, progress);
  }

  @Override
  public FSDataOutputStreamBuilder<?, ?> createFile(Path path) {
    return fs.createFile(Failable.apply(this::inside, path));
  }

  @Override
  public FSDataOutputStream append(Path path, int buffer, Progressable progress)
      throws IOException {
    return fs.append(inside(path), buffer, progress);
  }

  @Override
  public FSDataOutputStreamBuilder<?, ?> appendFile(Path path) {
    return fs.appendFile(Failable.apply(this::inside, path));
  }

  @Override
  public void concat(Path target, Path[] sources) throws IOException {
    for (Path source : sources) {
      inside(source);
    }
    fs.concat(inside(target), sources);
  }

  @Override
  public boolean truncate(Path path, long length) throws IOException {
    return fs.truncate(inside(path), length);
  }

  @Override
  public boolean rename(Path from, Path to) throws IOException {
    return fs.rename(inside(from), inside(to));
  }

  @Override
  public boolean delete(Path path, boolean recursive) throws IOException {
    return fs.delete(inside(path), recursive);
  }

  @Override
  public boolean mkdirs(Path path) throws IOException {
    return fs.mkdirs(inside(path));
  }

  @Override
  public boolean mkdirs(Path path, FsPermission permission) throws IOException {
    return fs.mkdirs(inside(path), permission);
  }

  @Override
  public void setPermission(Path path, FsPermission permission) throws IOException {
    fs.setPermission(inside(path), permission);
  }

  @Override
  public void setTimes(Path path, long modified, long accessed) throws IOException {
    fs.setTimes(inside(path), modified, accessed);
  }

  @Override
  public void copyFromLocalFile(boolean deletes, Path from, Path to) throws IOException {
    copyFromLocalFile(deletes, true, from, to);
  }

  @Override
  public void copyFromLocalFile(boolean deletes, boolean overwrite, Path from, Path to)
      throws IOException {
    copyFromLocalFile(deletes, overwrite, new Path[] {from}, to);
  }

  @Override
  public void copyFromLocalFile(boolean deletes, boolean overwrite, Path[] from, Path to)
      throws IOException {
    for (Path source : deletes ? from : new Path[0]) {
      inside(source);
    }
    fs.copyFromLocalFile(deletes, overwrite, from, inside(to));
  }

  @Override
  public void copyToLocalFile(boolean deletes, Path from, Path to) throws IOException {
    fs.copyToLocalFile(
        deletes, deletes ? inside(from) : from, inside(Storage.local(Storage.asFile(to))));
  }
}
