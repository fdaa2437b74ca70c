package dev.nline.internal.resume;

import static dev.nline.input.InputSettings.BAD_LINES;
import static dev.nline.input.InputSettings.COLUMN;
import static dev.nline.input.InputSettings.CSV;
import static dev.nline.input.InputSettings.CSV_HEADER;
import static dev.nline.input.InputSettings.CSV_QUOTES;
import static dev.nline.input.InputSettings.DELIMITER;
import static dev.nline.input.InputSettings.LINES_PER_SPLIT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nline.input.ExactNLineInputFormat;
import dev.nline.input.Formats;
import dev.nline.internal.split.Plan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which edits keep a finished split. Real files are planned with N = 1, and no job runs. */
class ReuseTest {
  @TempDir Path folder;
  private final Map<String, String> settings = new HashMap<>(Map.of(LINES_PER_SPLIT, "1"));

  private Fingerprint plan(String text) throws IOException {
    Job job = Formats.jobFor(Files.writeString(folder.resolve("in"), text));
    Configuration conf = job.getConfiguration();
    settings.forEach(conf::set);
    Plan plan = Plan.of(new ExactNLineInputFormat().getSplits(job));
    String output = folder + "/out";
    return Fingerprint.of(settings, output, conf)
        .with(plan, new SplitKeys(plan, output, conf).all(), output);
  }

  /** Says what a resume does with a whole result, once the input has this text. */
  private String resume(Fingerprint first, String text) throws IOException {
    return DecisionTest.answer(
        DecisionTest.published(first.splits().size(), first),
        DecisionTest.command(plan(text)),
        DecisionTest.RESUME);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a/longer/c | reuses {0=0, 2=2}, drops 1
          a/b/c/d/   | reuses {0=0, 1=1, 2=2}, drops 0
          a/c        | reuses {0=0}, drops 2
          """)
  void aSplitIsKeptIfItHasTheSameTextAtTheSameLine(String edited, String expected)
      throws IOException {
    assertThat(resume(plan("a\nb\nc"), edited.replace('/', '\n'))).isEqualTo(expected);
  }

  @Test
  void anInputThatHasNoneOfTheFinishedSplitsIsRefused() throws IOException {
    assertThat(resume(plan("a\nb\n"), "new\na\nb\n"))
        .contains("none of its splits", "all the same with --resume --overwrite", "--restart");
  }

  @Test
  void aLineEndCountsOnlyWhereItIsData() throws IOException {
    assertThat(resume(plan("a\nb\r\n"), "a\nb\n")).isEqualTo("reuses {0=0, 1=1}, drops 0");
    settings.put(DELIMITER, "\n");
    assertThat(resume(plan("a\nb\r\n"), "a\nb\n")).isEqualTo("reuses {0=0}, drops 1");
  }

  @Test
  void theQuotesOfAHeaderCount() throws IOException {
    settings.put(CSV, "true");
    assertThat(resume(plan("\"id\"\na\n"), "id\na\n")).contains("none of its splits");
  }

  @Test
  void aRowThatIsNoLongerTheLastIsNoLongerATotal() throws IOException {
    settings.putAll(Map.of(COLUMN, "n", BAD_LINES, "skip"));
    String table = "name,n\na,1\nTotal sales,2\n";
    assertThat(resume(plan(table), table + "b,3\n")).isEqualTo("reuses {0=0}, drops 1");
  }

  @Test
  void otherQuotesNeedConsentOnlyIfAFinishedSplitHasAQuote() throws IOException {
    settings.put(COLUMN, "2");
    String plain = "id,item\n1,tea\n";
    String quoted = plain + "2,\"a b\"\n";
    Fingerprint withNone = plan(plain);
    Fingerprint withOne = plan(quoted);
    settings.putAll(Map.of(CSV_QUOTES, "backslash", CSV_HEADER, "true"));

    assertThat(resume(withNone, quoted)).isEqualTo("reuses {0=0}, drops 0");
    assertThat(resume(withOne, quoted))
        .contains(CSV_QUOTES + " has changed, and so have finished splits");
  }

  @ParameterizedTest
  @CsvSource({
    "io.acme.factor, io.acme.factor has changed",
    "fs.acme.factor, fs.acme.factor has changed",
    LINES_PER_SPLIT + ", N has changed from 1",
    "mapreduce.map.maxattempts, reuses {0=0}"
  })
  void onlyASettingThatCannotChangeTheResultMayChange(String key, String expected)
      throws IOException {
    Fingerprint first = plan("a\n");
    settings.put(key, "2");
    assertThat(resume(first, "a\n")).contains(expected);
  }

  @Test
  void aSentFileMayBeEditedButNotSwappedForAnother() throws IOException {
    Path sent = Files.writeString(folder.resolve("m"), "one");
    settings.put("tmpfiles", sent.toUri().toString());
    Fingerprint first = plan("a\n");

    Files.writeString(sent, "two");
    assertThat(resume(first, "a\n")).isEqualTo("reuses {0=0}, drops 0");
    assertThat(plan("a\n").sent().get(0).version()).isNotEqualTo(first.sent().get(0).version());

    Path other = Files.writeString(Files.createDirectory(folder.resolve("v2")).resolve("m"), "one");
    settings.put("tmpfiles", other.toUri().toString());
    assertThat(resume(first, "a\n")).contains("sent to the tasks has changed its folder");
  }
}
