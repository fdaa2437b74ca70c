package dev.nline.internal.output;

import dev.nline.internal.disk.Folders;
import dev.nline.internal.files.RunException;
import dev.nline.internal.files.Storage;
import dev.nline.internal.split.Plan;
import dev.nline.internal.submit.Ending;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;

/** The output of a job that keeps no work. Its own committer writes to the staging folder. */
public final class PlainOutput implements RunOutput {
  private final OutputFolder folder;
  private final Staging staging;
  private final FileSystem fs;
  private final Optional<ResultFiles> replaced;
  private final Plan plan;
  private final Configuration conf;

  /** Empties the staging folder. The result will replace these files of OUTPUT, and no others. */
  public PlainOutput(
      OutputFolder folder, Optional<ResultFiles> replaced, Plan plan, Configuration conf)
      throws IOException {
    this.folder = folder;
    this.replaced = replaced;
    this.plan = plan;
    this.conf = conf;
    staging = folder.staging();
    fs = staging.fileSystem();
    staging.deleteLastJobsFiles();
    staging.emptyResult();
  }

  /** Refuses an OUTPUT that exists, unless it may be overwritten and holds only a result. */
  public static Claim claim(OutputFolder folder, boolean overwrite) throws IOException {
    Optional<ResultFiles> found = folder.files();
    Optional<UsersFile> usersFile = found.flatMap(ResultFiles::foreign);
    if (found.isPresent() && !overwrite) {
      throw folder.refused(
          Refusal.ALREADY_EXISTS.or("replace a result with --overwrite").message()
              + usersFile.map(UsersFile::reminder).orElse(""));
    }
    if (usersFile.isPresent()) {
      throw folder.refused(usersFile.get().refusal().message());
    }
    folder.requireRightToReplace(found);
    return (plan, job) -> new PlainOutput(folder, found, plan, job.getConfiguration());
  }

  @Override
  public KeptSplits keptSplits() {
    return KeptSplits.NONE;
  }

  @Override
  public void complete(List<LostTask> lost, FinishingStep lastStep) throws IOException {
    StagedResult result = new StagedResult(folder);
    Set<Integer> lostMaps =
        lost.stream().filter(LostTask::isMap).map(LostTask::number).collect(Collectors.toSet());
    result.requireSomeSplit(lost, lostMaps.size() < plan.tasks());
    if (!lostMaps.isEmpty() && plan.others().isEmpty()) {
      deleteFilesOf(lostMaps);
    }
    if (lacksPartFiles(lost)) {
      throw result.filesWereRemoved();
    }
    result.takeJobOutput(lost.isEmpty());
    Optional<String> unused = lastStep.finish(staging.result(), split -> {});
    ResultFiles.writeList(fs, staging.result(), List.of());
  }

  @Override
  public Published publish() throws IOException {
    new StagedResult(folder).publishOrSpare(() -> folder.publish(replaced));
    return new Published(folder.path(), Map.of(), Map.of(), Optional.empty());
  }

  @Override
  public RunException unproved(Ending.UnknownException cause) throws IOException {
    return folder.notWritten(cause, new StagedResult(folder).spare(staging.jobOutput()));
  }

  /** A mapper may have written these past its committer, straight under the output path. */
  private void deleteFilesOf(Set<Integer> lostMaps) throws IOException {
    for (String file : Folders.filesUnder(fs, staging.jobOutput()).keySet()) {
      if (lostMaps.contains(ResultNames.splitOf(file, plan.tasks()).orElse(-1))) {
        fs.delete(Storage.child(staging.jobOutput(), file), false);
      }
    }
  }

  /** Hadoop's own formats write a file for each task, also an empty one. */
  private boolean lacksPartFiles(List<LostTask> lost) throws IOException {
    Class<?> format = conf.getClass(MRJobConfig.OUTPUT_FORMAT_CLASS_ATTR, TextOutputFormat.class);
    boolean writesFiles =
        FileOutputFormat.class.isAssignableFrom(format)
            && format.getName().startsWith("org.apache.hadoop.")
            && conf.get("mapred.output.format.class") == null;
    int reducers = conf.getInt(MRJobConfig.NUM_REDUCES, 1);
    long lostWriters = lost.stream().filter(task -> task.isMap() == (reducers == 0)).count();
    return writesFiles
        && Folders.filesUnder(fs, staging.jobOutput(), name -> !Storage.isHidden(name)).size()
            < (reducers == 0 ? plan.tasks() : reducers) - lostWriters;
  }
}
