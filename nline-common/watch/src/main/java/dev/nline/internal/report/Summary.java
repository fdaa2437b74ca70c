package dev.nline.internal.report;

import static java.util.Objects.requireNonNull;

import dev.nline.input.LineCounter;
import dev.nline.internal.disk.Folders;
import dev.nline.internal.files.Storage;
import dev.nline.internal.read.RejectedLines;
import dev.nline.internal.split.Plan;
import dev.nline.internal.split.SplitRange;
import dev.nline.internal.task.TaskNote;
import dev.nline.internal.watch.JobRecord;
import dev.nline.text.Printable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/**
 * What a user is told of a plan, of one job, or of a whole run: a title, and facts under short
 * labels. The terminal and the report both show it.
 */
public final class Summary {
  /** The secret that a link to the web pages of the mini clusters must carry. */
  public static final String PAGE_TOKEN = "hadoop.http.authentication.nline.token";

  private static final int LISTED_RANGES = JobRecord.COUNTED_SPLITS;
  private static final int LISTED_FAILURES = 5;

  private final String title;
  private final int labelWidth;
  private final Map<String, String> facts = new LinkedHashMap<>();

  /** The lines for a terminal. They also have details that the report draws in its own way. */
  private final List<String> lines = new ArrayList<>();

  private final List<String> warnings = new ArrayList<>();

  private Summary(String title, String longestLabel) {
    this.title = title;
    labelWidth = longestLabel.length();
    lines.add(title);
  }

  static Summary ofPlan(String jobName, Plan plan) {
    Summary summary = new Summary(jobName + ": the plan", "read");
    summary.add("read", plan.others().isEmpty() ? PlanWords.input(plan) : "");
    summary.add("cut", PlanWords.splits(plan));
    return summary;
  }

  /** Sums up one job of any program, step by step. Takes its place among the program's jobs. */
  public static Summary ofJob(JobRecord job, int index) {
    String verdict = job.failure().isEmpty() ? ": done in " : ": failed after ";
    Summary summary = new Summary(job.heading(index) + verdict + seconds(job.millis()), "combine");
    String format = Printable.escape(job.inputFormat().replaceFirst(".*[.$]", ""));
    summary.add(
        "cut",
        Printable.count(job.plan().tasks(), "split")
            + " by "
            + format
            + PlanWords.linesPerSplit(job.conf()));
    summary.addRanges(job);
    if (job.failure().isEmpty()) {
      summary.addSteps(job);
    }
    return summary;
  }

  /** Sums up the run of a {@code LineJob}, from what it read to what it wrote. */
  public static Summary ofRun(RunResult run) throws IOException {
    JobRecord first = run.first();
    Summary summary =
        new Summary(
            run.jobName() + ": " + verdict(run) + " in " + seconds(run.elapsed().toMillis()),
            "wrote");
    summary.add(
        "read",
        first.plan().others().isEmpty()
            ? PlanWords.input(first.plan())
            : Printable.count(first.count(TaskCounter.MAP_INPUT_RECORDS), "record"));
    summary.add("csv", PlanWords.csv(first.plan(), run.last().conf()).orElse(""));
    summary.add("cut", PlanWords.splits(first.plan()));
    run.facts().forEach(summary::add);
    run.warnings().forEach((label, warning) -> summary.warn(run, label, warning));
    long rejected = first.count(LineCounter.REJECTED_LINES);
    if (rejected > 0) {
      String list =
          run.outputName() == null ? "above" : "in " + inOutput(run, RejectedLines.FOLDER);
      summary.warn(
          run, "left", Printable.count(rejected, "bad line") + " rejected, listed " + list);
    }
    for (int i = 0; i < run.jobs().size(); i++) {
      summary.add(
          run.jobs().size() == 1 ? "count" : "job " + (i + 1),
          CounterWords.ownCounters(run.jobs().get(i)));
    }
    String output =
        run.outputName() == null ? "standard output" : Printable.escape(run.outputName());
    summary.add("wrote", output + ": " + run.description() + CounterWords.byReducer(run.last()));
    if (run.outputName() != null) {
      summary.addRows(run.preview());
    }
    summary.add("skew", CounterWords.skew(run.last()));
    if (!run.last().lost().isEmpty()) {
      summary.addFailures(run);
    } else if (run.preview().parts().stream().allMatch(part -> part.bytes() == 0)) {
      summary.add("empty", CounterWords.vanished(run.last(), List.of()));
    }
    return summary;
  }

  /** Returns the line that says where a job on a cluster can be followed. */
  public static String submitted(JobID id, String trackingUrl, Configuration conf) {
    String token = conf.get(PAGE_TOKEN);
    return "submitted "
        + id.toString().replaceFirst("^job", "application")
        + ": "
        + Printable.escape(token == null ? trackingUrl : trackingUrl + "?token=" + token);
  }

  static String seconds(long millis) {
    return String.format(Locale.ROOT, "%.1f s", millis / 1000.0);
  }

  String title() {
    return title;
  }

  Map<String, String> facts() {
    return facts;
  }

  public List<String> lines() {
    return lines;
  }

  /** Returns only the lines on what is missing from the result, or doubtful in it. */
  public List<String> warnings() {
    return warnings;
  }

  /** An empty fact is left out. */
  private void add(String label, String fact) {
    if (!fact.isEmpty()) {
      facts.put(label, fact);
      lines.add(labelled(label, fact));
    }
  }

  private void warn(RunResult run, String label, String warning) {
    add(label, warning);
    warnings.add(run.jobName() + ": warning: " + warning);
  }

  private String labelled(String label, String text) {
    return "  " + StringUtils.rightPad(label, labelWidth) + "  " + text;
  }

  private void addDetail(String text) {
    lines.add(labelled("", text).stripTrailing());
  }

  private void addRanges(JobRecord job) {
    List<SplitRange> ranges = job.plan().ranges();
    for (SplitRange range : ranges.subList(0, Math.min(ranges.size(), LISTED_RANGES))) {
      List<SplitRange> ofSplit = job.plan().rangesOf(range.split());
      Long records =
          range.planned() == null && !range.equals(ofSplit.get(ofSplit.size() - 1))
              ? null
              : job.splitRecords().get(range.split());
      addDetail(
          "split "
              + range.split()
              + ": "
              + Printable.escape(range.file())
              + (range.path() == null
                  ? ""
                  : ", start " + range.offset() + ", length " + range.bytes())
              + (records == null
                  ? ""
                  : ", "
                      + Printable.count(records, "record")
                      + (ofSplit.size() > 1 ? " in the whole split" : "")));
    }
    if (ranges.size() > LISTED_RANGES) {
      addDetail("... and " + Printable.number(ranges.size() - LISTED_RANGES) + " more");
    }
  }

  private void addSteps(JobRecord job) {
    if (job.hasAllCounters()) {
      addCounts(job);
    } else {
      add("count", "not known, since the cluster has no history of this job");
    }
    String folder = job.conf().get(FileOutputFormat.OUTDIR);
    if (folder != null && !job.outputFormat().endsWith(".NullOutputFormat")) {
      // The kit's own driver gives its jobs a work folder, which is gone afterwards.
      if (job.definition().isPresent()) {
        add("wrote", Printable.escape(Storage.shortName(new Path(folder))));
      }
      add("empty", emptyResultIn(new Path(folder), job));
    }
  }

  private static String emptyResultIn(Path folder, JobRecord job) {
    try {
      // Most jobs have rows, and their files need not be listed.
      return CounterWords.vanished(job, List.of()).isEmpty()
          ? ""
          : CounterWords.vanished(
              job,
              Folders.filesUnder(
                      Storage.of(folder, job.conf()), folder, name -> !Storage.isHidden(name))
                  .keySet());
    } catch (IOException cannotLook) {
      return "";
    }
  }

  private void addCounts(JobRecord job) {
    add(
        "map",
        CounterWords.step(job, TaskCounter.MAP_INPUT_RECORDS, "", TaskCounter.MAP_OUTPUT_RECORDS));
    if (job.count(TaskCounter.COMBINE_INPUT_RECORDS) > 0) {
      add(
          "combine",
          CounterWords.step(
              job, TaskCounter.COMBINE_INPUT_RECORDS, "", TaskCounter.COMBINE_OUTPUT_RECORDS));
    }
    if (job.hasReducers()) {
      String groups = " with " + Printable.count(job.count(TaskCounter.REDUCE_INPUT_GROUPS), "key");
      add(
          "reduce",
          CounterWords.step(
              job, TaskCounter.REDUCE_INPUT_RECORDS, groups, TaskCounter.REDUCE_OUTPUT_RECORDS));
      CounterWords.eachReducer(job).forEach(this::addDetail);
      add("skew", CounterWords.skew(job));
    }
    add("count", CounterWords.ownCounters(job));
  }

  private void addRows(ResultPreview preview) {
    List<List<String>> rows = preview.cells();
    int keyWidth = rows.stream().mapToInt(row -> row.get(0).length()).max().orElse(0);
    rows.forEach(row -> addDetail(StringUtils.rightPad(row.get(0), keyWidth + 2) + row.get(1)));
    if (!preview.isComplete()) {
      addDetail("...");
    }
  }

  private void addFailures(RunResult run) {
    List<String> failures =
        run.last().lost().stream()
            .limit(LISTED_FAILURES)
            .map(task -> labelled("fail", task.headline()))
            .toList();
    String advice =
        "  "
            + run.howToGoOn()
                .map(way -> inOutput(run, "_log.tsv") + " lists every split. " + way)
                .orElse("The result lacks what these tasks would have given");
    lines.addAll(failures);
    lines.add(advice);
    warnings.addAll(List.of(run.jobName() + ": " + verdict(run), failures.get(0), advice));
  }

  private static String inOutput(RunResult run, String file) {
    return Printable.escape(requireNonNull(run.outputName())).replaceAll("/*$", "") + "/" + file;
  }

  private static String verdict(RunResult run) {
    long maps = run.last().lost().stream().filter(TaskNote::isMap).count();
    long reducers = run.last().lost().size() - maps;
    if (reducers > 0) {
      return (maps > 0 ? Printable.count(maps, "split") + " and " : "")
          + Printable.count(reducers, "reducer")
          + " failed";
    }
    return maps == 0
        ? "done"
        : Printable.number(maps)
            + " of "
            + Printable.count(run.first().plan().tasks(), "split")
            + " failed";
  }
}
