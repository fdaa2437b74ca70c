package dev.nline.internal.shuffle;

import static java.util.Objects.requireNonNull;

import dev.nline.internal.meter.MeteredOutput;
import dev.nline.internal.submit.ReadAhead;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.JobID;
import org.apache.hadoop.mapred.LocalJobRunner;
import org.apache.hadoop.mapred.RawKeyValueIterator;
import org.apache.hadoop.mapred.ReduceTask;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.ShuffleConsumerPlugin;
import org.apache.hadoop.mapred.TaskAttemptID;
import org.apache.hadoop.mapred.TaskUmbilicalProtocol;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.jspecify.annotations.Nullable;

/** Hadoop's reduce task, whose input comes from {@link Segment}s. */
public final class MergingReduceTask extends ReduceTask {
  private static final int LEAST_BUFFER_BYTES = 8 << 10;
  private static final int MOST_BUFFER_BYTES = 32 << 10;
  private static final int RECORDS_PER_PROGRESS = 1 << 12;

  /** A merge of fewer segments costs less than handing its records to another thread. */
  private static final int SEGMENTS_PER_HELPER = 16;

  private final List<ReadAhead> helpers = new ArrayList<>();
  private final List<Spill> spills;
  private final List<Segment> segments = new ArrayList<>();
  private final SpillFiles files;
  private @Nullable OrderCheck check;

  public MergingReduceTask(
      String jobFile, TaskAttemptID id, int maps, List<Spill> spills, SpillFiles files) {
    super(jobFile, id, id.getTaskID().getId(), maps, 1);
    this.spills = spills;
    this.files = files;
  }

  @Override
  public void initialize(JobConf job, JobID id, Reporter reporter, boolean usesNewApi)
      throws IOException, ClassNotFoundException, InterruptedException {
    super.initialize(job, id, reporter, usesNewApi);
    if (usesNewApi) {
      outputFormat = MeteredOutput.around((OutputFormat<?, ?>) outputFormat, taskContext);
    }
  }

  @Override
  public void setConf(Configuration conf) {
    conf.setClass(MRConfig.SHUFFLE_CONSUMER_PLUGIN, Plugin.class, ShuffleConsumerPlugin.class);
    super.setConf(conf);
  }

  @Override
  public void run(JobConf job, TaskUmbilicalProtocol umbilical)
      throws IOException, InterruptedException, ClassNotFoundException {
    for (Spill spill : spills) {
      Segment segment = spill.segment(getPartition());
      if (segment.bytes() > 0) {
        segments.add(segment);
      }
    }
    ValueOrder.of(job)
        .arrange(segments.size(), (one, other) -> Collections.swap(segments, one, other));
    try {
      super.run(job, umbilical);
    } finally {
      helpers.forEach(ReadAhead::close);
    }
  }

  private RawKeyValueIterator merge() throws IOException {
    KeyOrder order = new KeyOrder(conf);
    long memory =
        conf.getLong(MRJobConfig.REDUCE_MEMORY_TOTAL_BYTES, Runtime.getRuntime().maxMemory() / 3);
    List<List<Segment>> groups = groupsThatFit(segments, memory);
    while (groups.size() > 1) {
      List<Segment> merged = new ArrayList<>();
      for (List<Segment> group : groups) {
        merged.add(group.size() == 1 ? group.get(0) : mergeToDisk(group, order));
      }
      groups = groupsThatFit(merged, memory);
    }
    List<Segment> last = groups.get(0);
    long share = memory / 2 / Math.max(1, last.size());
    RecordCursor sorted =
        onFreeCores(
            last, order, (int) Math.max(LEAST_BUFFER_BYTES, Math.min(share, MOST_BUFFER_BYTES)));
    check = order.byObjects() == null ? null : new OrderCheck(sorted, order);
    RecordCursor merge = check == null ? sorted : check;
    long bytes = shuffledBytes();
    return new RecordIterator(merge) {
      private long records;
      private long bytesRead;

      @Override
      public boolean next() throws IOException {
        if (!super.next()) {
          return false;
        }
        bytesRead += Records.length(merge.bytes(), merge.record());
        if (++records % RECORDS_PER_PROGRESS == 0) {
          done = (float) bytesRead / bytes;
        }
        return true;
      }
    };
  }

  /** Where reducers leave cores free, each of those merges a share of the segments. */
  private RecordCursor onFreeCores(List<Segment> all, KeyOrder order, int bufferBytes)
      throws IOException {
    int cores = conf.getInt(LocalJobRunner.LOCAL_MAX_REDUCES, 1) / conf.getNumReduceTasks();
    int shares = Math.min(cores, all.size() / SEGMENTS_PER_HELPER);
    if (shares < 2
        || !order.hasPrefix()
        || all.stream().anyMatch(segment -> segment.longestRecord() > MOST_BUFFER_BYTES)) {
      return Merge.of(all, order, bufferBytes);
    }
    for (int i = 0; i < shares; i++) {
      RecordCursor share =
          Merge.of(
              all.subList(all.size() * i / shares, all.size() * (i + 1) / shares),
              order,
              bufferBytes);
      helpers.add(new ReadAhead(block -> fill(block, share)));
    }
    return Merge.of(
        helpers.stream().map(helper -> new StreamCursor(helper, MOST_BUFFER_BYTES)).toList(),
        order);
  }

  /** Takes records while the block has room for the longest. */
  private static int fill(byte[] block, RecordCursor records) throws IOException {
    int size = 0;
    while (size + MOST_BUFFER_BYTES <= block.length && records.advance()) {
      int length = Records.length(records.bytes(), records.record());
      System.arraycopy(records.bytes(), records.record(), block, size, length);
      size += length;
    }
    return size;
  }

  private long shuffledBytes() {
    return segments.stream().mapToLong(Segment::bytes).sum();
  }

  /**
   * Cuts the list into groups whose buffers fit in memory. A group takes two segments in any case.
   */
  private static List<List<Segment>> groupsThatFit(List<Segment> all, long memory) {
    List<List<Segment>> groups = new ArrayList<>();
    int start = 0;
    long used = 0;
    for (int i = 0; i < all.size(); i++) {
      long needed = all.get(i).bufferFor(LEAST_BUFFER_BYTES);
      if (used + needed > memory / 2 && i - start >= 2) {
        groups.add(all.subList(start, i));
        start = i;
        used = 0;
      }
      used += needed;
    }
    groups.add(all.subList(start, all.size()));
    return groups;
  }

  private Segment mergeToDisk(List<Segment> group, KeyOrder order) throws IOException {
    try (SegmentWriter out = new SegmentWriter(files)) {
      out.addAll(Merge.of(group, order, LEAST_BUFFER_BYTES));
      return out.finish();
    }
  }

  /** Hadoop makes this by its name, and asks it for the reducer's input. */
  static final class Plugin<K, V> implements ShuffleConsumerPlugin<K, V> {
    private @Nullable MergingReduceTask task;

    @Override
    public void init(ShuffleConsumerPlugin.Context<K, V> context) {
      task = (MergingReduceTask) context.getReduceTask();
      context.getReduceShuffleBytes().increment(task.shuffledBytes());
      context.getShuffledMapsCounter().increment(task.getNumMaps());
      context.getCopyPhase().complete();
    }

    @Override
    public RawKeyValueIterator run() throws IOException {
      return requireNonNull(task).merge();
    }

    /** Hadoop calls this after the reducer, and before the task commits. */
    @Override
    public void close() {
      Optional.ofNullable(requireNonNull(task).check).ifPresent(OrderCheck::finish);
    }
  }
}
