package dev.nline.input;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.apache.hadoop.conf.Configuration;

/** Cuts files into splits of exactly N lines: counts the lines, then finds every Nth. */
public final class Planner {
  private static final long DEFAULT_CLUSTER_PLANNING_BYTES = 4L << 30;

  /** Once the cluster has counted, the client may read one part in this many of the input. */
  private static final long CLIENT_SHARE = 200;

  /** What a plan is for. */
  public enum Use {
    /** A MapReduce job that is about to run. */
    JOB,
    /** To be shown. It need not fit the local runner's heap. */
    PREVIEW,
    /** Another engine, such as Spark. No MapReduce job is started for it. */
    OTHER_ENGINE
  }

  private final Configuration conf;
  private final Scratch scratch;
  private final Use use;
  private final LineRules rules;
  private final OptionalLong givenLines;
  private final long linesPerRecord;
  private final long clusterBytes;
  private final Numbering numbering;

  /** Reads the {@link InputSettings}, and refuses any that is wrong. */
  public Planner(Configuration conf, Scratch scratch, Use use) throws InputException {
    this.conf = conf;
    this.scratch = scratch;
    this.use = use;
    rules = LineRules.of(conf);
    givenLines = InputSettings.linesPerSplit(conf);
    linesPerRecord = InputSettings.number(conf, InputSettings.LINES_PER_RECORD, 1, 1);
    clusterBytes =
        InputSettings.size(
            conf, InputSettings.CLUSTER_PLANNING_BYTES, DEFAULT_CLUSTER_PLANNING_BYTES, 0);
    numbering = InputSettings.choice(conf, InputSettings.NUMBERING, Numbering.PER_FILE);
    // These two are used by tasks. Reading them here refuses a wrong one before any task starts.
    InputSettings.choice(conf, InputSettings.BAD_LINES, BadLines.FAIL);
    InputSettings.encoding(conf);
    if (givenLines.orElse(0) % linesPerRecord != 0) {
      throw new InputException(
          "--lines-per-split must be a multiple of %d, the lines in a record"
              .formatted(linesPerRecord));
    }
  }

  /** Plans the files, in the order given. Decoded copies are left in the scratch space. */
  public Plan plan(List<InputFile> files) throws IOException {
    long inputBytes = files.stream().mapToLong(InputFile::length).sum();
    boolean onCluster = mayUseCluster(files) && inputBytes >= clusterBytes;
    List<CountedText> texts = new Census(conf, rules, scratch).count(files, workers(onCluster));
    List<PlannedFile> planned = new ArrayList<>();
    for (int i = 0; i < files.size(); i++) {
      planned.add(describe(files.get(i), texts.get(i)));
    }

    SplitLimit limit = SplitLimit.of(conf, planned, use == Use.JOB && Storage.runsLocally(conf));
    AutoLines auto = givenLines.isPresent() ? null : auto(planned, texts, limit);
    long linesPerSplit = auto == null ? givenLines.getAsLong() : auto.linesPerSplit();
    limit.require(planned, linesPerSplit, linesPerRecord);

    SplitCutter cutter = new SplitCutter(rules, linesPerSplit, planned, texts);
    long clientMayRead = Math.min(clusterBytes, inputBytes / CLIENT_SHARE);
    Workers finders = workers(onCluster && cutter.bytesToRead() > clientMayRead);
    List<LineSplit> splits = cutter.cut(finders, numbering);
    return new Plan(planned, splits, linesPerSplit, auto == null ? null : auto.reason(), onCluster);
  }

  private PlannedFile describe(InputFile file, CountedText counted) throws IOException {
    file.requireUnchanged(conf);
    long lines = counted.tally().mappedLines(rules);
    if (lines % linesPerRecord != 0) {
      throw InputException.at(
          file.name(),
          counted.tally().end().lines(),
          "the last record has %d of its %d lines\nThe file may be cut off"
              .formatted(lines % linesPerRecord, linesPerRecord));
    }
    return new PlannedFile(file, counted.text().length(), lines, BlockMap.of(counted.text(), conf));
  }

  private AutoLines auto(List<PlannedFile> files, List<CountedText> texts, SplitLimit limit) {
    long blockSize = texts.stream().mapToLong(t -> t.text().blockSize()).max().orElse(1);
    int cores = Storage.runsLocally(conf) ? Runtime.getRuntime().availableProcessors() : 0;
    AutoLines ideal = AutoLines.choose(files, blockSize, cores);
    long wanted = AutoLines.divideUp(ideal.linesPerSplit(), linesPerRecord) * linesPerRecord;
    long fitting = limit.leastFitting(files, wanted, linesPerRecord).orElse(wanted);
    return new AutoLines(
        fitting, fitting == wanted ? ideal.reason() : "as many splits as a job may have");
  }

  private boolean mayUseCluster(List<InputFile> files) {
    return use != Use.OTHER_ENGINE
        && !Storage.runsLocally(conf)
        && files.stream().noneMatch(file -> Storage.isLocal(file.path()));
  }

  private Workers workers(boolean onCluster) {
    return onCluster ? new ClusterWorkers(conf, scratch) : new ThreadWorkers(conf);
  }
}
