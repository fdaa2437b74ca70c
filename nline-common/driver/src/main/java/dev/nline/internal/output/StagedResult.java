package dev.nline.internal.output;

import static java.util.Objects.requireNonNull;

import dev.nline.internal.commit.Manifest;
import dev.nline.internal.files.Folders;
import dev.nline.internal.files.RunException;
import dev.nline.internal.files.Storage;
import dev.nline.internal.process.CommandFiles;
import dev.nline.internal.split.Plan;
import dev.nline.internal.task.TaskNote;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;

/** Turns what a job that succeeded has staged into a result, once it is proved to be whole. */
final class StagedResult {
  private final OutputFolder output;
  private final Staging staging;
  private final FileSystem fs;
  private final StagedSplits splits;
  private final Plan plan;
  private final Configuration conf;

  StagedResult(OutputFolder output, StagedSplits splits, Plan plan, Configuration conf) {
    this.output = output;
    this.splits = splits;
    this.plan = plan;
    this.conf = conf;
    staging = output.staging();
    fs = staging.fileSystem();
  }

  /** For a job that keeps no work. Takes and returns the tasks that Hadoop was allowed to lose. */
  List<TaskNote> ofJobsOwnCommitter(List<TaskNote> lost) throws IOException {
    requireSomeSplit(lost, lost.stream().filter(TaskNote::isMap).count() < plan.tasks());
    Set<Integer> lostMaps =
        lost.stream().filter(TaskNote::isMap).map(TaskNote::number).collect(Collectors.toSet());
    for (String file :
        lostMaps.isEmpty()
            ? Set.<String>of()
            : Folders.filesUnder(fs, staging.jobOutput()).keySet()) {
      if (plan.others().isEmpty() && lostMaps.contains(StagedSplits.splitOf(file).orElse(-1))) {
        fs.delete(Storage.child(staging.jobOutput(), file), false); // written past the committer
      }
    }
    if (lacksPartFiles(lost)) {
      throw filesWereRemoved();
    }
    takeJobOutput(lost.isEmpty());
    settleHeader();
    ResultFiles.writeList(fs, staging.result(), List.of());
    return lost;
  }

  /**
   * For a job that keeps work. Takes its tasks' failures, and returns one for each split that is
   * missing.
   */
  List<TaskNote> ofFinishedSplits(List<TaskNote> failures, WorkFile record) throws IOException {
    SortedMap<Integer, Manifest> done = splits.manifests();
    List<String> unclaimed = splits.claimLooseFiles(done);
    Map<String, Long> files = splits.files();
    if ((done.size() < plan.tasks() && conf.getInt(MRJobConfig.MAP_FAILURES_MAX_PERCENT, 0) == 0)
        || !done.values().stream().allMatch(manifest -> manifest.isMetBy(files))) {
      throw filesWereRemoved();
    }
    Map<Integer, TaskNote> failed = new TreeMap<>();
    IntStream.range(0, plan.tasks())
        .filter(split -> !done.containsKey(split))
        .forEach(split -> failed.put(split, TaskNote.ofLost(plan, true, split)));
    failures.forEach(note -> failed.replace(note.number(), note));
    List<TaskNote> lost = List.copyOf(failed.values());
    // A split whose lines were all set aside shows nothing about the job.
    requireSomeSplit(
        lost,
        done.entrySet().stream()
            .anyMatch(
                split ->
                    split.getValue().rejectedLines() < plan.splits().get(split.getKey()).lines()));

    splits.deleteFilesOtherThan(done);
    Optional<String> headerFile = settleHeader();
    Manifest first = done.get(0);
    if (headerFile.isPresent() && first != null) { // its own part file was empty
      first
          .files()
          .keySet()
          .removeIf(file -> ResultFiles.withoutChecksum(file).equals(headerFile.get()));
      first.write(fs, staging.manifests(), 0);
    }
    SplitLog.write(fs.create(new Path(staging.result(), SplitLog.NAME)), plan, done, failed);
    record.with(done, headerFile).write(fs, new Path(staging.result(), ResultFiles.SPLITS));
    ResultFiles.writeList(fs, staging.result(), unclaimed);
    takeJobOutput(lost.isEmpty());
    return lost;
  }

  private static void requireSomeSplit(List<TaskNote> lost, boolean someHasFinished)
      throws RunException {
    if (!lost.isEmpty() && !someHasFinished) {
      throw requireNonNull(lost.get(0).failure())
          .asException("every split failed, so nothing was written\n");
    }
  }

  private Optional<String> settleHeader() throws IOException {
    return conf.getBoolean(CommandFiles.OUTPUT_HEADER, false)
        ? OutputHeader.settle(plan, staging.result(), conf, splits::forget)
        : Optional.empty();
  }

  /** Hadoop's own formats write a file for each task, also an empty one. */
  private boolean lacksPartFiles(List<TaskNote> lost) throws IOException {
    Class<?> format = conf.getClass(MRJobConfig.OUTPUT_FORMAT_CLASS_ATTR, TextOutputFormat.class);
    boolean writesFiles =
        FileOutputFormat.class.isAssignableFrom(format)
            && format.getName().startsWith("org.apache.hadoop.")
            && conf.get("mapred.output.format.class") == null;
    int reducers = conf.getInt(MRJobConfig.NUM_REDUCES, 1);
    long lostWriters = lost.stream().filter(note -> note.isMap() == (reducers == 0)).count();
    return writesFiles
        && Folders.filesUnder(fs, staging.jobOutput(), name -> !Storage.isHidden(name)).size()
            < (reducers == 0 ? plan.tasks() : reducers) - lostWriters;
  }

  /** Takes what the job's committer and its own code wrote. Beside kept work, that is little. */
  private void takeJobOutput(boolean isWhole) throws IOException {
    Path from = staging.jobOutput();
    if (!isWhole) {
      fs.delete(new Path(from, FileOutputCommitter.SUCCEEDED_FILE_NAME), false);
      fs.delete(new Path(from, FileOutputCommitter.PENDING_DIR_NAME), true);
    }
    if (fs.exists(from) && Storage.namesIfAny(fs, staging.result()).isEmpty()) {
      fs.delete(staging.result(), true);
      Storage.move(fs, from, staging.result());
    }
    for (String file : Folders.filesUnder(fs, from).keySet()) {
      Folders.moveFile(fs, Storage.child(from, file), Storage.child(staging.result(), file));
    }
  }

  private RunException filesWereRemoved() {
    return output.refused(
        "files of the result were removed or changed while the job ran, so it was not written\nRun the job again");
  }
}
