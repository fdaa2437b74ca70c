package dev.nline.internal.output;

import static java.util.Objects.requireNonNull;

import dev.nline.input.BadLines;
import dev.nline.input.InputSettings;
import dev.nline.internal.commit.KeepingCommitter;
import dev.nline.internal.commit.Manifest;
import dev.nline.internal.files.Folders;
import dev.nline.internal.files.RunException;
import dev.nline.internal.files.Scratch;
import dev.nline.internal.files.Storage;
import dev.nline.internal.settings.Defaults;
import dev.nline.internal.settings.Settings;
import dev.nline.internal.split.Plan;
import dev.nline.internal.task.JobClasses;
import dev.nline.internal.task.TaskNote;
import dev.nline.text.Printable;
import java.io.Closeable;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jspecify.annotations.Nullable;

/**
 * The finished splits of a job with no reducers, from this run and from earlier ones. They lie in
 * the staging folder, and count only while a {@link Fingerprint} lies there too.
 */
public final class KeptWork implements Closeable {
  /**
   * Whether a job keeps its finished splits also without {@code --resume} or {@code --keep-going}.
   */
  public static final String KEEP_FINISHED_SPLITS = "nline.keep.finished.splits";

  /** What the user has said about the work of earlier runs. */
  public enum Mode {
    NONE,
    RESUME,
    RESTART
  }

  private enum State {
    /** What earlier runs left is as they left it, and stays so if this run ends now. */
    UNTOUCHED,
    /** This job keeps no work. Its own committer writes the result. */
    NOT_KEEPING,
    /** Tasks add their splits, and all of them stay if the run fails. */
    KEEPING,
    /** The result is whole. Once it is published, nothing is left to keep. */
    COMPLETE
  }

  /** A fact of a run that started afresh beside a published result: the two must never be mixed. */
  private static final String REPLACES_OUTPUT = "replaces output";

  private final OutputFolder output;
  private final Staging staging;
  private final FileSystem fs;
  private final Mode mode;
  private final Configuration conf;
  private final Map<String, String> settings;
  private final Consumer<String> remarks;
  private State state = State.UNTOUCHED;
  private @Nullable Fingerprint fingerprint;
  private SortedMap<Integer, Manifest> finished = new TreeMap<>();
  private boolean isInOutput;
  private int splits;

  /**
   * Finds the earlier work, and refuses a run that would throw it away unasked. The job then writes
   * to the staging folder.
   */
  public KeptWork(OutputFolder output, Mode mode, Configuration conf, Consumer<String> remarks)
      throws IOException {
    this.output = output;
    this.mode = mode;
    this.conf = conf;
    settings = Defaults.chosenForThisRun(conf);
    this.remarks = remarks;
    staging = output.staging();
    staging.prepare(conf);
    fs = staging.fileSystem();
    fingerprint = Fingerprint.read(fs, staging.fingerprint()).orElse(null);
    if (fingerprint != null) {
      if (!List.of("1", Fingerprint.FORMAT).contains(fingerprint.get("format"))
          && mode != Mode.RESTART) {
        throw unusable("its format is that of a later version of nline");
      }
      finished = withTheirFiles(Manifest.readAll(fs, staging.manifests()), staging.result());
    }
    if (mode == Mode.NONE && !finished.isEmpty()) {
      throw output.refused(
          "an earlier run has left %s\nGo on from there with --resume, or delete that work with --restart"
              .formatted(Printable.count(finished.size(), "finished split")));
    }
    if (mode == Mode.RESUME) {
      prepareResume();
    }
  }

  private void prepareResume() throws IOException {
    if (finished.isEmpty()
        && (fingerprint == null || fingerprint.get(REPLACES_OUTPUT).isEmpty())
        && output.canBeContinued()) {
      isInOutput = true;
      fingerprint = Fingerprint.read(fs, new Path(output.path(), ResultFiles.SPLITS)).orElseThrow();
      if (!fingerprint.get("format").equals(Fingerprint.FORMAT)) {
        throw unusable("its format is that of a later version of nline");
      }
      finished = withTheirFiles(fingerprint.manifests(), output.path());
    }
    // With more lines or other cores, auto would choose another N. Only auto packs files, though.
    if (fingerprint != null
        && !finished.isEmpty()
        && Settings.linesPerSplit(conf).isEmpty()
        && !conf.getBoolean(InputSettings.PACK_FILES, false)) {
      conf.set(InputSettings.LINES_PER_SPLIT, fingerprint.get("N"));
    }
  }

  /** Marks the splits that need not run again, and deletes the earlier work that is of no use. */
  public void start(Plan plan, boolean keepsGoing) throws IOException, InterruptedException {
    splits = plan.tasks();
    boolean mustKeep = mode == Mode.RESUME || keepsGoing;
    boolean keeps =
        (mustKeep || conf.getBoolean(KEEP_FINISHED_SPLITS, false))
            && conf.getInt(MRJobConfig.NUM_REDUCES, 1) == 0
            && plan.otherSplits() == 0
            && KeepingCommitter.install(conf);
    if (mustKeep && !keeps) {
      throw new RunException(
          "--resume and --keep-going need ExactNLineInputFormat, and output to files with no committer of the job's own");
    }
    Fingerprint now =
        keeps
            ? Fingerprint.of(plan.linesPerSplit(), settings, SplitKey.of(plan, output.name(), conf))
            : null;
    SortedMap<Integer, Manifest> usable =
        now != null && mode == Mode.RESUME && !finished.isEmpty()
            ? usable(plan, now)
            : new TreeMap<>();
    boolean replacesOutput = output.canBeContinued() && !isInOutput;
    if (usable.isEmpty() || isInOutput) {
      staging.clear();
    }
    keepOnly(usable);
    state = keeps ? State.KEEPING : State.NOT_KEEPING;
    finished = usable;
    fingerprint = now;
    if (now != null) {
      now.facts().put(REPLACES_OUTPUT, replacesOutput ? "yes" : "");
      now.write(
          fs, staging.fingerprint()); // last, so that it never vouches for another run's split
    }
    usable.keySet().forEach(split -> plan.splits().get(split).markFinished());
  }

  /** Returns what the splits that this run leaves out had committed. */
  public Collection<Manifest> reused() {
    return finished.values();
  }

  /** Returns how many splits are finished by now, if the job keeps them. */
  public OptionalInt countFinished() throws IOException {
    return state == State.KEEPING
        ? OptionalInt.of(
            (int)
                Storage.namesIfAny(fs, staging.manifests()).stream()
                    .filter(name -> !Storage.isHidden(name))
                    .count())
        : OptionalInt.empty();
  }

  /** Makes the staged result ready to be published, and returns the splits that it lacks. */
  public List<TaskNote> complete(Plan plan, List<TaskNote> failures) throws IOException {
    Map<Integer, TaskNote> failed = new TreeMap<>();
    boolean mayLoseTasks =
        Stream.of(MRJobConfig.MAP_FAILURES_MAX_PERCENT, MRJobConfig.REDUCE_FAILURES_MAXPERCENT)
            .anyMatch(key -> conf.getInt(key, 0) > 0);
    if (state == State.NOT_KEEPING) {
      if (!mayLoseTasks && staging.lacksPartFiles(splits, conf)) {
        throw filesWereRemoved();
      }
    } else {
      SortedMap<Integer, Manifest> done = Manifest.readAll(fs, staging.manifests());
      if ((done.size() < splits && !mayLoseTasks)
          || !withTheirFiles(done, staging.result()).equals(done)) {
        throw filesWereRemoved();
      }
      plan.splits().stream()
          .filter(split -> !done.containsKey(split.index()))
          .forEach(split -> failed.put(split.index(), TaskNote.ofLostSplit(split)));
      failures.forEach(note -> failed.replace(note.number(), note));
      deleteFilesOtherThan(done);
      SplitLog.write(fs.create(new Path(staging.result(), SplitLog.NAME)), plan, done, failed);
      requireNonNull(fingerprint).addManifests(done);
      fingerprint.write(fs, new Path(staging.result(), ResultFiles.SPLITS));
    }
    staging.addJobOutputToResult(failed.isEmpty());
    ResultFiles.record(fs, staging.result());
    state = State.COMPLETE;
    return List.copyOf(failed.values());
  }

  /** Lets the staging folder go, unless it holds something that a later run needs. */
  @Override
  public void close() throws IOException {
    if (state == State.UNTOUCHED || fingerprint == null) {
      return;
    }
    boolean isPublished =
        state == State.COMPLETE && Folders.filesUnder(fs, staging.result()).isEmpty();
    int kept =
        isPublished
            ? 0
            : withTheirFiles(Manifest.readAll(fs, staging.manifests()), staging.result()).size();
    if (kept == 0 && (isPublished || fingerprint.get(REPLACES_OUTPUT).isEmpty())) {
      fs.delete(staging.fingerprint(), false);
    } else if (kept > 0) {
      remarks.accept(
          "%s of %s finished and kept. To run only the others, give the same command with --resume"
              .formatted(
                  Printable.number(kept),
                  Printable.count(splits, "split") + (kept == 1 ? " is" : " are")));
    }
  }

  private SortedMap<Integer, Manifest> usable(Plan plan, Fingerprint now) throws IOException {
    Fingerprint earlier = requireNonNull(fingerprint);
    boolean isFormatOne = earlier.get("format").equals("1");
    Optional<String> setting =
        isFormatOne
            ? FormatOne.changedSetting(earlier, now, settings)
            : now.changedSetting(earlier);
    if (setting.isPresent()) {
      throw unusable(Printable.escape(setting.get()) + " has changed");
    }
    if (!earlier.get("N").equals(now.get("N"))) {
      throw unusable("N has changed from " + Printable.escape(earlier.get("N")));
    }
    if (isFormatOne && !FormatOne.hasSameInput(earlier, plan, conf)) {
      throw unusable("the input has changed, and nline 0.2 kept too little to tell where");
    }
    Fingerprint keys = isFormatOne ? now : earlier;
    boolean seesOffsets = !JobClasses.runsCommand(conf);
    SortedMap<Integer, Manifest> usable = new TreeMap<>(finished);
    usable
        .entrySet()
        .removeIf(
            split ->
                now.key(split.getKey())
                    .flatMap(
                        key ->
                            keys.key(split.getKey())
                                .filter(
                                    old ->
                                        key.matches(
                                            old, seesOffsets && split.getValue().readOffsets())))
                    .isEmpty());
    if (usable.isEmpty()) {
      throw unusable("the input has changed, and none of its splits is among the finished ones");
    }
    if (Settings.badLines(conf) == BadLines.FAIL) {
      usable.values().removeIf(Manifest::hasRejectedLines);
    }
    return usable;
  }

  private void keepOnly(SortedMap<Integer, Manifest> usable) throws IOException {
    if (isInOutput) {
      for (Map.Entry<Integer, Manifest> split : usable.entrySet()) {
        for (String file : split.getValue().files().keySet()) {
          Folders.copyFile(
              fs, Storage.child(output.path(), file), Storage.child(staging.result(), file));
        }
        split.getValue().write(fs, staging.manifests(), split.getKey());
      }
    } else if (!usable.isEmpty()) {
      for (int split : Manifest.readAll(fs, staging.manifests()).keySet()) {
        if (!usable.containsKey(split)) {
          fs.delete(Manifest.path(staging.manifests(), split), false);
        }
      }
      deleteFilesOtherThan(usable);
    }
  }

  private void deleteFilesOtherThan(Map<Integer, Manifest> manifests) throws IOException {
    Set<String> strays = Folders.filesUnder(fs, staging.result()).keySet();
    manifests.values().forEach(manifest -> manifest.files().keySet().forEach(strays::remove));
    for (String stray : strays) {
      fs.delete(Storage.child(staging.result(), stray), false);
    }
  }

  private SortedMap<Integer, Manifest> withTheirFiles(
      SortedMap<Integer, Manifest> manifests, Path folder) throws IOException {
    SortedMap<Integer, Manifest> whole = new TreeMap<>(manifests);
    Map<String, Long> found =
        Folders.filesUnder(fs, folder, name -> !name.startsWith(Scratch.PREFIX));
    whole.values().removeIf(manifest -> !manifest.isMetBy(found));
    return whole;
  }

  private RunException unusable(String why) {
    return output.refused(
        "the kept work cannot be used: "
            + why
            + "\nRun as before, or run every split again with --restart"
            + (isInOutput ? " --overwrite" : ""));
  }

  private RunException filesWereRemoved() {
    return output.refused(
        "files of the result were removed or changed while the job ran, so it was not written\nRun the job again");
  }
}
