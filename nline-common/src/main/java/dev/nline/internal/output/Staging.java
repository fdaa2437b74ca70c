package dev.nline.internal.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nline.internal.commit.KeepingCommitter;
import dev.nline.internal.files.Folders;
import dev.nline.internal.files.RunException;
import dev.nline.internal.files.Scratch;
import dev.nline.internal.files.Storage;
import dev.nline.internal.read.RejectedLines;
import dev.nline.internal.settings.Settings;
import dev.nline.text.Printable;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.slf4j.LoggerFactory;

/**
 * The private folder in which a result is made. It lies inside an OUTPUT that exists, and else
 * beside it, so its files are on the right disk and get the right group, ACL and encryption. Its
 * name is fixed: a later run can find it, and only one run at a time can have it.
 */
public final class Staging implements Closeable {
  static final String INSIDE = Scratch.PREFIX + "work";
  private static final String LOCK = "lock";

  private final FileSystem fs;
  private final Path output;
  private final Path root;
  private final Closeable lock;

  /** The folders above OUTPUT that were made for this run, the innermost first. */
  private final List<Path> newParents = new ArrayList<>();

  private boolean holdsUnpublishedResult;

  /** Makes the folder for an OUTPUT, or takes over the one that an earlier run left. */
  Staging(String name, Path output, FileSystem fs) throws IOException {
    this.fs = fs;
    this.output = output;
    Path above = output.getParent();
    for (; above != null && !fs.exists(above); above = above.getParent()) {
      newParents.add(above);
    }
    if (above != null && !fs.getFileStatus(above).isDirectory()) {
      throw RunException.about(
          Storage.shown(above), "is a file, so no folder can be written in it");
    }
    root = find();
    if (fs.exists(root) && !Owners.isOurs(fs, root)) {
      throw RunException.about(
          name, "has the work of another user's run, in " + Printable.escape(Storage.shown(root)));
    }
    try {
      // Create the inner folder before chmod, so that it inherits the default ACL and the group.
      if (!fs.mkdirs(jobOutput().getParent())) {
        throw new IOException("cannot make " + root);
      }
      fs.setPermission(root, Scratch.OWNER_ONLY);
    } catch (IOException e) {
      throw new RunException(
          Printable.escape(name) + ": cannot be written: check its folder's rights and free space",
          e);
    }
    lock = RunLock.take(name, fs, file(LOCK));
  }

  private Path find() throws IOException {
    if (output.isRoot()) {
      return new Path(output, INSIDE);
    }
    // Only OUTPUT's own name counts, so that the folder around it may be moved.
    Path beside =
        new Path(output.getParent(), INSIDE + "-" + Digests.of(output.getName()).substring(0, 16));
    Path usual = fs.exists(output) && !fs.exists(beside) ? new Path(output, INSIDE) : beside;
    return fs.exists(usual) ? usual : FormatOne.findStaging(output, fs).orElse(usual);
  }

  /** Returns a place for the notes of this run's tasks. */
  public Path notes() {
    return file("notes");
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

  /** Deletes all but the kept work, and makes a job write here. */
  void prepare(Configuration conf) throws IOException {
    conf.set(FileOutputFormat.OUTDIR, Settings.literal(jobOutput()));
    delete(jobOutput(), notes(), file("job-id"));
  }

  /**
   * Deletes the kept work. The fingerprint goes first, so that half of the rest counts for nothing.
   */
  void clear() throws IOException {
    delete(fingerprint(), manifests(), result());
    fs.mkdirs(result());
  }

  /** Hadoop's own formats write a file for each task, also an empty one. */
  boolean lacksPartFiles(int maps, Configuration conf) throws IOException {
    Class<?> format = conf.getClass(MRJobConfig.OUTPUT_FORMAT_CLASS_ATTR, TextOutputFormat.class);
    boolean writesFiles =
        FileOutputFormat.class.isAssignableFrom(format)
            && format.getName().startsWith("org.apache.hadoop.")
            && conf.get("mapred.output.format.class") == null;
    int reducers = conf.getInt(MRJobConfig.NUM_REDUCES, 1);
    return writesFiles
        && Folders.filesUnder(fs, jobOutput(), name -> !Storage.isHidden(name)).size()
            < (reducers == 0 ? maps : reducers);
  }

  /** Takes what the job's committer and its own code wrote. Beside kept work, that is little. */
  void addJobOutputToResult(boolean succeeded) throws IOException {
    if (!succeeded) {
      delete(new Path(jobOutput(), FileOutputCommitter.SUCCEEDED_FILE_NAME));
    }
    if (fs.exists(jobOutput()) && Storage.namesIfAny(fs, result()).isEmpty()) {
      delete(result());
      Storage.move(fs, jobOutput(), result());
    }
    for (String file : Folders.filesUnder(fs, jobOutput()).keySet()) {
      Folders.moveFile(fs, Storage.child(jobOutput(), file), Storage.child(result(), file));
    }
  }

  /** Takes the lists of bad lines from another job's output. */
  public void copyRejectedLines(Path otherOutput, Configuration conf) throws IOException {
    Path lists = new Path(otherOutput, RejectedLines.FOLDER);
    if (Storage.of(lists, conf).exists(lists)) {
      FileUtil.copy(Storage.of(lists, conf), lists, fs, jobOutput(), false, conf);
    }
  }

  /** Returns the first entry in the staged lists of bad lines. */
  public Optional<String> firstRejectedLine() throws IOException {
    Path folder = new Path(result(), RejectedLines.FOLDER);
    Optional<String> list =
        Storage.namesIfAny(fs, folder).stream().filter(name -> !Storage.isHidden(name)).findFirst();
    if (list.isEmpty()) {
      return Optional.empty();
    }
    try (BufferedReader in =
        new BufferedReader(new InputStreamReader(fs.open(new Path(folder, list.get())), UTF_8))) {
      return in.lines().findFirst();
    }
  }

  /** Moves a result that could not be published out of the next run's way, and says where it is. */
  Path setResultAside() {
    Path aside = new Path(root.getParent(), Storage.uniqueName(Scratch.PREFIX + "kept-"));
    try {
      if (!new Swap(output, this).isUnfinished()) {
        Storage.move(fs, result(), aside);
        return aside;
      }
    } catch (IOException e) {
      LoggerFactory.getLogger(Staging.class).warn("The result stays in the staging folder", e);
    }
    holdsUnpublishedResult = true;
    return result();
  }

  FileSystem fileSystem() {
    return fs;
  }

  Path result() {
    return file("draft/" + KeepingCommitter.RESULT);
  }

  Path manifests() {
    return file("draft/" + KeepingCommitter.MANIFESTS);
  }

  Path fingerprint() {
    return file("fingerprint");
  }

  Path file(String name) {
    return new Path(root, name);
  }

  private Path jobOutput() {
    return file("draft/job");
  }

  private void delete(Path... paths) throws IOException {
    for (Path path : paths) {
      fs.delete(path, true);
    }
  }

  /** Deletes the folder, unless it holds kept work or a part of some result. */
  @Override
  public void close() throws IOException {
    boolean isGone;
    try (lock) {
      if (holdsUnpublishedResult
          || fs.exists(fingerprint())
          || new Swap(output, this).isUnfinished()) {
        return;
      }
      isGone = fs.delete(root, true);
    }
    if (!isGone) { // Windows deletes no file that is open, as the lock was
      delete(root);
    }
    for (Path parent : newParents) {
      if (Storage.namesIfAny(fs, parent).isEmpty()) {
        fs.delete(parent, false);
      }
    }
  }
}
