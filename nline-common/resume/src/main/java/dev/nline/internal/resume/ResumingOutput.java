package dev.nline.internal.resume;

import dev.nline.internal.commit.KeepingCommitter;
import dev.nline.internal.commit.Manifest;
import dev.nline.internal.files.RunException;
import dev.nline.internal.files.Storage;
import dev.nline.internal.output.FinishingStep;
import dev.nline.internal.output.KeptSplits;
import dev.nline.internal.output.LostTask;
import dev.nline.internal.output.OutputFolder;
import dev.nline.internal.output.Published;
import dev.nline.internal.output.ResultFiles;
import dev.nline.internal.output.ResultNames;
import dev.nline.internal.output.RunOutput;
import dev.nline.internal.output.StagedResult;
import dev.nline.internal.process.CommandFiles;
import dev.nline.internal.split.Plan;
import dev.nline.internal.submit.Ending;
import dev.nline.text.Printable;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Counters;

/**
 * The output of a job that keeps its finished splits. Its result gets a record, so that a later run
 * can continue it. If it is not published, its splits stay in the staging folder.
 */
final class ResumingOutput implements RunOutput, KeptSplits {
  /**
   * What was found and decided as the run started.
   *
   * @param fingerprint that of this run
   * @param sentFiles the paths of the fingerprint's sent files
   */
  record Outset(
      EarlierRuns earlier, Decision.Go decision, Fingerprint fingerprint, List<Path> sentFiles) {}

  /** Looks at what this run leaves, and says how to run the splits that are still missing. */
  interface Adviser {
    String howToGoOn() throws IOException;
  }

  private final OutputFolder output;
  private final StagedSplits staged;
  private final Plan plan;

  private final Outset outset;
  private final Adviser adviser;
  private final Consumer<String> warnings;
  private boolean replacesOutput;
  private boolean lacksSplits;
  private boolean isPublished;

  /** Stages the reused splits, and tells the job's tasks to skip them. */
  ResumingOutput(
      OutputFolder output,
      Plan plan,
      Configuration conf,
      Outset outset,
      Adviser adviser,
      Consumer<String> warnings)
      throws IOException {
    this.output = output;
    this.plan = plan;

    this.outset = outset;
    this.adviser = adviser;
    this.warnings = warnings;
    staged = new StagedSplits(output);
    replacesOutput = outset.earlier.hasResult() && !outset.decision.continuesOutput();

    SortedMap<Integer, Decision.Reused> reused = outset.decision.reused();
    byte[] onlyHeader =
        reused.isEmpty() || !conf.getBoolean(CommandFiles.OUTPUT_HEADER, false)
            ? new byte[0]
            : OlderWork.headerAboutToBeLost(
                outset.decision, plan, staged.folderOf(outset.decision.sources().get(0)), conf);
    output.staging().deleteLastJobsFiles();
    staged.become(reused, WorkFile.of(outset.fingerprint, replacesOutput));
    if (onlyHeader.length > 0) {
      staged.addFile(
          reused.firstKey(),
          CommandFiles.headerName(plan.splits().get(reused.firstKey())),
          onlyHeader);
    }
    KeepingCommitter.skip(conf, reused.keySet());
  }

  @Override
  public KeptSplits keptSplits() {
    return this;
  }

  @Override
  public Set<Integer> reused() {
    return outset.decision.reused().keySet();
  }

  @Override
  public Optional<Set<Integer>> finished() throws IOException {
    return Optional.of(staged.finished());
  }

  @Override
  public void addReusedCounts(Counters counters) {
    outset.decision.reused().values().forEach(split -> split.manifest().counts().addTo(counters));
  }

  @Override
  public void complete(List<LostTask> lost, FinishingStep lastStep) throws IOException {
    StagedResult result = new StagedResult(output);
    SortedMap<Integer, Manifest> done = staged.manifests();
    staged.claimLooseFiles(done, plan.tasks());
    Map<Integer, LostTask> failed =
        lost.stream().collect(Collectors.toMap(LostTask::number, task -> task));
    Map<String, Long> files = staged.files();
    if (!IntStream.range(0, plan.tasks())
            .allMatch(split -> done.containsKey(split) || failed.containsKey(split))
        || !done.values().stream().allMatch(manifest -> manifest.isMetBy(files))) {
      throw result.filesWereRemoved();
    }
    // A split whose lines were all set aside shows nothing about the job.
    result.requireSomeSplit(
        lost,
        done.entrySet().stream()
            .anyMatch(
                split ->
                    split.getValue().rejectedLines() < plan.splits().get(split.getKey()).lines()));
    staged.deleteFilesOtherThan(done.values());
    writeRecord(done, failed, lastStep.finish(output.staging().result(), this::forget));
    result.takeJobOutput(lost.isEmpty());
    lacksSplits = !lost.isEmpty();
  }

  /** If a wrong split may have come from OUTPUT, the next run must not find it there again. */
  private void forget(int split) throws IOException {
    if (!replacesOutput && outset.earlier.hasResult() && reused().contains(split)) {
      replacesOutput = true;
      staged.setFingerprint(WorkFile.of(outset.fingerprint, true));
    }
    staged.forget(split);
  }

  /**
   * Takes the file that the finishing step wrote. That belongs to no split, whatever its name is.
   */
  private void writeRecord(
      SortedMap<Integer, Manifest> done, Map<Integer, LostTask> failed, Optional<String> stepsFile)
      throws IOException {
    FileSystem fs = output.staging().fileSystem();
    Path result = output.staging().result();
    for (Map.Entry<Integer, Manifest> split : done.entrySet()) {
      if (stepsFile.isPresent()
          && split
              .getValue()
              .files()
              .keySet()
              .removeIf(file -> ResultNames.withoutChecksum(file).equals(stepsFile.get()))) {
        staged.write(split.getKey(), split.getValue());
      }
    }
    SplitLog.write(fs.create(new Path(result, ResultNames.LOG)), plan, done, failed);
    Map<String, Long> otherFiles = new HashMap<>();
    for (String file : Stream.concat(stepsFile.stream(), Stream.of(ResultNames.LOG)).toList()) {
      otherFiles.put(file, fs.getFileStatus(new Path(result, file)).getLen());
    }
    WorkFile.of(outset.fingerprint, replacesOutput)
        .with(done, stepsFile, otherFiles)
        .write(fs, new Path(result, ResultNames.RECORD));
    ResultFiles.writeList(fs, result, List.copyOf(staged.looseFiles().keySet()));
  }

  /** If OUTPUT cannot take the result, that stays as kept work. */
  @Override
  public Published publish() throws IOException {
    output.publish(outset.earlier.output());
    isPublished = true;
    Map<String, String> facts =
        reused().isEmpty()
            ? Map.of()
            : Map.of("kept", Printable.count(reused().size(), "split") + " of an earlier run");
    Map<String, String> doubts = new LinkedHashMap<>();
    if (outset.decision.countDropped() > 0) {
      doubts.put(
          "drop",
          Printable.count(outset.decision.countDropped(), "finished split")
              + " of an earlier run dropped");
    }
    if (!outset.fingerprint.olderVersions().isEmpty()) {
      doubts.put(
          "mixed",
          changedSentFiles()
              + ". To run every split again, give --restart --overwrite in place of --resume");
    }
    return new Published(
        output.path(),
        facts,
        doubts,
        lacksSplits ? Optional.of(adviser.howToGoOn()) : Optional.empty());
  }

  private String changedSentFiles() {
    return IntStream.range(0, outset.sentFiles.size())
        .filter(file -> outset.fingerprint.splitsWithOlder(file) > 0)
        .mapToObj(
            file ->
                "%s has changed, and %s used the old one"
                    .formatted(
                        Printable.escape(Storage.shortName(outset.sentFiles.get(file))),
                        Printable.count(outset.fingerprint.splitsWithOlder(file), "split")))
        .collect(Collectors.joining("; "));
  }

  @Override
  public RunException unproved(Ending.UnknownException cause) {
    return output.notWritten(cause, "");
  }

  /** Lets the staging folder go, unless it holds something that a later run needs. */
  @Override
  public void close() throws IOException {
    if (isPublished) {
      staged.release();
      return;
    }
    int dropped = outset.decision.dropped().getOrDefault(KeptWork.Place.STAGING, 0);
    if (dropped > 0) {
      warnings.accept(
          Printable.count(dropped, "finished split") + " of the earlier run could not be used");
    }
    Map<String, Long> files = staged.files();
    long kept =
        staged.manifests().values().stream().filter(manifest -> manifest.isMetBy(files)).count();
    boolean isRestartOfResult =
        replacesOutput
            && outset
                .earlier
                .published()
                .filter(result -> Reuse.isOfSameJob(outset.fingerprint, result.fingerprint()))
                .isPresent();
    if (kept > 0) {
      warnings.accept(
          "%s of %s %s finished and kept. %s"
              .formatted(
                  Printable.number(kept),
                  Printable.count(plan.tasks(), "split"),
                  kept == 1 ? "is" : "are",
                  adviser.howToGoOn()));
    } else if (!isRestartOfResult) {
      staged.release();
    }
  }
}
