package dev.nline.internal.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nline.internal.split.Plan;
import dev.nline.internal.task.PairSamples;
import dev.nline.internal.task.ReducerLoad;
import dev.nline.internal.task.TaskNote;
import dev.nline.internal.task.WatchSettings;
import dev.nline.internal.watch.JobRecord;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SummaryAndReportTest {
  private final Configuration conf = new Configuration();
  private final Counters counters = new Counters();
  private final List<TaskNote> done = new ArrayList<>();
  @TempDir File folder;

  private JobRecord job(String file, int splits, ReducerLoad... loads) {
    Path path = new Path(new File(folder, file).toURI());
    Plan plan =
        Plan.of(
            IntStream.range(0, splits)
                .mapToObj(i -> new FileSplit(path, 2L * i, 2, null))
                .toList());
    return new JobRecord(
        conf,
        Optional.empty(),
        plan,
        done,
        List.of(),
        List.of(),
        counters,
        true,
        Map.of(),
        List.of(loads),
        0,
        Optional.empty());
  }

  private void trace(boolean isMap, int number, TaskNote.Step... steps) {
    done.add(
        new TaskNote(
            "",
            isMap,
            number,
            new TaskNote.Timing("", 0, 1),
            true,
            List.of(steps),
            List.of(),
            new PairSamples(),
            List.of(),
            null));
  }

  private ResultPreview preview(List<String> rows) throws IOException {
    Files.write(folder.toPath().resolve("part-r-00000"), rows);
    return ResultPreview.of(job("in", 1), new Path(folder.toURI()), name -> true);
  }

  @ParameterizedTest
  @CsvSource({
    "1000, 499, 'reducer 1 got 1,000 of 1,998 records, and took 1.5 s'",
    "1000, 500,",
    "999, 0,"
  })
  void skewIsAThousandRecordsAndOverTwiceTheMeanOfTheOthers(long most, long other, String words) {
    JobRecord job =
        job(
            "in",
            1,
            new ReducerLoad(0, other, 0, 0),
            new ReducerLoad(1, most, 0, 1500),
            new ReducerLoad(2, other, 0, 0));

    assertThat(Summary.ofJob(job, 0).facts().get("skew"))
        .isEqualTo(words == null ? null : words + ". --report names the keys with the most values");
  }

  @Test
  void theSummaryListsTwentySplitsAndTheTraceCountsThoseThatItLacks() {
    JobRecord job = job("in", 23);
    WatchSettings.install(conf, job.plan());
    trace(false, 0, new TaskNote.Step(true, "a", "[1]", -1, List.of()));
    trace(true, 0, new TaskNote.Step(false, "a", "1", 0, List.of()));

    assertThat(String.join("\n", Summary.ofJob(job, 0).lines()))
        .contains("split 19: ", "... and 3 more")
        .doesNotContain("split 20: ");
    assertThat(Trace.asText(job, "").lines())
        .containsExactly(
            "split 0",
            "  out    (a, 1) -> reducer 0",
            "reducer 0",
            "  in   a: [1]",
            "(22 more splits not shown)");
  }

  @Test
  void aJobOfTheKitsOwnDriverDoesNotNameItsWorkFolder() {
    conf.set(FileOutputFormat.OUTDIR, "file:/lab/.nline-work-1/draft/job");

    assertThat(Summary.ofJob(job("in", 1), 0).facts())
        .containsKey("cut")
        .doesNotContainKey("wrote");
  }

  @Test
  void theReportEscapesNamesRowsAndMessages() throws IOException {
    Report report = new Report("<img>");
    report.add(job("<img&'{}>", 1), 0, Optional.of(preview(List.of("<script>"))));

    assertThat(report.withMessages(List.of("<img>\u001b")))
        .contains("&lt;img&amp;&apos;{}&gt;", "<td>&lt;script&gt;", "<p>&lt;img&gt;\\x1b")
        .doesNotContain("<img", "<script");
  }

  @Test
  void theReportGroupsTenThousandSplitsIntoPiecesThatCanBeSeen() throws IOException {
    assertThat(Report.ofPlan("job", job("in", 10_000).plan(), conf))
        .contains("10,000 splits (100 to a piece)", "<title>splits 9900 to 9999: 200 bytes");
  }

  @Test
  void thePreviewRanksRowsOnlyIfTheirValuesAddUpToThePairs() throws IOException {
    List<String> rows = IntStream.rangeClosed(1, 12).mapToObj(i -> "key\t" + i).toList();
    assertThat(preview(rows).rows()).isEqualTo(rows.subList(0, 10));
    assertThat(preview(rows).isComplete()).isFalse();
    assertThat(preview(rows.subList(0, 10)).isComplete()).isTrue();

    counters.findCounter(TaskCounter.MAP_OUTPUT_RECORDS).setValue(78);
    assertThat(preview(rows).rows()).hasSize(10).startsWith("key\t12").endsWith("key\t3");
  }
}
