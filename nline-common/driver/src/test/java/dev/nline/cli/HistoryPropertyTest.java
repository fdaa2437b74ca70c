package dev.nline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nline.input.Line;
import dev.nline.mapreduce.CommandMapper;
import dev.nline.mapreduce.LineMapper;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random histories of one OUTPUT: the input is edited, edits are undone, items fail, and runs are
 * killed. The user corrects the result, leaves files there, and gives any option. For more of them,
 * add -Dnline.histories=1000.
 */
class HistoryPropertyTest extends CommandFixture {
  private static final int STEPS = 10;
  private static final Pattern OPTIONS_ADVISED =
      Pattern.compile("with ((--resume|--restart)( --overwrite)?|--overwrite)");
  private static final Pattern FILE_TO_MOVE =
      Pattern.compile("(?:holds|move out) (\\S+), which (?:no job wrote|was changed)");

  private enum Kind {
    JAVA_MAPPER,
    COMMAND,
    COMMAND_THAT_PRINTS_ITS_NUMBER
  }

  /** All that a split's rows depend on. Its number is -1 where that does not matter. */
  private record Split(
      String tag, int linesPerSplit, String file, int firstLine, List<String> lines, int number) {}

  // What the user has, and what the user gives.
  private final SortedMap<String, List<String>> files = new TreeMap<>();
  private final Set<String> inputs = new TreeSet<>();
  private final Set<String> ownFiles = new TreeSet<>();

  /** These have the names of part files, so a run that overwrites afresh may replace them. */
  private final Map<String, String> ownParts = new TreeMap<>();

  private final Deque<Runnable> undoSteps = new ArrayDeque<>();
  private String tag = "x";
  private int linesPerSplit = 1;
  private boolean keepsGoing;

  private final Set<Split> finished = new HashSet<>();
  private final Set<Split> published = new HashSet<>();
  private final List<String> story = new ArrayList<>();
  private Random random;
  private Kind kind;
  private String output;
  private int nextLine;
  private boolean wasKilled;

  @TempDir Path outside;

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("nline.histories", 12));
  }

  @AfterEach
  void stopWatching() {
    ObjectStore.watcher = (from, to) -> {};
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void nothingIsWrongOrLostAndAdviceWorks(int seed) throws IOException {
    random = new Random(seed * 7919L + 1);
    kind = Kind.values()[seed % 3];
    output = seed % 2 == 0 ? "@out" : "s3://@out"; // a store can be killed between any two renames
    mayKeepWork = true;
    for (String name : List.of("b", "c")) {
      files.put(name, new ArrayList<>(List.of(newLine(), newLine(), newLine())));
      inputs.add(name);
    }
    try {
      for (int step = 0; step < STEPS; step++) {
        for (int changes = step == 0 ? 0 : 1 + random.nextInt(2); changes > 0; changes--) {
          changeSomething();
        }
        runAndFollowAdvice(
            pick(
                List.of(
                    "",
                    "--resume",
                    "--resume",
                    "--resume",
                    "--resume",
                    "--resume",
                    "--resume",
                    "--restart",
                    "--overwrite",
                    "--resume --overwrite",
                    "--restart --overwrite")));
      }
    } catch (AssertionError e) {
      throw new AssertionError(kind + "\n" + String.join("\n", story) + e.getMessage(), e);
    }
  }

  private void changeSomething() throws IOException {
    List<String> lines = files.get(pick(inputs));
    switch (random.nextInt(20)) {
      case 0, 1 -> lines.add(newLine());
      case 2 -> edit(lines, newLine());
      case 3, 14 -> edit(lines, "fails" + newLine());
      case 15, 16, 17 -> Optional.ofNullable(undoSteps.poll()).ifPresent(Runnable::run);
      case 18 -> writeInResult("part-m-00001", "corrected\n");
      case 19 -> writeInResult("sales-r-00001", "mine\n");
      case 4 -> lines.replaceAll(line -> line.replace("fails", "fixed"));
      case 5, 10 -> {
        String name = pick(List.of("a", "b", "c", "d"));
        files.putIfAbsent(name, new ArrayList<>(List.of(newLine())));
        if (!inputs.add(name) && inputs.size() > 1) {
          inputs.remove(name);
        }
      }
      case 6, 11 -> {
        if (Files.exists(folder.resolve("out"))) {
          String name =
              pick(
                  List.of(
                      ".DS_Store", ".~lock._log.tsv#", "_notes/a", "notes.txt", "sales-r-202401"));
          write("out/" + name, "mine");
          ownFiles.add(name);
        }
      }
      case 7 -> tag = pick(List.of("x", "x", "y"));
      case 8 -> linesPerSplit = pick(List.of(1, 1, 2));
      case 9 -> lines.add(0, newLine());
      default -> keepsGoing = !keepsGoing;
    }
  }

  private void edit(List<String> lines, String line) {
    String old = lines.set(random.nextInt(lines.size()), line);
    undoSteps.push(() -> lines.replaceAll(now -> now.equals(line) ? old : now));
  }

  /** Adds a row to a file of a published result, or makes that file. */
  private void writeInResult(String name, String row) throws IOException {
    if (!wasKilled && Files.exists(folder.resolve("out/_log.tsv"))) {
      Files.writeString(
          folder.resolve("out").resolve(name),
          row,
          StandardOpenOption.CREATE,
          StandardOpenOption.APPEND);
      ownParts.put(name, read("out/" + name));
      story.add("the user writes to " + name);
    }
  }

  /** The splits whose rows the file holds are not finished any more. */
  private void moveOut(String name) throws IOException {
    String text = read("out/" + name);
    assertThat(text).as("the file to move is the user's").containsPattern("mine|corrected");
    for (Set<Split> splits : List.of(finished, published)) {
      splits.removeIf(split -> List.of(text.split("\\s")).contains(split.lines.get(0)));
    }
    ownFiles.remove(name);
    ownParts.remove(name);
    Files.delete(folder.resolve("out").resolve(name));
  }

  private void runAndFollowAdvice(String options) throws IOException {
    Optional<String> refusal = runChecked(options, random.nextInt(4) == 0);
    if (refusal.isPresent()) {
      Matcher file = FILE_TO_MOVE.matcher(err);
      List<String> advised =
          OPTIONS_ADVISED.matcher(err).results().map(found -> found.group(1)).toList();
      boolean isToMove = file.find();
      if (isToMove) {
        moveOut(file.group(1));
      }
      assertThat(isToMove || !advised.isEmpty()).as("there is advice").isTrue();
      if (random.nextBoolean()) {
        assertThat(runChecked(advised.isEmpty() ? options : pick(advised), false))
            .isNotEqualTo(refusal);
      }
    } else if (err.contains("give the same command with --resume") && random.nextBoolean()) {
      assertThat(runChecked(options.replaceAll("--res\\w+", "") + " --resume", false)).isEmpty();
    }
  }

  /** Returns the first line of the refusal, if the run was refused. */
  private Optional<String> runChecked(String options, boolean mayBeKilled) throws IOException {
    for (String name : inputs) {
      write(name, String.join("\n", files.get(name)) + "\n");
    }
    Files.writeString(outside.resolve("calls"), "");
    Map<String, String> before = filesOfJobs();
    boolean wasCutOff = wasKilled; // this run then starts by ending or undoing a step
    boolean wasComplete = before.containsKey("out/_SUCCESS");
    killAtRename(mayBeKilled ? random.nextInt(16) : -1);

    int status = runJob(options);

    wasKilled = restoreDiskIfKilled();
    story.add(
        "%s %s %s -n %d%s %s%s%n%s"
            .formatted(
                files,
                inputs,
                tag,
                linesPerSplit,
                keepsGoing ? " --keep-going" : "",
                options,
                wasKilled ? ", killed" : "",
                err));
    ownFiles.forEach(name -> assertThat(folder.resolve("out").resolve(name)).hasContent("mine"));
    if (options.contains("--overwrite") && !options.contains("--resume")) {
      ownParts.clear();
    }
    ownParts.forEach(
        (name, text) -> assertThat(folder.resolve("out").resolve(name)).hasContent(text));
    List<String> calls = Files.readAllLines(outside.resolve("calls"));
    boolean isRefused = status != 0 && err.matches("(?s)echo: (s3://)?out: .*");
    if (isRefused) {
      assertThat(calls).isEmpty();
      assertThat(wasCutOff || wasKilled || filesOfJobs().equals(before))
          .as("nothing has changed")
          .isTrue();
      err = wasKilled ? "" : err;
      return err.lines().findFirst();
    }
    if (!options.contains("--overwrite")) {
      assertThat(wasComplete && !options.contains("--resume"))
          .as("a whole result was replaced")
          .isFalse();
      assertThat(
              options.contains("--restart")
                  || finished.stream().allMatch(split -> inputs.contains(split.file)))
          .as("the work on a forgotten input is still there")
          .isTrue();
    }
    if (!options.contains("--resume")) {
      published.clear();
    }
    finished.addAll(published);
    finished.retainAll(options.contains("--resume") ? splits() : List.of());
    assertThat(finished)
        .as("finished, and so not run again")
        .noneMatch(split -> calls.contains(split.lines.get(0)));
    if (wasKilled) {
      published.retainAll(splits()); // it may have published just before
      err = "";

    } else {
      splits().stream()
          .filter(split -> calls.containsAll(split.lines) && !fails(split))
          .forEach(finished::add);
      assertThat(status == 0)
          .as("succeeded")
          .isEqualTo(splits().stream().noneMatch(HistoryPropertyTest::fails));
      if (status == 0 || err.contains("  wrote ")) {
        published.clear();
        published.addAll(finished);
        assertThat(parts("out")).isEqualTo(rowsOfAFreshRun());
        assertThat(Files.exists(folder.resolve("out/_SUCCESS"))).isEqualTo(status == 0);
      } else if (!wasCutOff) {
        before.keySet().removeIf(name -> name.contains(".nline"));
        assertThat(filesOfJobs()).as("the earlier result").containsAllEntriesOf(before);
      }
    }
    return Optional.empty();
  }

  private int runJob(String options) {
    String words =
        "%s %s -n %d --jobs 1 -D tag=%s %s %s"
            .formatted(
                inputs.stream().map(name -> "@" + name).collect(Collectors.joining(" ")),
                output,
                linesPerSplit,
                tag,
                keepsGoing ? "--keep-going" : "",
                options);
    String command =
        "%swhile read n; do echo $n >>%s/calls; [ $n = ${n#fails} ] || exit 1; echo %s $n%s; done"
            .formatted(
                kind == Kind.COMMAND ? "unset NLINE_SPLIT; " : "",
                outside,
                tag,
                kind == Kind.COMMAND ? "" : " $NLINE_SPLIT");
    return run(
        words.strip().replaceAll(" +", " "),
        job -> {
          job.getConfiguration().setBoolean(LineJob.KEEP_FINISHED_SPLITS, true);
          job.getConfiguration().set("calls", outside + "/calls");
          job.setNumReduceTasks(0);
          job.setMapperClass(LikeTheCommand.class);
          if (kind != Kind.JAVA_MAPPER) {
            CommandMapper.setCommand(job, command);
          }
        });
  }

  static final class LikeTheCommand extends LineMapper<Text, NullWritable> {
    @Override
    protected void map(Line line, Context context) throws IOException, InterruptedException {
      Configuration conf = context.getConfiguration();
      Files.writeString(Path.of(conf.get("calls")), line + "\n", StandardOpenOption.APPEND);
      if (line.toString().startsWith("fails")) {
        throw new IOException("no luck");
      }
      int task = context.getTaskAttemptID().getTaskID().getId();
      context.write(new Text(conf.get("tag") + " " + line + " " + task), NullWritable.get());
    }
  }

  /** The run goes on, but the disk is put back as it was at that moment. */
  private void killAtRename(int rename) {
    AtomicInteger renames = new AtomicInteger();
    ObjectStore.watcher =
        (from, to) -> {
          if (renames.getAndIncrement() == rename) {
            FileUtils.copyDirectory(
                folder.toFile(),
                outside.resolve("killed").toFile(),
                file -> !file.getName().equals("lock"));
          }
        };
  }

  private boolean restoreDiskIfKilled() throws IOException {
    File snapshot = outside.resolve("killed").toFile();
    if (!snapshot.exists()) {
      return false;
    }
    FileUtils.deleteDirectory(folder.toFile());
    FileUtils.moveDirectory(snapshot, folder.toFile());
    return true;
  }

  /** Returns the text of the markers and the part files, published or not. */
  private Map<String, String> filesOfJobs() throws IOException {
    Map<String, String> found = new TreeMap<>();
    for (File file : FileUtils.listFiles(folder.toFile(), null, true)) {
      String name = folder.relativize(file.toPath()).toString();
      if (name.matches("(out|.*/\\.result)/(part-.*|_SUCCESS)") && !name.contains("/next/")) {
        found.put(name, read(name));
      }
    }
    return found;
  }

  private List<Split> splits() {
    List<Split> splits = new ArrayList<>();
    for (String name : inputs) {
      List<String> lines = files.get(name);
      for (int first = 0; first < lines.size(); first += linesPerSplit) {
        List<String> own =
            List.copyOf(lines.subList(first, Math.min(first + linesPerSplit, lines.size())));
        splits.add(
            new Split(
                tag, linesPerSplit, name, first, own, kind == Kind.COMMAND ? -1 : splits.size()));
      }
    }
    return splits;
  }

  private String rowsOfAFreshRun() {
    return splits().stream()
        .filter(split -> !fails(split))
        .flatMap(
            split ->
                split.lines.stream()
                    .map(
                        line ->
                            tag + " " + line + (split.number < 0 ? "" : " " + split.number) + "\n"))
        .collect(Collectors.joining());
  }

  private static boolean fails(Split split) {
    return split.lines.stream().anyMatch(line -> line.startsWith("fails"));
  }

  private String newLine() {
    return "item" + nextLine++;
  }

  private <T> T pick(Collection<T> choices) {
    return List.copyOf(choices).get(random.nextInt(choices.size()));
  }
}
