package dev.nline.internal.output;

import static java.util.Objects.requireNonNull;

import dev.nline.internal.disk.Folders;
import dev.nline.internal.disk.SharedLink;
import dev.nline.internal.files.RunException;
import dev.nline.internal.files.Scratch;
import dev.nline.internal.files.Storage;
import dev.nline.internal.settings.Settings;
import dev.nline.internal.submit.Ending;
import dev.nline.internal.submit.HadoopClient;
import dev.nline.text.Printable;
import java.io.Closeable;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A job's OUTPUT. It ends as the complete new result, or just as it was. */
public final class OutputFolder {
  /**
   * These rename a folder in one step. An object store does it file by file, {@code _SUCCESS}
   * first.
   */
  private static final Set<String> RENAME_AT_ONCE =
      Set.of("file", "hdfs", "viewfs", "webhdfs", "swebhdfs");

  private final String name;
  private final Path path;
  private final Predicate<Path> mayStay;
  private final Configuration conf;
  private final FileSystem fs;
  private @Nullable Staging staging;

  /** What {@code mayStay}, such as a report, is left beside a result. */
  public OutputFolder(String name, Path path, Predicate<Path> mayStay, Configuration conf)
      throws IOException {
    if (Storage.isLocal(path)) {
      SharedLink.requireNoneOnWayTo(Storage.asFile(path).toPath());
    }
    this.name = name;
    this.path = Storage.real(path);
    this.mayStay = mayStay;
    this.conf = conf;
    fs = Storage.of(this.path, conf);
  }

  public Staging staging() {
    return requireNonNull(staging, "open() comes first");
  }

  public Path path() {
    return path;
  }

  /**
   * Takes the staging folder for this run alone, and mends what a killed run has left half done.
   */
  public void open(Consumer<Closeable> cleanup) throws IOException {
    staging = new Staging(name, path, fs);
    cleanup.accept(staging);
    requireEnded(staging.earlierJob());
    Swap swap = new Swap(path, staging);
    // On an object store, a rename gives a file a new time, so an edit cannot be told from that.
    Optional<String> edited =
        RENAME_AT_ONCE.contains(path.toUri().getScheme())
            ? swap.firstEditedSince()
            : Optional.empty();
    if (edited.isPresent()) {
      throw refused(new UsersFile(edited.get(), UsersFile.Reason.EDITED).refusal().message());
    }
    swap.recover();
  }

  /**
   * Refuses an OUTPUT that is a file, or that holds one of these inputs. Each has its name for the
   * user.
   */
  public void requireFolderWithout(Map<Path, String> inputs) throws IOException {
    if (fs.exists(path)) {
      requireNoInputInside(inputs);
      requireFolder();
    }
  }

  /** Returns what is in it, if it exists. */
  public Optional<ResultFiles> files() throws IOException {
    return fs.exists(path) ? Optional.of(ResultFiles.in(fs, path, mayStay)) : Optional.empty();
  }

  /** Takes what {@link #files} has found. */
  public void requireRightToReplace(Optional<ResultFiles> files) throws IOException {
    if (files.isEmpty()) {
      return;
    }
    List<String> entries =
        files.get().written().keySet().stream()
            .map(file -> StringUtils.substringBefore(file, "/"))
            .distinct()
            .toList();
    Optional<String> stuck = Owners.firstUnmovable(fs, path, entries);
    if (stuck.isPresent()) {
      throw refused(
          "holds %s, which you have no right to replace\nName another folder"
              .formatted(Printable.escape(stuck.get())));
    }
  }

  /** Makes the staged result the OUTPUT. It replaces only files that the run saw at its start. */
  public void publish(Optional<ResultFiles> seen) throws RunException {
    publish(seen, false);
  }

  /**
   * Like {@link #publish}, but a file that has appeared since stays beside the result. The tasks of
   * a plain program may write there by paths of their own.
   */
  void publishBesideNewFiles(Optional<ResultFiles> seen) throws RunException {
    publish(seen, true);
  }

  private void publish(Optional<ResultFiles> seen, boolean allowsNewFiles) throws RunException {
    try {
      replace(seen, allowsNewFiles);
    } catch (IOException e) {
      Thread.interrupted();
      throw e instanceof RunException explained
          ? explained
          : new RunException(Printable.escape(name + ": cannot be replaced: " + e.getMessage()), e);
    }
  }

  private void replace(Optional<ResultFiles> seen, boolean allowsNewFiles) throws IOException {
    Staging work = staging();
    if (!fs.exists(path) && RENAME_AT_ONCE.contains(path.toUri().getScheme())) {
      rename(work.result());
      return;
    }
    if (fs.exists(path)) {
      requireFolder();
    }
    fs.mkdirs(path);
    ResultFiles files = files().orElseThrow();
    Set<String> outgoing = allowsNewFiles ? files.unchangedSince(seen) : files.written().keySet();
    Collection<String> staying = allowsNewFiles ? allFilesBut(outgoing) : files.hidden();
    // Whoever reads the result would take a new part file for a part of it.
    Optional<String> written =
        allowsNewFiles
            ? staying.stream().filter(file -> file.startsWith("part-")).findFirst()
            : files.firstWrittenSince(seen);
    if (written.isPresent()) {
      throw refused(
          "%s appeared or changed there while the job ran\nMove it elsewhere. If the job itself wrote it, make the job write under FileOutputFormat.getWorkOutputPath"
              .formatted(Printable.escape(written.get())));
    }
    Optional<String> inTheWay =
        ResultFiles.firstInTheWayOf(
            new TreeSet<>(Folders.filesUnder(fs, work.result()).keySet()), staying);
    if (inTheWay.isPresent()) {
      throw refused(
          "holds %s, which no job wrote, and the result needs that name\nMove it elsewhere"
              .formatted(Printable.escape(inTheWay.get())));
    }
    Swap swap = new Swap(path, work);
    swap.run(outgoing);
    try {
      swap.recover();
    } catch (IOException e) {
      LoggerFactory.getLogger(OutputFolder.class)
          .warn("The earlier result stays until the next run", e);
    }
  }

  /** Returns its name as the user typed it. */
  public String name() {
    return name;
  }

  /** Returns the error for a job whose end is not known, with more lines to follow. */
  public RunException notWritten(Ending.UnknownException cause, String more) {
    return new RunException(
        Printable.escape(name) + ": was not written: " + cause.getMessage() + more, cause);
  }

  public RunException refused(String why) {
    return RunException.about(name, why);
  }

  private void rename(Path result) throws IOException {
    fs.mkdirs(path.getParent());
    Storage.move(fs, result, path);
    // If another run got in between, HDFS has moved our folder into theirs.
    Path inside = new Path(path, result.getName());
    if (fs.exists(inside)) {
      Storage.move(fs, inside, result);
      throw refused("appeared while the job ran");
    }
  }

  private Set<String> allFilesBut(Set<String> outgoing) throws IOException {
    return Folders.filesUnder(
            fs, path, file -> !file.startsWith(Scratch.PREFIX) && !outgoing.contains(file))
        .keySet();
  }

  /** A job on a cluster outlives a client that was killed. */
  private void requireEnded(Optional<String> earlierJob) throws IOException {
    if (earlierJob.isPresent()
        && !Settings.runsLocally(conf)
        && HadoopClient.isRunning(earlierJob.get(), conf)) {
      throw refused(
          "another run is writing it at the same time\nWait for it, or end it with: mapred job -kill "
              + Printable.escape(earlierJob.get()));
    }
  }

  private void requireNoInputInside(Map<Path, String> inputs) throws IOException {
    for (Map.Entry<Path, String> input : inputs.entrySet()) {
      Path real = Storage.real(input.getKey());
      if (real.equals(path)) {
        throw RunException.about(name, "is an input\nName a new folder for the output");
      }
      if (Storage.isWithin(real, path, conf) || Storage.isWithin(input.getKey(), path, conf)) {
        throw RunException.about(
            name,
            "holds the input "
                + Printable.escape(input.getValue())
                + "\nLeave that out of the inputs, or name another output folder");
      }
    }
  }

  private void requireFolder() throws IOException {
    if (!fs.getFileStatus(path).isDirectory()) {
      throw refused("is a file, which --overwrite never replaces\nName a folder for the output");
    }
  }
}
