package dev.nline.run;

import dev.nline.input.LineSplit;
import dev.nline.input.Plan;
import dev.nline.input.Scratch;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.LocalJobRunner;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;

/** Settings that make Hadoop's local runner use this machine well. A user's own come first. */
final class LocalTuning {
  private static final long MIB = 1 << 20;

  private LocalTuning() {}

  static void apply(Job job, Plan plan, Scratch scratch) throws IOException {
    Configuration conf = job.getConfiguration();
    long heap = Runtime.getRuntime().maxMemory();
    long threadsInHeap = Math.max(1, heap / (64 * MIB));
    long threads = Math.min(Runtime.getRuntime().availableProcessors(), threadsInHeap);
    Defaults.set(conf, LocalJobRunner.LOCAL_MAX_MAPS, threads);
    Defaults.set(conf, LocalJobRunner.LOCAL_MAX_REDUCES, threads);

    // Each task would otherwise take the whole heap for its own, and clear 100 MB to sort in.
    long largestSplit = plan.splits().stream().mapToLong(LineSplit::getLength).max().orElse(0);
    long sortBytes = Math.min(4 * largestSplit, Math.min(32 * MIB, heap / 8 / threads));
    Defaults.set(conf, MRJobConfig.IO_SORT_MB, Math.max(2, sortBytes / MIB));
    long reducers = Math.max(1, Math.min(threads, job.getNumReduceTasks()));
    Defaults.set(conf, MRJobConfig.REDUCE_MEMORY_TOTAL_BYTES, heap / 3 / reducers);

    Defaults.set(conf, MRJobConfig.REDUCE_INPUT_BUFFER_PERCENT, 1); // no detour by way of the disk

    conf.unset(MRJobConfig.JAR); // tasks share this JVM's classes, and Hadoop would copy the jar
    Defaults.set(conf, "io.file.buffer.size", 64 << 10);
    Defaults.set(conf, MRJobConfig.TASK_PROGRESS_REPORT_INTERVAL, 200);
    Defaults.set(conf, MRConfig.LOCAL_DIR, scratch.resolve(conf, "tasks").toUri().getPath());
    Defaults.set(conf, "mapreduce.jobtracker.staging.root.dir", scratch.resolve(conf, "staging"));
  }
}
