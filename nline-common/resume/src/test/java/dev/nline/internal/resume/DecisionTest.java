package dev.nline.internal.resume;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nline.internal.commit.Manifest;
import dev.nline.internal.output.ResultFiles;
import dev.nline.internal.output.ResultNames;
import dev.nline.internal.output.UsersFile;
import dev.nline.internal.resume.ResumeOptions.Start;
import dev.nline.internal.task.TaskCounts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The decision as a table, with no file and no job. A split is written as its file and its line.
 */
class DecisionTest {
  private static final EarlierRuns NOTHING =
      new EarlierRuns(Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty());
  static final ResumeOptions RESUME = new ResumeOptions(Start.RESUME, false);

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
        List.copyOf(inputs.values()),
        Map.of());
  }

  private static KeptWork finished(KeptWork.Place place, int count, Fingerprint run) {
    SortedMap<Integer, Manifest> manifests = new TreeMap<>();
    for (int split = 0; split < count; split++) {
      manifests.put(
          split,
          new Manifest(new TaskCounts(List.of(1L, 1L, 0L, 0L)), new TreeMap<>(), 1, 0, false));
    }
    return KeptWork.of(place, run, manifests, Map.of(), List.of(), false);
  }

  static EarlierRuns published(int count, Fingerprint run) {
    ResultFiles files =
        new ResultFiles(
            new TreeMap<>(Map.of(ResultNames.RECORD, new ResultFiles.Stamp(1, 1))),
            List.of(),
            Optional.empty());
    return new EarlierRuns(
        Optional.of(files),
        Optional.empty(),
        Optional.of(finished(KeptWork.Place.OUTPUT, count, run)),
        Optional.empty());
  }

  private static EarlierRuns withStaged(EarlierRuns earlier, int count, Fingerprint run) {
    return new EarlierRuns(
        earlier.output(),
        earlier.usersFile(),
        earlier.published(),
        Optional.of(finished(KeptWork.Place.STAGING, count, run)));
  }

  static NextRun command(Fingerprint run) {
    return new NextRun(run, true, Map.of(), Set.of());
  }

  static String answer(EarlierRuns earlier, NextRun run, ResumeOptions options) {
    Decision decision = Decision.of(earlier, run, options);
    return decision instanceof Decision.Go go
        ? "reuses " + oldNumbers(go) + ", drops " + go.countDropped()
        : Advice.explain((Decision.Stop) decision, earlier, run, options).replace("\n", ". ");
  }

  private static Map<Integer, Integer> oldNumbers(Decision.Go go) {
    Map<Integer, Integer> numbers = new TreeMap<>();
    go.reused().forEach((split, source) -> numbers.put(split, source.split()));
    return numbers;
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
    EarlierRuns stored =
        earlier.equals("staged")
            ? withStaged(NOTHING, 1, run)
            : published(earlier.equals("whole") ? 2 : 1, run);

    assertThat(answer(stored, command(run), new ResumeOptions(start, overwrite)))
        .isEqualTo(expected);
  }

  @Test
  void aSplitKeepsItsWorkUnderANewNumberUnlessItMayKnowThatNumber() {
    EarlierRuns stored = published(2, run("cat", "a1", "b1"));
    NextRun longer = command(run("cat", "a1", "a2", "b1"));

    assertThat(answer(stored, longer, RESUME)).isEqualTo("reuses {0=0, 2=1}, drops 0");
    assertThat(
            answer(
                stored,
                new NextRun(
                    longer.fingerprint(), true, Map.of(), Set.of(NextRun.Trait.SEES_SPLIT_NUMBER)),
                RESUME))
        .isEqualTo("reuses {0=0}, drops 1");
  }

  @Test
  void anEditedLineIsDroppedButAForgottenFileNeedsConsent() {
    EarlierRuns stored = published(2, run("cat", "a1", "b1"));

    assertThat(answer(stored, command(run("cat", "a1", "b1 edited")), RESUME))
        .isEqualTo("reuses {0=0}, drops 1");
    assertThat(answer(stored, command(run("cat", "a1")), RESUME))
        .startsWith("b has 1 finished split, and is no longer an input")
        .contains("--resume --overwrite");
    assertThat(answer(stored, command(run("cat", "a1")), new ResumeOptions(Start.RESUME, true)))
        .isEqualTo("reuses {0=0}, drops 1");
  }

  @Test
  void aSplitComesFromTheStagingFolderIfThatHasItAndElseFromOutput() {
    EarlierRuns earlier =
        withStaged(published(2, run("cat", "a1", "a2")), 1, run("cat", "a1", "a2 broken"));

    Decision.Go go = (Decision.Go) Decision.of(earlier, command(run("cat", "a1", "a2")), RESUME);

    assertThat(go.reused().values())
        .extracting(split -> split.work().place())
        .containsExactly(KeptWork.Place.STAGING, KeptWork.Place.OUTPUT);
  }

  @Test
  void settingsAreComparedEvenIfNoSplitIsLeft() {
    EarlierRuns stored = published(0, run("cat", "a1"));

    assertThat(answer(stored, command(run("sort", "a1")), RESUME)).contains("command has changed");
  }

  @Test
  void theAdviceOffersNoResumeThatWouldBeRefused() {
    NextRun other = command(run("sort", "a1"));
    ResumeOptions plain = new ResumeOptions(Start.PLAIN, false);
    KeptWork damaged = KeptWork.unreadable(KeptWork.Place.STAGING, "it is damaged");
    EarlierRuns unreadable =
        new EarlierRuns(Optional.empty(), Optional.empty(), Optional.empty(), Optional.of(damaged));

    assertThat(answer(published(1, run("cat", "a1")), other, RESUME))
        .endsWith(
            "changed. Run as before, or run every split again with --restart --overwrite instead");
    assertThat(answer(withStaged(NOTHING, 1, run("cat", "a1")), other, plain))
        .contains("Go on from there with that run's command and --resume");
    assertThat(answer(unreadable, other, plain))
        .isEqualTo(
            "the kept work cannot be used: it is damaged. Run every split again with --restart");
  }

  @Test
  void theAdviceWarnsOfAUsersFileThatAnOverwriteWouldDelete() {
    Fingerprint run = run("cat", "a1");
    EarlierRuns result = published(1, run);
    UsersFile file = new UsersFile("mine", UsersFile.Reason.NOT_IN_RECORD);
    EarlierRuns stored =
        new EarlierRuns(result.output(), Optional.of(file), result.published(), Optional.empty());

    assertThat(answer(stored, command(run), RESUME))
        .isEqualTo("holds mine, which no job wrote. Move it elsewhere, or name another folder");
    assertThat(answer(stored, command(run("sort", "a1")), RESUME))
        .contains("--restart --overwrite", "first move out mine", "and delete it");
  }
}
