package dev.nline.input;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * How an input is cut.
 *
 * @param files the files, in input order
 * @param splits their splits, in input order
 * @param linesPerSplit N
 * @param autoReason why {@code auto} chose this N; null if N was given
 * @param countedOnCluster whether a job counted the lines, not this process
 */
public record Plan(
    List<PlannedFile> files,
    List<LineSplit> splits,
    long linesPerSplit,
    @Nullable String autoReason,
    boolean countedOnCluster) {
  private static final String SAVED = "nline.internal.plan";

  /** Returns how many lines mappers get. */
  public long lines() {
    return files.stream().mapToLong(PlannedFile::lines).sum();
  }

  /** Returns the size of all the plain text. */
  public long textBytes() {
    return files.stream().mapToLong(PlannedFile::textBytes).sum();
  }

  /** Makes {@link ExactNLineInputFormat} use these splits for the job, and not plan again. */
  public void handTo(Configuration conf, Scratch scratch) throws IOException {
    Path path = scratch.resolve(conf, "splits");
    try (DataOutputStream out = Storage.of(path, conf).create(path)) {
      out.writeInt(splits.size());
      for (LineSplit split : splits) {
        split.write(out);
      }
    }
    conf.set(SAVED, path.toString());
    conf.setLong(InputSettings.LINES_PER_SPLIT, Math.min(linesPerSplit, Integer.MAX_VALUE));
    // The splits carry the delimiter, and job.xml cannot hold most control characters.
    if (conf.get(InputSettings.DELIMITER, "").chars().anyMatch(c -> c < ' ')) {
      conf.unset(InputSettings.DELIMITER);
    }
  }

  /** Returns the splits that were handed to this job, if any were. */
  static Optional<List<LineSplit>> handedTo(Configuration conf) throws IOException {
    if (conf.get(SAVED) == null) {
      return Optional.empty();
    }
    Path path = new Path(conf.get(SAVED));
    List<LineSplit> splits = new ArrayList<>();
    try (DataInputStream in = Storage.of(path, conf).open(path)) {
      for (int left = in.readInt(); left > 0; left--) {
        LineSplit split = new LineSplit();
        split.readFields(in);
        splits.add(split);
      }
    }
    return Optional.of(splits);
  }
}
