package dev.nline.internal.report;

import dev.nline.internal.files.Storage;
import dev.nline.internal.split.SplitRange;
import dev.nline.internal.watch.JobRecord;
import dev.nline.text.Printable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.StreamSupport;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.CounterGroup;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** What a user is told of one job of any program. */
public final class JobSummary {
  private static final int LISTED_RANGES = 20;
  private static final int LISTED_REDUCERS = 6;

  /** The counters of Hadoop and of the kit. Students copy Hadoop's examples with their package. */
  private static final Pattern COMMON_GROUPS =
      Pattern.compile(
          "org\\.apache\\.hadoop\\.(?!examples\\.).*|Shuffle Errors|dev\\.nline\\.(input|mapreduce)\\..*");

  private JobSummary() {}

  public static String submitted(JobID id, String trackingUrl) {
    return "submitted "
        + id.toString().replaceFirst("^job", "application")
        + ": "
        + Printable.escape(trackingUrl);
  }

  public static String title(JobRecord job, int index) {
    return job.heading(index)
        + (job.failure().isEmpty() ? ": done in " : ": failed after ")
        + Summary.seconds(job.millis());
  }

  public static void print(JobRecord job, int index, Consumer<String> lines) {
    lines.accept(title(job, index));
    facts(job)
        .forEach(
            (label, fact) -> {
              lines.accept("  %-7s  %s".formatted(label, fact));
              if (label.equals("cut")) {
                printRanges(job.plan().ranges(), lines);
              }
            });
  }

  static Map<String, String> facts(JobRecord job) {
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put(
        "cut",
        Printable.count(job.plan().tasks(), "split")
            + " by "
            + Printable.escape(job.inputFormat().replaceFirst(".*[.$]", "")));
    if (job.failure().isPresent()) {
      return facts;
    }
    facts.put("map", step(job, TaskCounter.MAP_INPUT_RECORDS, "", TaskCounter.MAP_OUTPUT_RECORDS));
    if (job.count(TaskCounter.COMBINE_INPUT_RECORDS) > 0) {
      facts.put(
          "combine",
          step(job, TaskCounter.COMBINE_INPUT_RECORDS, "", TaskCounter.COMBINE_OUTPUT_RECORDS));
    }
    if (job.conf().getInt(MRJobConfig.NUM_REDUCES, 1) > 0) {
      String groups = " with " + Printable.count(job.count(TaskCounter.REDUCE_INPUT_GROUPS), "key");
      facts.put(
          "reduce",
          step(job, TaskCounter.REDUCE_INPUT_RECORDS, groups, TaskCounter.REDUCE_OUTPUT_RECORDS)
              + byReducer(job));
    }
    facts.put("count", ownCounters(job));
    facts.put(
        "wrote",
        Optional.ofNullable(job.conf().get(FileOutputFormat.OUTDIR))
            .filter(folder -> !job.outputFormat().endsWith(".NullOutputFormat"))
            .map(folder -> Printable.escape(Storage.shortName(new Path(folder))))
            .orElse(""));
    facts.values().removeIf(String::isEmpty);
    return facts;
  }

  /** A group is named only where there are several. */
  static String ownCounters(JobRecord job) {
    List<CounterGroup> groups =
        StreamSupport.stream(job.counters().spliterator(), false)
            .filter(group -> !COMMON_GROUPS.matcher(group.getName()).matches() && group.size() > 0)
            .toList();
    List<String> own = new ArrayList<>();
    for (CounterGroup group : groups) {
      String prefix = groups.size() > 1 ? group.getName().replaceFirst(".*[.$]", "") + "." : "";
      group.forEach(
          counter ->
              own.add(
                  Printable.escape(prefix + counter.getName())
                      + " "
                      + Printable.number(counter.getValue())));
    }
    return String.join(", ", own);
  }

  static String byReducer(JobRecord job) {
    List<Long> rows = job.reducerRows();
    if (rows.size() > LISTED_REDUCERS) {
      return " (%s to %s from each of %s)"
          .formatted(
              Printable.number(Collections.min(rows)),
              Printable.count(Collections.max(rows), "row"),
              Printable.count(rows.size(), "reducer"));
    }
    return rows.size() < 2
        ? ""
        : IntStream.range(0, rows.size())
            .mapToObj(i -> Printable.number(rows.get(i)) + " from reducer " + i)
            .collect(Collectors.joining(", ", " (", ")"));
  }

  private static String step(JobRecord job, TaskCounter in, String detail, TaskCounter out) {
    return Printable.count(job.count(in), "record")
        + " in"
        + detail
        + ", "
        + Printable.number(job.count(out))
        + " out"
        + (job.count(out) == 0 && job.count(in) > 0 ? ", not counting any MultipleOutputs" : "");
  }

  private static void printRanges(List<SplitRange> ranges, Consumer<String> lines) {
    String indent = " ".repeat(11);
    for (SplitRange range : ranges.subList(0, Math.min(ranges.size(), LISTED_RANGES))) {
      lines.accept(
          indent
              + "split "
              + range.split()
              + ": "
              + Printable.escape(range.file())
              + ", start "
              + range.offset()
              + ", length "
              + range.bytes());
    }
    if (ranges.size() > LISTED_RANGES) {
      lines.accept(indent + "... and " + Printable.number(ranges.size() - LISTED_RANGES) + " more");
    }
  }
}
