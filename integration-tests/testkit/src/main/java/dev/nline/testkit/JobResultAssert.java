package dev.nline.testkit;

import dev.nline.internal.testing.OutputText;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.SortedMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.assertj.core.api.AbstractAssert;
import org.assertj.core.api.Assertions;

/** Assertions on a run. Each but {@link #failedWith} first requires that the job succeeded. */
public final class JobResultAssert extends AbstractAssert<JobResultAssert, JobResult> {
  /** Digits inside a word, as in the key {@code a1}, are no number. */
  private static final Pattern NUMBER =
      Pattern.compile("(?U)(?<![\\w.])-?[0-9]++(\\.[0-9]++)?+([eE][-+]?[0-9]{1,3})?+(?![\\w.])");

  private final BigDecimal tolerance;

  private JobResultAssert(JobResult result, BigDecimal tolerance) {
    super(result, JobResultAssert.class);
    this.tolerance = tolerance;
  }

  /** Starts the assertions on a run. */
  public static JobResultAssert assertThat(JobResult result) {
    return new JobResultAssert(result, BigDecimal.ZERO);
  }

  /** Goes on with one job of several, counted from 0. */
  public JobResultAssert job(int index) {
    if (index < 0 || index >= actual.jobs().size()) {
      failWithMessage(
          "Expected a job %d, but there were %d jobs%n%s",
          index, actual.jobs().size(), actual.messages());
    }
    return new JobResultAssert(actual.jobs().get(index), tolerance);
  }

  /**
   * Goes on with one file or subfolder of the output, or with the files of one name, such as {@code
   * errors} for {@code errors-m-00000}.
   */
  public JobResultAssert in(String name) {
    succeeded();
    SortedMap<String, String> files = OutputText.named(name, actual.files());
    if (files.isEmpty()) {
      failWithMessage(
          "Expected a file or folder %s, but there were %s", name, actual.files().keySet());
    }
    return new JobResultAssert(
        new JobResult(
            true,
            actual.messages(),
            actual.splits(),
            files,
            actual.counters(),
            actual.output(),
            actual.jobs()),
        tolerance);
  }

  /**
   * Lets each number in the expected rows that follow differ by this much. A key, before the first
   * tab, must be the same.
   */
  public JobResultAssert within(double difference) {
    return new JobResultAssert(actual, BigDecimal.valueOf(difference));
  }

  /** The job ran to its end. If not, the failure shows the task's error. */
  public JobResultAssert succeeded() {
    if (!actual.succeeded()) {
      failWithMessage("Expected the job to succeed, but it failed:%n%s", actual.messages());
    }
    return this;
  }

  /** The job failed, with an error that holds each of these. */
  public JobResultAssert failedWith(String... fragments) {
    if (actual.succeeded()) {
      failWithMessage("Expected the job to fail, but it wrote:%n%s", actual.rows());
    }
    Assertions.assertThat(actual.messages()).as("the error").contains(fragments);
    return this;
  }

  /** So many map tasks read a split. */
  public JobResultAssert hasSplitCount(int count) {
    return has("the number of splits", actual.splits().size(), count);
  }

  /** The splits, in input order, had these numbers of lines. */
  public JobResultAssert hasLinesPerSplit(int... counts) {
    return has(
        "the lines in each split",
        actual.splits().stream().map(split -> split.lines().size()).toList(),
        IntStream.of(counts).boxed().toList());
  }

  /** The mapper of a split, counted from 0, got these lines. */
  public JobResultAssert hasLines(int split, String... lines) {
    return has("the lines of split " + split, split(split).lines(), List.of(lines));
  }

  /** The mapper of a split, counted from 0, got these keys. */
  public JobResultAssert hasOffsets(int split, long... offsets) {
    return has(
        "the offsets of split " + split,
        split(split).offsets(),
        LongStream.of(offsets).boxed().toList());
  }

  /** A reducer, counted from 0, wrote these rows. */
  public JobResultAssert hasReducerRows(int reducer, String... rows) {
    succeeded();
    String number = String.format(Locale.ROOT, "%05d", reducer);
    List<String> files =
        actual.files().keySet().stream()
            .filter(name -> name.matches("(.*-r|part)-" + number + "(\\..*)?"))
            .toList();
    if (files.isEmpty()) {
      failWithMessage(
          "Expected a file such as part-r-%s, but there were %s", number, actual.files().keySet());
    }
    List<String> written =
        files.stream().flatMap(name -> actual.files().getOrDefault(name, "").lines()).toList();
    Assertions.assertThat(written)
        .as("the rows of reducer " + reducer)
        .usingElementComparator(this::compareRows)
        .containsExactly(rows);
    return this;
  }

  /** The part files, read in order, have these rows. */
  public JobResultAssert hasRows(String... rows) {
    rows().containsExactly(rows);
    return this;
  }

  /** The part files have these rows, in any order. */
  public JobResultAssert hasRowsInAnyOrder(String... rows) {
    rows().containsExactlyInAnyOrder(rows);
    return this;
  }

  /** A counter, such as {@link TaskCounter#MAP_INPUT_RECORDS}, has this value. */
  public JobResultAssert hasCounter(Enum<?> counter, long value) {
    return has("the counter " + counter, actual.counters().findCounter(counter).getValue(), value);
  }

  /** A counter that is known by its group and its name has this value. */
  public JobResultAssert hasCounter(String group, String name, long value) {
    return has("the counter " + name, actual.counters().findCounter(group, name).getValue(), value);
  }

  private org.assertj.core.api.ListAssert<String> rows() {
    succeeded();
    int last = actual.jobs().size() - 1;
    if (actual.files().isEmpty() && last >= 0 && !actual.jobs().get(last).files().isEmpty()) {
      failWithMessage(
          "The driver wrote to %s, and not to the folder that the test gave it. Assert the rows of that job, with job(%d)",
          actual.jobs().get(last).output(), last);
    }
    return Assertions.assertThat(actual.rows())
        .as("the rows")
        .usingElementComparator(this::compareRows);
  }

  private int compareRows(String row, String other) {
    return tolerance.signum() != 0 && isClose(row, other) ? 0 : row.compareTo(other);
  }

  private boolean isClose(String row, String other) {
    if (!keyOf(row).equals(keyOf(other))
        || !Arrays.equals(NUMBER.split(row, -1), NUMBER.split(other, -1))) {
      return false;
    }
    List<BigDecimal> found = numbersIn(row);
    List<BigDecimal> wanted = numbersIn(other);
    return IntStream.range(0, found.size())
        .allMatch(i -> found.get(i).subtract(wanted.get(i)).abs().compareTo(tolerance) <= 0);
  }

  private static String keyOf(String row) {
    return row.substring(0, row.indexOf('\t') + 1);
  }

  private static List<BigDecimal> numbersIn(String row) {
    return NUMBER.matcher(row).results().map(number -> new BigDecimal(number.group())).toList();
  }

  private ReceivedSplit split(int index) {
    succeeded();
    if (index < 0 || index >= actual.splits().size()) {
      failWithMessage(
          "Expected a split %d, but there were %d splits", index, actual.splits().size());
    }
    return actual.splits().get(index);
  }

  private JobResultAssert has(String what, Object found, Object expected) {
    succeeded();
    Assertions.assertThat(found).as(what).isEqualTo(expected);
    return this;
  }
}
