package dev.nline.internal.task;

import dev.nline.internal.disk.Folders;
import dev.nline.internal.files.Serialized;
import dev.nline.internal.files.Storage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** The folder through which tasks talk to their driver, and to their own later attempts. */
public final class Notes {

  /** Which attempt of a task a note is of. Each kind has a subfolder. */
  enum Kind {
    DONE,
    /** It has failed, and will be tried again. */
    RETRIED,
    FAILED
  }

  private static final String COUNTS = "counts";
  private static final String LOADS = "loads";
  private static final String COMBINED = "combined";

  /**
   * A combiner runs once for each spill and each reducer. Only so many of a task's runs are noted.
   */
  private static final int COMBINER_RUNS = 20;

  private final Path folder;
  private final FileSystem fs;

  private final Map<String, TaskNote> failures = new HashMap<>();

  public Notes(Configuration conf) throws IOException {
    folder = new Path(conf.get(WatchSettings.NOTES_DIR));
    fs = Storage.of(folder, conf);
  }

  public Collection<TaskNote> done() throws IOException {
    return readNew(Kind.DONE, new HashMap<>());
  }

  /** Returns the notes of the tasks that have failed for good, so far. Each file is read once. */
  public Collection<TaskNote> failures() throws IOException {
    return readNew(Kind.FAILED, failures);
  }

  /** Returns a note for each traced run of a combiner, by task and then in the order of time. */
  public List<TaskNote> combined() throws IOException {
    List<TaskNote> runs = new ArrayList<>();
    for (String file : Folders.filesUnder(fs, new Path(folder, COMBINED)).keySet()) {
      if (file.matches("[^/]+/run-\\d+")) {
        runs.add(Serialized.load(fs.open(new Path(folder, COMBINED + "/" + file))));
      }
    }
    return runs;
  }

  void addCombined(TaskNote note) throws IOException {
    Path runs = new Path(folder, COMBINED + "/" + note.task());
    int earlier = Storage.namesIfAny(fs, runs).size();
    if (earlier < COMBINER_RUNS) {
      store(note, new Path(runs, "run-" + (100 + earlier)));
    } // names of one length sort as numbers do
  }

  /** Returns the counts of the tasks that left some, by task. */
  public SortedMap<String, TaskCounts> counts() throws IOException {
    SortedMap<String, TaskCounts> counts = new TreeMap<>();
    for (String name : Storage.namesIfAny(fs, new Path(folder, COUNTS))) {
      List<String> words = List.of(name.split("-", -1));
      if (!Storage.isHidden(name)) {
        counts.put(
            words.get(0), new TaskCounts(words.stream().skip(1).map(Long::valueOf).toList()));
      }
    }
    return counts;
  }

  /** The numbers are the name of an empty file, so that one listing reads them all. */
  void writeCounts(TaskAttemptContext task) throws IOException {
    String numbers =
        TaskCounts.of(task).values().stream()
            .map(value -> "-" + value)
            .collect(Collectors.joining());
    fs.create(new Path(folder, COUNTS + "/" + task.getTaskAttemptID().getTaskID() + numbers))
        .close();
  }

  /** Returns what each reducer got, in their order, if the job has several. */
  public List<ReducerLoad> loads() throws IOException {
    SortedMap<Integer, ReducerLoad> loads = new TreeMap<>();
    Storage.namesIfAny(fs, new Path(folder, LOADS)).stream()
        .filter(name -> !Storage.isHidden(name))
        .map(ReducerLoad::parse)
        .forEach(load -> loads.put(load.reducer(), load));
    return List.copyOf(loads.values());
  }

  void writeLoad(ReducerLoad load) throws IOException {
    fs.create(new Path(folder, LOADS + "/" + load.asName())).close();
  }

  Optional<TaskNote> read(Kind kind, String task) throws IOException {
    Path path = new Path(subfolder(kind), task);
    return fs.exists(path)
        ? Optional.of(Serialized.<TaskNote>load(fs.open(path)))
        : Optional.empty();
  }

  /** A later attempt replaces the note of an earlier one. */
  void write(Kind kind, TaskNote note) throws IOException {
    store(note, new Path(subfolder(kind), note.task()));
  }

  private void store(TaskNote note, Path file) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Serialized.store(note, bytes);
    Storage.writeWhole(fs, file, bytes.toByteArray());
  }

  private Collection<TaskNote> readNew(Kind kind, Map<String, TaskNote> known) throws IOException {
    for (String task : Storage.namesIfAny(fs, subfolder(kind))) {
      if (!Storage.isHidden(task) && !known.containsKey(task)) {
        read(kind, task).ifPresent(note -> known.put(task, note));
      }
    }
    return known.values();
  }

  private Path subfolder(Kind kind) {
    return new Path(folder, kind.name().toLowerCase(Locale.ROOT));
  }
}
