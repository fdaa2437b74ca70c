package dev.nline.mapreduce;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nline.input.ExactNLineInputFormat;
import dev.nline.input.Formats;
import dev.nline.input.InputSettings;
import dev.nline.input.Line;
import dev.nline.input.PlainJobs;
import dev.nline.internal.files.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.CompressionInputStream;
import org.apache.hadoop.io.compress.DefaultCodec;
import org.apache.hadoop.mapred.JobClient;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RunningJob;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.chain.ChainMapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.LineRecordReader;
import org.apache.hadoop.mapreduce.lib.input.MultipleInputs;
import org.apache.hadoop.mapreduce.lib.input.NLineInputFormat;
import org.apache.hadoop.mapreduce.lib.map.MultithreadedMapper;
import org.apache.hadoop.mapreduce.lib.output.MultipleOutputs;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** On plain text, a job gives the same result with the kit's class as with Hadoop's. */
class DropInTest {
  private interface Arrangement {
    void apply(Job job, Class<? extends NLineInputFormat> format) throws IOException;
  }

  @TempDir java.nio.file.Path folder;

  @BeforeEach
  void writeInput() throws IOException {
    FileUtils.write(folder.resolve("in/a").toFile(), Formats.numbers(9, "\n"), UTF_8);
    FileUtils.write(folder.resolve("in/b").toFile(), "w\r\nx\r\ny\r\nz", UTF_8);
  }

  private SortedMap<String, String> run(
      Class<? extends NLineInputFormat> format, Arrangement arrangement) throws Exception {
    Job job = PlainJobs.newJob(folder);
    job.setInputFormatClass(format);
    NLineInputFormat.setNumLinesPerSplit(job, 3);
    FileInputFormat.setInputPaths(job, new Path(folder + "/in"));
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(Text.class);
    job.setMapperClass(Groups.class);
    arrangement.apply(job, format);
    return PlainJobs.run(job);
  }

  /** Returns the rows on which the two classes agree. */
  private List<String> agreed(
      Class<? extends NLineInputFormat> stock,
      Class<? extends NLineInputFormat> kit,
      Arrangement arrangement)
      throws Exception {
    List<String> rows = rows(run(stock, arrangement));
    assertThat(rows(run(kit, arrangement))).isEqualTo(rows);
    return rows;
  }

  private List<String> agreed(Arrangement arrangement) throws Exception {
    return agreed(NLineInputFormat.class, ExactNLineInputFormat.class, arrangement);
  }

  /** Each row under its folder. Which task wrote it is up to Hadoop. */
  private static List<String> rows(Map<String, String> files) {
    return files.entrySet().stream()
        .flatMap(
            file ->
                file.getValue().lines().map(row -> file.getKey().replaceAll("[^/]*$", "") + row))
        .sorted()
        .toList();
  }

  @Test
  void aPlainMapperWithTheSplitsOwnPathStartAndLength() throws Exception {
    assertThat(agreed((job, format) -> {}))
        .contains("a 5+6\t[6=4, 8=5, 10=6]", "b 8+1\t[9=z]")
        .hasSize(5);
  }

  @Test
  void aSubclassWithItsOwnReader() throws Exception {
    assertThat(agreed(StockWithReader.class, KitWithReader.class, (job, format) -> {}))
        .contains("a 5+6\t[6=4, 8=5, 10=6]")
        .hasSize(5);
  }

  @Test
  void aSubclassWithItsOwnListing() throws Exception {
    assertThat(agreed(StockWithListing.class, KitWithListing.class, (job, format) -> {}))
        .hasSize(2)
        .allMatch(row -> row.startsWith("b"));
  }

  @Test
  void multipleInputsWithTwoMappers() throws Exception {
    assertThat(
            agreed(
                (job, format) -> {
                  MultipleInputs.addInputPath(
                      job, new Path(folder + "/in/a"), format, Groups.class);
                  MultipleInputs.addInputPath(
                      job, new Path(folder + "/in/b"), format, Shouts.class);
                  job.setNumReduceTasks(0);
                }))
        .contains("W\t0", "Z\t9")
        .hasSize(7);
  }

  @Test
  void multipleOutputsWithAFolderInTheBasePath() throws Exception {
    assertThat(
            agreed(
                (job, format) -> {
                  job.setMapperClass(WritesByYear.class);
                  job.setNumReduceTasks(0);
                }))
        .contains("year=2020/w\t")
        .hasSize(13);
  }

  @Test
  void aLineMapperInAChain() throws Exception {
    assertThat(
            agreed(
                (job, format) -> {
                  ChainMapper.addMapper(
                      job,
                      Mapper.class,
                      LongWritable.class,
                      Text.class,
                      LongWritable.class,
                      Text.class,
                      new Configuration(false));
                  ChainMapper.addMapper(
                      job,
                      Shouts.class,
                      LongWritable.class,
                      Text.class,
                      Text.class,
                      Text.class,
                      new Configuration(false));
                }))
        .contains("X\t3")
        .hasSize(13);
  }

  @Test
  void aLineMapperInSeveralThreadsWhichKeepsItsNumbers() throws Exception {
    Arrangement threads =
        (job, format) -> {
          job.setMapperClass(MultithreadedMapper.class);
          MultithreadedMapper.setMapperClass(job, Shouts.class);
        };
    assertThat(agreed(threads)).contains("X\t3").hasSize(13);

    assertThat(
            rows(
                run(
                    ExactNLineInputFormat.class,
                    (job, format) -> {
                      threads.apply(job, format);
                      job.getConfiguration().setBoolean("numbers", true);
                    })))
        .contains("9\t9", "Z\t4");
  }

  @Test
  void subfoldersThatTheUserHasRuledOut() throws Exception {
    FileUtils.write(folder.resolve("in/deep/c").toFile(), "deep\n", UTF_8);
    Arrangement flat = (job, format) -> FileInputFormat.setInputDirRecursive(job, false);

    assertThatThrownBy(() -> run(NLineInputFormat.class, flat)).hasMessageContaining("deep");
    assertThatThrownBy(() -> run(ExactNLineInputFormat.class, flat))
        .hasMessageContainingAll("deep", FileInputFormat.INPUT_DIR_RECURSIVE);
    assertThat(agreed((job, format) -> FileInputFormat.setInputDirRecursive(job, true))).hasSize(6);
  }

  @Test
  void whatAnOwnReaderCannotFollowIsRefusedBeforeTheJobStarts() {
    assertThatThrownBy(
            () ->
                run(
                    KitWithReader.class,
                    (job, format) -> job.getConfiguration().set(InputSettings.BLANK_LINES, "skip")))
        .hasMessageContainingAll(InputSettings.BLANK_LINES, "super.createRecordReader");
  }

  @Test
  void theJobsOwnCodecIsUsed() throws Exception {
    Files.write(folder.resolve("in/b.rot"), "xlsn\u000b".getBytes(UTF_8));

    assertThat(
            rows(
                run(
                    ExactNLineInputFormat.class,
                    (job, format) ->
                        job.getConfiguration().set("io.compression.codecs", Rot.class.getName()))))
        .anyMatch(row -> row.endsWith("[0=wkrm]"));
  }

  @Test
  void theOldApiThroughJobClient() throws Exception {
    List<String> results = new ArrayList<>();
    for (var format :
        List.of(
            org.apache.hadoop.mapred.lib.NLineInputFormat.class,
            dev.nline.mapred.ExactNLineInputFormat.class)) {
      JobConf job = new JobConf(PlainJobs.newJob(folder).getConfiguration());
      job.setInputFormat(format);
      job.setInt(InputSettings.LINES_PER_SPLIT, 2);
      org.apache.hadoop.mapred.FileInputFormat.setInputPaths(job, new Path(folder + "/in/a"));
      RunningJob running = new JobClient(job).submitJob(job);
      running.waitForCompletion();
      results.add(
          running.getCounters().getCounter(TaskCounter.SHUFFLED_MAPS)
              + " maps\n"
              + Files.readString(
                  Storage.asFile(org.apache.hadoop.mapred.FileOutputFormat.getOutputPath(job))
                      .toPath()
                      .resolve("part-00000")));
    }

    assertThat(results.get(1)).startsWith("5 maps\n0\t1\n2\t2\n").isEqualTo(results.get(0));
  }

  /** Writes one row for its split. */
  static final class Groups extends Mapper<LongWritable, Text, Text, Text> {
    private final List<String> lines = new ArrayList<>();

    @Override
    protected void map(LongWritable offset, Text line, Context context) {
      lines.add(offset + "=" + line);
    }

    @Override
    protected void cleanup(Context context) throws IOException, InterruptedException {
      String name =
          context.getInputSplit() instanceof FileSplit split
              ? split.getPath().getName() + " " + split.getStart() + "+" + split.getLength()
              : "tagged";
      context.write(new Text(name), new Text(lines.toString()));
    }
  }

  static final class Shouts extends LineMapper<Text, Text> {
    @Override
    protected void map(Line line, Context context) throws IOException, InterruptedException {
      long place =
          context.getConfiguration().getBoolean("numbers", false) ? line.number() : line.offset();
      context.write(
          new Text(line.toString().toUpperCase(Locale.ROOT)), new Text(Long.toString(place)));
    }
  }

  static final class WritesByYear extends Mapper<LongWritable, Text, Text, Text> {
    @Override
    public void run(Context context) throws IOException, InterruptedException {
      MultipleOutputs<Text, Text> outputs = new MultipleOutputs<>(context);
      while (context.nextKeyValue()) {
        outputs.write(context.getCurrentValue(), new Text(), "year=2020/part");
      }
      outputs.close();
    }
  }

  static final class StockWithReader extends NLineInputFormat {
    @Override
    public RecordReader<LongWritable, Text> createRecordReader(
        InputSplit split, TaskAttemptContext task) throws IOException {
      return new LineRecordReader();
    }
  }

  static final class KitWithReader extends ExactNLineInputFormat {
    @Override
    public RecordReader<LongWritable, Text> createRecordReader(
        InputSplit split, TaskAttemptContext task) throws IOException {
      return new LineRecordReader();
    }
  }

  static final class StockWithListing extends NLineInputFormat {
    @Override
    protected List<FileStatus> listStatus(JobContext job) throws IOException {
      return onlyB(super.listStatus(job));
    }
  }

  static final class KitWithListing extends ExactNLineInputFormat {
    @Override
    protected List<FileStatus> listStatus(JobContext job) throws IOException {
      return onlyB(super.listStatus(job));
    }
  }

  private static List<FileStatus> onlyB(List<FileStatus> files) {
    files.removeIf(file -> !file.getPath().getName().equals("b"));
    return files;
  }

  /** Each stored byte is one more than the text's. */
  public static final class Rot extends DefaultCodec {
    @Override
    public String getDefaultExtension() {
      return ".rot";
    }

    @Override
    public CompressionInputStream createInputStream(InputStream stored) throws IOException {
      return new CompressionInputStream(stored) {
        @Override
        public int read(byte[] into, int start, int length) throws IOException {
          int read = stored.read(into, start, length);
          for (int i = 0; i < read; i++) {
            into[start + i]--;
          }
          return read;
        }

        @Override
        public int read() throws IOException {
          return Math.max(-1, stored.read() - 1);
        }

        @Override
        public void resetState() {}
      };
    }
  }
}
