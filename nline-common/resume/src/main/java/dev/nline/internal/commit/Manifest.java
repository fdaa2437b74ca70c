package dev.nline.internal.commit;

import dev.nline.input.LineCounter;
import dev.nline.internal.files.Storage;
import dev.nline.internal.split.PlannedSplit;
import dev.nline.internal.task.TaskCounts;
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
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskCounter;

/**
 * What one map task committed. It is written after the files are in place, so a split that has a
 * manifest is finished.
 *
 * @param counts how many records it read and wrote
 * @param files the size of each file, by its path within the result
 * @param tries how many attempts it took
 * @param millis how long the last one took
 * @param readOffsets whether the mapper was given byte offsets, which an edit further up changes
 */
public record Manifest(
    TaskCounts counts, SortedMap<String, Long> files, int tries, long millis, boolean readOffsets) {
  private static final String PREFIX = "m-";
  private static final Pattern NAME = Pattern.compile(PREFIX + "\\d{5,9}");

  /** Returns the manifests in a folder, by split. One that a power cut has damaged is left out. */
  public static SortedMap<Integer, Manifest> readAll(FileSystem fs, Path folder)
      throws IOException {
    SortedMap<Integer, Manifest> manifests = new TreeMap<>();
    for (int split : splitsIn(fs, folder)) {
      parse(Storage.readWhole(fs, path(folder, split)))
          .ifPresent(manifest -> manifests.put(split, manifest));
    }
    return manifests;
  }

  /** Returns the splits that have a manifest in a folder, and reads none of those. */
  public static Set<Integer> splitsIn(FileSystem fs, Path folder) throws IOException {
    return Storage.namesIfAny(fs, folder).stream()
        .filter(name -> NAME.matcher(name).matches())
        .map(name -> Integer.valueOf(name.substring(PREFIX.length())))
        .collect(Collectors.toSet());
  }

  public static Path path(Path folder, int split) {
    return new Path(folder, PREFIX + PlannedSplit.fiveDigits(split));
  }

  public static Optional<Manifest> parse(byte[] stored) throws IOException {
    DataInputStream in = new DataInputStream(new ByteArrayInputStream(stored));
    try {
      List<Long> values = new ArrayList<>();
      while (values.size() < TaskCounts.COUNTERS.size()) {
        values.add(in.readLong());
      }
      TaskCounts counts = new TaskCounts(values);
      SortedMap<String, Long> files = new TreeMap<>();
      for (int left = in.readInt(); left > 0; left--) {
        files.put(in.readUTF(), in.readLong());
      }
      // A manifest of nline 0.2 ends here, and may have been passed on to the work of any later
      // one.
      return Optional.of(
          in.available() == 0
              ? new Manifest(counts, files, 1, 0, true)
              : new Manifest(counts, files, in.readInt(), in.readLong(), in.readBoolean()));
    } catch (EOFException | UTFDataFormatException e) {
      return Optional.empty();
    }
  }

  public byte[] toBytes() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutput out = new DataOutputStream(bytes);
    for (long count : counts.values()) {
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
    boolean isWhole = false;
    try {
      try (OutputStream out = fs.create(path(folder, split))) {
        out.write(toBytes());
      }
      isWhole = true;
    } finally {
      if (!isWhole) { // as on a full disk; the split must not seem finished
        fs.delete(path(folder, split), false);
      }
    }
  }

  public long rejectedLines() {
    return counts.get(LineCounter.REJECTED_LINES);
  }

  public boolean hasRows() {
    return counts.get(TaskCounter.MAP_OUTPUT_RECORDS) > 0;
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
