package dev.nline.internal.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nline.internal.commit.ReceiptCommitter;
import dev.nline.internal.files.RunException;
import dev.nline.internal.files.Scratch;
import dev.nline.internal.files.Storage;
import dev.nline.internal.settings.Settings;
import dev.nline.text.Printable;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/**
 * The private folder in which a result is made. It lies inside an OUTPUT that exists, and else
 * beside it, so its files are on the right disk and get the right group, ACL and encryption. Its
 * name is fixed: a later run can find it, and only one run at a time can have it.
 */
public final class Staging implements Closeable {
  static final String INSIDE = Scratch.PREFIX + "work";

  private final FileSystem fs;
  private final Path root;
  private final Path output;
  private final Closeable lock;
  private boolean isKept;

  private Staging(FileSystem fs, Path root, Path output, Closeable lock) {
    this.output = output;
    this.fs = fs;
    this.root = root;
    this.lock = lock;
  }

  /** Makes the folder for an OUTPUT, or takes over the one that an earlier run left. */
  static Staging open(String name, Path output, FileSystem fs) throws IOException {
    Path root = find(output, fs);
    boolean isNew = !fs.exists(root);
    try {
      if (!isNew && !Owners.isOurs(fs, root)) {
        throw RunException.about(
            name,
            "has the work of another user's run, in " + Printable.escape(Storage.shown(root)));
      }
      // Create the inner folder before chmod, so that it inherits the default ACL and the group.
      if (!fs.mkdirs(new Path(root, "draft"))) {
        throw new IOException("cannot make " + root);
      }
      fs.setPermission(root, Scratch.OWNER_ONLY);
    } catch (RunException e) {
      throw e;
    } catch (IOException e) {
      throw new RunException(
          Printable.escape(name) + ": cannot be written: check its folder's rights and free space",
          e);
    }
    Staging work = new Staging(fs, root, output, RunLock.take(name, fs, new Path(root, "lock")));
    work.isKept = !isNew;
    return work;
  }

  /** Returns the folder that Hadoop is told to write. */
  public Path jobOutput() {
    return new Path(root, "draft/job");
  }

  /** Returns a place for the notes of this run's tasks. */
  public Path notes() {
    return new Path(root, "notes");
  }

  /** Leaves the job's id for a later run, since a job on a cluster outlives a killed client. */
  public void noteJob(JobID id) throws IOException {
    Storage.writeWhole(fs, file("job-id"), id.toString().getBytes(UTF_8));
  }

  /** Returns the id of the job that wrote here last. */
  public Optional<String> earlierJob() throws IOException {
    return fs.exists(file("job-id"))
        ? Optional.of(new String(Storage.readWhole(fs, file("job-id")), UTF_8))
        : Optional.empty();
  }

  /** Deletes all but the committed files and their receipts, and makes a job write here. */
  public void prepare(Configuration conf) throws IOException {
    conf.set(FileOutputFormat.OUTDIR, Settings.literal(jobOutput()));
    for (Path path : List.of(jobOutput(), notes(), file("job-id"))) {
      fs.delete(path, true);
    }
  }

  FileSystem fileSystem() {
    return fs;
  }

  Path result() {
    return new Path(root, "draft/" + ReceiptCommitter.RESULT);
  }

  Path receipts() {
    return new Path(root, "draft/" + ReceiptCommitter.RECEIPTS);
  }

  Path file(String name) {
    return new Path(root, name);
  }

  Path parent() {
    return root.getParent();
  }

  /**
   * Says whether the folder outlives this run. One that an earlier run left does, until told
   * otherwise.
   */
  void setKept(boolean kept) {
    isKept = kept;
  }

  @Override
  public void close() throws IOException {
    try (lock) {
      // An earlier result that is being swapped out must never be lost.
      if (!isKept && !new Swap(output, this).isUnfinished()) {
        fs.delete(root, true);
      }
    }
  }

  private static Path find(Path output, FileSystem fs) throws IOException {
    String beside = INSIDE + "-" + Fingerprint.hash(output.toUri().getPath()).substring(0, 16);
    // Missing parents are made only on success.
    Path nearest = output;
    while (!isFolder(fs, nearest) && !nearest.isRoot()) {
      nearest = nearest.getParent();
    }
    Path usual = new Path(nearest, nearest.equals(output) ? INSIDE : beside);
    // An earlier run has its folder higher up, if someone has made the missing ones since.
    for (Path above = nearest.getParent();
        above != null && !fs.exists(usual);
        above = above.getParent()) {
      if (isOurWork(fs, new Path(above, beside))) {
        return new Path(above, beside);
      }
    }
    return usual;
  }

  private static boolean isOurWork(FileSystem fs, Path place) {
    try {
      return fs.exists(place) && Owners.isOurs(fs, place);
    } catch (IOException noRightToLook) {
      return false;
    }
  }

  private static boolean isFolder(FileSystem fs, Path path) throws IOException {
    if (fs.exists(path) && !fs.getFileStatus(path).isDirectory()) {
      throw RunException.about(Storage.shown(path), "is a file, so no folder can be written in it");
    }
    return fs.exists(path);
  }
}
