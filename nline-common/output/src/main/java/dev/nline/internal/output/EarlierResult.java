package dev.nline.internal.output;

import static java.util.Objects.requireNonNullElse;

import dev.nline.internal.files.Folders;
import dev.nline.internal.files.RunException;
import dev.nline.internal.files.Scratch;
import dev.nline.internal.files.Storage;
import dev.nline.text.Printable;
import java.io.Closeable;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.jspecify.annotations.Nullable;

/**
 * Makes way for a plain program's job, which writes its output folder itself and needs that to be
 * absent. The folder of an earlier run waits beside it, and comes back unless the job succeeds.
 */
public final class EarlierResult implements Closeable {
  private final Path output;
  private final FileSystem fs;
  private final Predicate<Path> isReport;

  /** Its name is fixed, so that the next run finds what a killed one has left. */
  private final Path shelter;

  private final Path earlier;
  private final boolean isLink;
  private @Nullable Closeable lock;

  /** Changes nothing yet. A file that {@code isReport} may stay beside a result. */
  public EarlierResult(Path output, Predicate<Path> isReport, Configuration conf)
      throws IOException {
    fs = Storage.of(output, conf);
    this.output = Storage.real(fs.makeQualified(output));
    this.isReport = isReport;
    isLink =
        Storage.isLocal(this.output)
            && FileUtils.isSymlink(Storage.asFile(fs.makeQualified(output)));
    shelter =
        new Path(
            requireNonNullElse(this.output.getParent(), this.output),
            Scratch.PREFIX + "earlier-" + Digests.of(output.getName()).substring(0, 16));
    earlier = new Path(shelter, "result");
  }

  public Path output() {
    return output;
  }

  public boolean exists() throws IOException {
    return fs.exists(output);
  }

  /** Returns where the earlier result lies, while it is out of the way. */
  public Optional<Path> waitingAt() throws IOException {
    return fs.exists(earlier) ? Optional.of(earlier) : Optional.empty();
  }

  /** Refuses a folder that holds one of these inputs, or anything but a result. */
  public void requireReplaceable(Collection<Path> inputs) throws IOException {
    if (!exists()) {
      return;
    }
    for (Path input : inputs) {
      if (Storage.isWithin(Storage.real(input), output, fs.getConf())
          || Storage.isWithin(input, output, fs.getConf())) {
        throw refused(
            "is an input or holds one, so it is never replaced\nName another output folder");
      }
    }
    if (isLink) { // the job would write through a link that leads nowhere
      throw refused(
          "is named through a link, so --overwrite cannot replace it\nName this folder itself as the output");
    }
    if (!fs.getFileStatus(output).isDirectory()) {
      throw refused("is a file, which --overwrite never replaces\nName a folder for the output");
    }
    Optional<UsersFile> usersFile = ResultFiles.in(fs, output, isReport).foreign();
    if (usersFile.isPresent()) {
      throw refused(
          "holds %s, which may be a file of yours, so it is not replaced\nMove or delete that, or name another output folder"
              .formatted(Printable.escape(usersFile.get().name())));
    }
  }

  /** Moves the folder out of the way, if there is one. */
  public void makeWay(Collection<Path> inputs) throws IOException {
    if (!exists() && !fs.exists(shelter)) {
      return;
    }
    if (!fs.exists(shelter)) {
      requireReplaceable(inputs);
    } else if (!Owners.isOurs(fs, shelter)) {
      throw refused(
          "has the work of another user's run, in " + Printable.escape(Storage.shown(shelter)));
    }
    fs.mkdirs(shelter, Scratch.OWNER_ONLY);
    lock = RunLock.take(Storage.shortName(output), fs, new Path(shelter, "lock"));
    if (fs.exists(earlier)) { // a run was killed, before or after its job had succeeded
      if (fs.exists(new Path(output, FileOutputCommitter.SUCCEEDED_FILE_NAME))) {
        drop();
      } else {
        bringBack();
      }
    }
    requireReplaceable(inputs);
    if (exists()) {
      Storage.move(fs, output, earlier);
    }
  }

  /**
   * Takes the job's output for the result. Hidden files and reports of the earlier folder move into
   * it.
   */
  public void jobSucceeded() throws IOException {
    if (exists()) {
      ResultFiles.writeList(fs, output, List.of()); // so that the next run knows files of any name
    }
    drop();
  }

  /** Brings the earlier folder back, if it is still out of the way. */
  public void bringBack() throws IOException {
    if (lock == null || !fs.exists(earlier)) {
      return;
    }
    if (exists()) {
      deleteResultIn(output);
      if (Folders.filesUnder(fs, output).isEmpty()) {
        fs.delete(output, true);
      } else { // these may not be the job's
        Storage.move(
            fs, output, new Path(output.getParent(), Storage.uniqueName(Scratch.PREFIX + "kept-")));
      }
    }
    Storage.move(fs, earlier, output);
  }

  /**
   * Lets other runs have the folder. An earlier result that is still out of the way stays there.
   */
  @Override
  public void close() throws IOException {
    Closeable held = lock;
    lock = null;
    if (held != null) {
      try (held) {
        if (!fs.exists(earlier)) {
          fs.delete(shelter, true);
        }
      }
    }
  }

  private void drop() throws IOException {
    if (lock == null || !fs.exists(earlier)) {
      return;
    }
    if (!exists()) { // the job has written nothing to put in its place
      bringBack();
      return;
    }
    deleteResultIn(earlier);
    for (String name : Storage.names(fs, earlier)) {
      Path entry = Storage.child(earlier, name);
      if (!fs.exists(Storage.child(output, name))
          && (Storage.isHidden(name) || !Folders.filesUnder(fs, entry).isEmpty())) {
        Storage.move(fs, entry, Storage.child(output, name));
      }
    }
    fs.delete(earlier, true);
  }

  private void deleteResultIn(Path folder) throws IOException {
    for (String file : ResultFiles.in(fs, folder, isReport).written().keySet()) {
      fs.delete(Storage.child(folder, file), false);
    }
    fs.delete(new Path(folder, FileOutputCommitter.PENDING_DIR_NAME), true);
  }

  private RunException refused(String why) {
    return RunException.about(Storage.shortName(output), why);
  }
}
