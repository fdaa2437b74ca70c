package dev.nline.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * What map tasks tell the driver, through files in scratch space: why they failed, and when they
 * ran. Hadoop's own channels differ by engine, and the local runner has none. Without a driver that
 * asks for them, no notes are written.
 */
public final class TaskNotes {
  private static final String FAILURES = "nline.internal.notes.failures";
  private static final String TIMINGS = "nline.internal.notes.timings";

  /**
   * When and where a split was read.
   *
   * @param split the split's index
   * @param host the machine
   * @param startMillis when its container started or, in a shared JVM, reading began; by that
   *     machine's clock
   * @param endMillis when the mapper was done
   */
  public record Timing(int split, String host, long startMillis, long endMillis) {}

  private final Configuration conf;
  private final int split;
  private final long startMillis = System.currentTimeMillis();

  TaskNotes(Configuration conf, LineSplit split) {
    this.conf = conf;
    this.split = split.index();
  }

  /** Asks a job's tasks to note their failures and, if wanted, their timings. */
  public static void request(Configuration conf, Scratch scratch, boolean timings)
      throws IOException {
    for (String kind : timings ? List.of(FAILURES, TIMINGS) : List.of(FAILURES)) {
      Path folder = scratch.resolve(conf, kind);
      Storage.of(folder, conf).mkdirs(folder);
      conf.set(kind, folder.toString());
    }
  }

  /** Returns the message of the failure that comes first in the input, if any was noted. */
  public static Optional<String> firstFailure(Configuration conf) throws IOException {
    SortedMap<Integer, Path> notes = list(conf, FAILURES);
    return notes.isEmpty()
        ? Optional.empty()
        : Optional.of(read(conf, notes.values().iterator().next()));
  }

  /** Returns the timings, in input order. */
  public static List<Timing> timings(Configuration conf) throws IOException {
    List<Timing> timings = new ArrayList<>();
    for (Map.Entry<Integer, Path> note : list(conf, TIMINGS).entrySet()) {
      String[] fields = read(conf, note.getValue()).split(" ", 3);
      timings.add(
          new Timing(
              note.getKey(), fields[2], Long.parseLong(fields[0]), Long.parseLong(fields[1])));
    }
    return timings;
  }

  /** Notes a failure, and returns it to be thrown. */
  InputException failed(InputException failure) {
    try {
      write(FAILURES, String.valueOf(failure.getMessage()));
    } catch (IOException e) {
      failure.addSuppressed(e);
    }
    return failure;
  }

  void finished() throws IOException {
    if (conf.get(TIMINGS) == null) {
      return;
    }
    String node = System.getenv("NM_HOST");
    boolean hasOwnJvm = node != null && !conf.getBoolean("mapreduce.task.uberized", false);
    long start = hasOwnJvm ? ManagementFactory.getRuntimeMXBean().getStartTime() : startMillis;
    write(
        TIMINGS, start + " " + System.currentTimeMillis() + " " + (node == null ? "local" : node));
  }

  /**
   * The local runner goes on with every task after one has failed. Only those for earlier splits
   * need to, since they may find the input's first bad line.
   */
  void requireNoEarlierFailure() throws IOException {
    if (Storage.runsLocally(conf) && !list(conf, FAILURES).headMap(split).isEmpty()) {
      throw new IOException("an earlier split has failed");
    }
  }

  /** Writes under another name first, because YARN may kill the task at any moment. */
  private void write(String kind, String text) throws IOException {
    if (conf.get(kind) == null) {
      return;
    }
    Path draft = new Path(conf.get(kind), Scratch.uniqueName("_"));
    FileSystem fs = Storage.of(draft, conf);
    try (OutputStream out = fs.create(draft)) {
      out.write(text.getBytes(UTF_8));
    }
    fs.rename(draft, new Path(draft.getParent(), Integer.toString(split)));
  }

  private static SortedMap<Integer, Path> list(Configuration conf, String kind) throws IOException {
    SortedMap<Integer, Path> notes = new TreeMap<>();
    if (conf.get(kind) != null) {
      Path folder = new Path(conf.get(kind));
      for (FileStatus note : Storage.of(folder, conf).listStatus(folder)) {
        if (!note.getPath().getName().startsWith("_")) {
          notes.put(Integer.valueOf(note.getPath().getName()), note.getPath());
        }
      }
    }
    return notes;
  }

  private static String read(Configuration conf, Path note) throws IOException {
    try (InputStream in = Storage.of(note, conf).open(note)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
