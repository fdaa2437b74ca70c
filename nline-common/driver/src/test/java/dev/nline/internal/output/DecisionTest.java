package dev.nline.internal.output;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nline.internal.commit.Manifest;
import dev.nline.internal.output.Request.Start;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.SortedMap;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The decision as a table, with no file and no job. A split is written as its file and its line.
 */
class DecisionTest {
  private static final Request RESUME = new Request(Start.RESUME, false);

  private static Fingerprint run(String command, String... splits) {
    List<SplitKey> keys = new ArrayList<>();
    Map<String, Fingerprint.Input> inputs = new TreeMap<>();
    for (String split : splits) {
      String file = split.substring(0, 1);
      int first = inputs.containsKey(file) ? inputs.get(file).firstSplit() : keys.size();
      inputs.put(file, new Fingerprint.Input(file, new Identity(file, file), first, keys.size()));
      keys.add(new SplitKey(new Identity(split, split), new Identity(split, split), 0));
    }
    return new Fingerprint(
        new TreeMap<>(Map.of("command", command)),
        List.of(),
        OptionalLong.of(1),
        keys,
        List.copyOf(inputs.values()));
  }

  private static Work finished(int count, Fingerprint run) {
    SortedMap<Integer, Manifest> manifests = new TreeMap<>();
    for (int split = 0; split < count; split++) {
      manifests.put(split, new Manifest(List.of(1L, 1L, 0L, 0L), new TreeMap<>(), 1, 0, false));
    }
    return Work.of(run, manifests, Map.of(), List.of(), false);
  }

  private static Stored published(Work work) {
    ResultFiles files =
        new ResultFiles(
            new TreeMap<>(Map.of(ResultFiles.SPLITS, new ResultFiles.Stamp(1, 1))),
            List.of(),
            Optional.empty(),
            Optional.empty());
    return new Stored(Optional.of(files), Optional.of(work), Optional.empty());
  }

  private static Wanted command(Fingerprint run) {
    return new Wanted(run, true, true, false, false, false, false);
  }

  private static String answer(Stored stored, Wanted wanted, Request request) {
    Decision decision = Decision.of(stored, wanted, request);
    return decision instanceof Decision.Go go
        ? "reuses " + go.reused() + ", drops " + go.dropped()
        : new Advice(stored, wanted)
            .explain((Decision.Refusal) decision, request)
            .replace("\n", ". ");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          staged  | PLAIN   | false | an earlier run has left 1 finished split. Go on from there with --resume, or run every split again with --restart
          staged  | PLAIN   | true  | an earlier run has left 1 finished split. Go on from there with --resume, or run every split again with --restart
          staged  | RESUME  | false | reuses {0=0}, drops 0
          staged  | RESTART | false | reuses {}, drops 0
          partial | PLAIN   | false | already exists. Name another folder, or go on from there with --resume, or run every split again with --restart
          partial | PLAIN   | true  | reuses {}, drops 0
          partial | RESUME  | false | reuses {0=0}, drops 0
          partial | RESTART | false | reuses {}, drops 0
          whole   | RESUME  | false | reuses {0=0, 1=1}, drops 0
          whole   | RESTART | false | already exists. Name another folder, or go on from there with --resume, or run every split again with --restart --overwrite
          whole   | RESTART | true  | reuses {}, drops 0
          """)
  void theOptionsSayWhatBecomesOfEarlierWork(
      String earlier, Start start, boolean overwrite, String expected) {
    Fingerprint run = run("cat", "a1", "a2");
    Stored stored =
        earlier.equals("staged")
            ? new Stored(Optional.empty(), Optional.empty(), Optional.of(finished(1, run)))
            : published(finished(earlier.equals("whole") ? 2 : 1, run));

    assertThat(answer(stored, command(run), new Request(start, overwrite))).isEqualTo(expected);
  }

  @Test
  void aSplitKeepsItsWorkUnderANewNumberUnlessItMayKnowThatNumber() {
    Stored stored = published(finished(2, run("cat", "a1", "b1")));
    Wanted longer = command(run("cat", "a1", "a2", "b1"));

    assertThat(answer(stored, longer, RESUME)).isEqualTo("reuses {0=0, 2=1}, drops 0");
    assertThat(
            answer(
                stored,
                new Wanted(longer.fingerprint(), true, true, false, true, false, false),
                RESUME))
        .isEqualTo("reuses {0=0}, drops 1");
  }

  @Test
  void anEditedLineIsDroppedButAForgottenFileNeedsConsent() {
    Stored stored = published(finished(2, run("cat", "a1", "b1")));

    assertThat(answer(stored, command(run("cat", "a1", "b1 edited")), RESUME))
        .isEqualTo("reuses {0=0}, drops 1");
    assertThat(answer(stored, command(run("cat", "a1")), RESUME))
        .startsWith("b has 1 finished split, and is no longer an input")
        .contains("--resume --overwrite");
    assertThat(answer(stored, command(run("cat", "a1")), new Request(Start.RESUME, true)))
        .isEqualTo("reuses {0=0}, drops 1");
  }

  @Test
  void settingsAreComparedEvenIfNoSplitIsLeft() {
    Stored stored = published(finished(0, run("cat", "a1")));

    assertThat(answer(stored, command(run("sort", "a1")), RESUME)).contains("command has changed");
  }
}
