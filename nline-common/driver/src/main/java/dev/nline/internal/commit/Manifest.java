package dev.nline.internal.commit;

import dev.nline.input.LineCounter;
import dev.nline.internal.files.Storage;
import dev.nline.internal.split.PlannedSplit;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UTFDataFormatException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.TaskCounter;

/**
 * What one map task committed. It is written after the files are in place, so a split that has a
 * manifest is finished.
 *
 * @param counts the values of {@link #COUNTERS}
 * @param files the size of each file, by its path within the result
 * @param tries how many attempts it took
 * @param millis how long the last one took
 * @param readOffsets whether the mapper was given byte offsets, which an edit further up changes
 */
public record Manifest(
    List<Long> counts, SortedMap<String, Long> files, int tries, long millis, boolean readOffsets) {
  /** The counters that a summary needs, also of tasks that Hadoop has forgotten. */
  public static final List<Enum<?>> COUNTERS =
      List.of(
          TaskCounter.MAP_INPUT_RECORDS,
          TaskCounter.MAP_OUTPUT_RECORDS,
          TaskCounter.REDUCE_OUTPUT_RECORDS,
          LineCounter.REJECTED_LINES);

  /** Returns the manifests in a folder, by split. One that a power cut has damaged is left out. */
  public static SortedMap<Integer, Manifest> readAll(FileSystem fs, Path folder)
      throws IOException {
    SortedMap<Integer, Manifest> manifests = new TreeMap<>();
    for (String name : Storage.namesIfAny(fs, folder)) {
      if (name.matches("m-\\d+")) {
        parse(Storage.readWhole(fs, new Path(folder, name)))
            .ifPresent(manifest -> manifests.put(Integer.valueOf(name.substring(2)), manifest));
      }
    }
    return manifests;
  }

  public static Path path(Path folder, int split) {
    return new Path(folder, "m-" + PlannedSplit.fiveDigits(split));
  }

  public static Optional<Manifest> parse(byte[] stored) throws IOException {
    DataInputStream in = new DataInputStream(new ByteArrayInputStream(stored));
    try {
      List<Long> counts = new ArrayList<>();
      while (counts.size() < COUNTERS.size()) {
        counts.add(in.readLong());
      }
      SortedMap<String, Long> files = new TreeMap<>();
      for (int left = in.readInt(); left > 0; left--) {
        files.put(in.readUTF(), in.readLong());
      }
      boolean isFormatOne = in.available() == 0;
      return Optional.of(
          isFormatOne
              ? new Manifest(counts, files, 1, 0, true)
              : new Manifest(counts, files, in.readInt(), in.readLong(), in.readBoolean()));
    } catch (EOFException | UTFDataFormatException e) {
      return Optional.empty();
    }
  }

  public byte[] toBytes() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutput out = new DataOutputStream(bytes);
    for (long count : counts) {
      out.writeLong(count);
    }
    out.writeInt(files.size());
    for (Map.Entry<String, Long> file : files.entrySet()) {
      out.writeUTF(file.getKey());
      out.writeLong(file.getValue());
    }
    out.writeInt(tries);
    out.writeLong(millis);
    out.writeBoolean(readOffsets);
    return bytes.toByteArray();
  }

  public void write(FileSystem fs, Path folder, int split) throws IOException {
    try (OutputStream out = fs.create(path(folder, split))) {
      out.write(toBytes());
    }
  }

  public long rejectedLines() {
    return valueOf(LineCounter.REJECTED_LINES, counts);
  }

  public boolean hasRows() {
    return valueOf(TaskCounter.MAP_OUTPUT_RECORDS, counts) > 0;
  }

  /** Takes the values of {@link #COUNTERS}. */
  public static long valueOf(Enum<?> counter, List<Long> values) {
    return values.get(COUNTERS.indexOf(counter));
  }

  public static void addTo(Counters totals, List<Long> values) {
    COUNTERS.forEach(counter -> totals.findCounter(counter).increment(valueOf(counter, values)));
  }

  /** Says whether all its files are among those found, with their sizes. */
  public boolean isMetBy(Map<String, Long> found) {
    return found.entrySet().containsAll(files.entrySet());
  }

  /** Returns it with other files. */
  public Manifest with(SortedMap<String, Long> otherFiles) {
    return new Manifest(counts, otherFiles, tries, millis, readOffsets);
  }
}
