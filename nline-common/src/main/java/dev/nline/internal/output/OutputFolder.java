package dev.nline.internal.output;

import static java.util.Objects.requireNonNull;

import dev.nline.internal.files.InputFile;
import dev.nline.internal.files.RunException;
import dev.nline.internal.files.Scratch;
import dev.nline.internal.files.Storage;
import dev.nline.text.Printable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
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
  private boolean overwrite;
  private final Predicate<Path> isReport;
  private final Configuration conf;
  private final FileSystem fs;
  private @Nullable Staging staging;

  /** A file that {@code isReport} belongs to the result that it lies in. */
  public OutputFolder(
      String name, Path path, boolean overwrite, Predicate<Path> isReport, Configuration conf)
      throws IOException {
    this.name = name;
    this.path = Storage.real(path);
    this.overwrite = overwrite;
    this.isReport = isReport;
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
   * Refuses at once a folder that must not be written, and else takes the staging folder for it.
   */
  public Staging open(List<InputFile> inputs, KeptWork.Mode mode) throws IOException {
    if (fs.exists(path)) {
      overwrite |=
          canBeContinued()
              && (mode == KeptWork.Mode.RESUME || (mode == KeptWork.Mode.RESTART && lacksSplits()));

      requireNoInputInside(inputs);
      requireOverwrite();
    }
    Staging work = new Staging(name, path, fs);
    try {
      new Swap(path, work).recover();
      if (fs.exists(path)) {
        requireReplaceable();
      }
      Optional<String> stuck =
          fs.exists(path) ? Owners.firstUnmovable(fs, path, entries(fs, path)) : Optional.empty();
      if (stuck.isPresent()) {
        throw RunException.about(
            name,
            "holds %s, which you have no right to replace\nName another folder"
                .formatted(Printable.escape(stuck.get())));
      }
      staging = work;
      return work;
    } catch (IOException | RuntimeException e) {
      work.close();
      throw e;
    }
  }

  /**
   * Makes the staging folder's result the OUTPUT. If that is refused, the result is kept close by.
   */
  public void publish() throws IOException {
    Staging work = staging();
    try {
      if (fs.exists(path)) {
        requireReplaceable(); // again, since the job may have run for hours
      } else if (RENAME_AT_ONCE.contains(path.toUri().getScheme())) {
        rename(work.result());

        return;
      }
      fs.mkdirs(path);
      Swap swap = new Swap(path, work);
      swap.run();

      tidy(swap);
    } catch (IOException e) {
      Thread.interrupted();
      String why =
          e instanceof RunException
              ? String.valueOf(e.getMessage())
              : Printable.escape(name + ": cannot be replaced: " + e.getMessage());
      throw new RunException(
          why
              + "\nThe new result is complete, and was kept in "
              + Printable.escape(Storage.shown(work.setResultAside())),
          e);
    }
  }

  /** Returns the names in a folder, less the kit's own hidden folders. */
  static List<String> entries(FileSystem fs, Path folder) throws IOException {
    return Storage.names(fs, folder).stream()
        .filter(entry -> !entry.startsWith(Scratch.PREFIX))
        .toList();
  }

  private static void tidy(Swap swap) {
    try {
      swap.recover();
    } catch (IOException e) {
      LoggerFactory.getLogger(OutputFolder.class)
          .warn("The earlier result stays until the next run", e);
    }
  }

  private void rename(Path result) throws IOException {
    fs.mkdirs(path.getParent());
    Storage.move(fs, result, path);
    // If another run got in between, HDFS has moved our folder into theirs.
    Path inside = new Path(path, result.getName());
    if (fs.exists(inside)) {
      Storage.move(fs, inside, result);
      throw alreadyExists();
    }
  }

  private void requireNoInputInside(List<InputFile> inputs) throws IOException {
    for (InputFile input : inputs) {
      Path real = Storage.real(input.path());
      if (real.equals(path)) {
        throw RunException.about(name, "is an input\nName a new folder as the last argument");
      }
      if (Storage.isWithin(real, path, conf) || Storage.isWithin(input.path(), path, conf)) {
        throw RunException.about(
            name,
            "holds the input " + Printable.escape(input.name()) + "\nName another output folder");
      }
    }
  }

  private void requireOverwrite() throws IOException {
    if (!isFolder(path)) {
      throw RunException.about(
          name, "is a file, which --overwrite never replaces\nName a folder as the last argument");
    }
    if (!overwrite) {
      throw alreadyExists();
    }
  }

  private void requireReplaceable() throws IOException {
    requireOverwrite();
    Optional<String> foreign = ResultFiles.firstForeign(fs, path, isReport);
    if (foreign.isPresent()) {
      throw RunException.about(
          name,
          "holds %s, which no job wrote, so --overwrite will not replace it\nName another folder"
              .formatted(Printable.escape(foreign.get())));
    }
  }

  /** Says whether it is the published result of a job that keeps work. */
  boolean canBeContinued() throws IOException {
    return fs.exists(new Path(path, ResultFiles.SPLITS));
  }

  private boolean lacksSplits() throws IOException {
    return !fs.exists(new Path(path, FileOutputCommitter.SUCCEEDED_FILE_NAME));
  }

  String name() {
    return name;
  }

  RunException refused(String why) {
    return RunException.about(name, why);
  }

  private RunException alreadyExists() throws IOException {
    if (canBeContinued()) {
      return refused(
          "already exists\nGo on from there with --resume, or run every split again with "
              + (lacksSplits() ? "--restart" : "--restart --overwrite"));
    }
    return RunException.about(
        name, "already exists\nName another folder, or replace a result with --overwrite");
  }

  private boolean isFolder(Path entry) throws IOException {
    return fs.getFileStatus(entry).isDirectory();
  }
}
