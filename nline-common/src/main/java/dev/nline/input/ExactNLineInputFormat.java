package dev.nline.input;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.NLineInputFormat;
import org.apache.hadoop.mapreduce.security.TokenCache;

/**
 * A drop-in replacement for Hadoop's {@link NLineInputFormat} that gives each mapper exactly N
 * lines of any file: plain or compressed, in any encoding, with any line end.
 *
 * <pre>{@code
 * job.setInputFormatClass(ExactNLineInputFormat.class);
 * NLineInputFormat.setNumLinesPerSplit(job, 1000);
 * }</pre>
 *
 * <p>Keys are byte offsets and values are lines, as before. The splits are {@link LineSplit}s, in
 * input order. {@link InputSettings} lists what can be set.
 */
public class ExactNLineInputFormat extends NLineInputFormat {
  private static final String SPLIT_INDEX = "nline.internal.split.index";

  /** Makes the format. Hadoop calls this. */
  public ExactNLineInputFormat() {}

  /** Returns the index of the split that a map task reads, if this format made that split. */
  public static Optional<Integer> splitIndex(TaskAttemptContext task) {
    return Optional.ofNullable(task.getConfiguration().get(SPLIT_INDEX)).map(Integer::valueOf);
  }

  @Override
  public List<InputSplit> getSplits(JobContext job) throws IOException {
    Optional<List<LineSplit>> handed = Plan.handedTo(job.getConfiguration());
    List<LineSplit> splits = handed.isPresent() ? handed.get() : plan(job);
    obtainTokens(
        job, splits.stream().flatMap(s -> Stream.of(s.source().file(), s.source().text())));
    return new ArrayList<>(splits);
  }

  @Override
  public RecordReader<LongWritable, Text> createRecordReader(
      InputSplit split, TaskAttemptContext task) {
    task.getConfiguration().setInt(SPLIT_INDEX, ((LineSplit) split).index());
    return new ExactLineRecordReader();
  }

  @Override
  protected List<FileStatus> listStatus(JobContext job) throws IOException {
    if (getInputPaths(job).length == 0) {
      throw new InputException("the job has no input paths");
    }
    InputListing listing = new InputListing(job);
    for (Path path : getInputPaths(job)) {
      listing.add(nameOf(path, job.getConfiguration()));
    }
    List<FileStatus> statuses = new ArrayList<>();
    for (InputFile file : listing.files()) {
      statuses.add(
          new FileStatus(file.length(), false, 1, file.blockSize(), file.modified(), file.path()));
    }
    return statuses;
  }

  /** Lets tasks on a secure cluster read these files. */
  static void obtainTokens(JobContext job, Stream<InputFile> files) throws IOException {
    Path[] paths = files.map(InputFile::path).distinct().toArray(Path[]::new);
    TokenCache.obtainTokensForNamenodes(job.getCredentials(), paths, job.getConfiguration());
  }

  private List<LineSplit> plan(JobContext job) throws IOException {
    Configuration conf = job.getConfiguration();
    List<InputFile> files = new ArrayList<>();
    for (FileStatus status : listStatus(job)) {
      files.add(InputFile.of(nameOf(status.getPath(), conf), status));
    }
    // Hadoop sets the job's folder while it submits a job, and deletes it when the job ends.
    String jobFolder = conf.get(MRJobConfig.MAPREDUCE_JOB_DIR);
    Scratch scratch =
        Scratch.under(jobFolder == null ? sharedTemp(conf) : new Path(jobFolder), conf);
    Planner.Use use = jobFolder == null ? Planner.Use.OTHER_ENGINE : Planner.Use.JOB;
    try {
      Plan plan = new Planner(conf, scratch, use).plan(files);
      if (jobFolder == null || conf.get(InputSettings.SCRATCH_DIR) != null) {
        Storage.of(scratch.root(), conf).deleteOnExit(scratch.root());
      }
      return plan.splits();
    } catch (IOException | RuntimeException e) {
      scratch.delete(conf);
      throw e;
    }
  }

  private static Path sharedTemp(Configuration conf) throws IOException {
    Path home = FileSystem.get(conf).getHomeDirectory();
    return Storage.isLocal(home) ? Scratch.localTemp() : home;
  }

  private static String nameOf(Path path, Configuration conf) {
    boolean needsNoScheme =
        Storage.isLocal(path) && "file".equals(FileSystem.getDefaultUri(conf).getScheme());
    return needsNoScheme ? path.toUri().getPath() : path.toString();
  }
}
