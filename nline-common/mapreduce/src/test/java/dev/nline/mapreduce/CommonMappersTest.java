package dev.nline.mapreduce;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nline.input.ExactNLineInputFormat;
import dev.nline.input.Line;
import dev.nline.input.PlainJobs;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.NLineInputFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The mappers and the partitioner in a plain job, on Hadoop's own runner. */
class CommonMappersTest {
  @TempDir java.nio.file.Path folder;

  static final class Positions extends LineMapper<LongWritable, Text> {
    @Override
    protected void map(Line line, Context context) throws IOException, InterruptedException {
      context.write(new LongWritable(line.position()), new Text(line.toString()));
    }
  }

  /** Keeps its batches until the split has ended. */
  static final class Joins extends BatchMapper<LongWritable, Text> {
    private final List<List<Line>> kept = new ArrayList<>();

    @Override
    protected void map(List<Line> lines, Context context) {
      kept.add(lines);
    }

    @Override
    protected void cleanup(Context context) throws IOException, InterruptedException {
      for (List<Line> lines : kept) {
        context.write(new LongWritable(lines.get(0).number()), new Text(lines.toString()));
      }
    }
  }

  static final class AddsLengths extends CountingMapper {
    @Override
    protected void count(Line line, Counts counts) throws IOException, InterruptedException {
      counts.add(line.toString(), line.toString().length());
    }
  }

  private Job job(String input, int linesPerSplit, Class<? extends Mapper<?, ?, ?, ?>> mapper)
      throws IOException {
    Files.writeString(folder.resolve("in"), input);
    Job job = PlainJobs.newJob(folder);
    job.setInputFormatClass(ExactNLineInputFormat.class);
    NLineInputFormat.setNumLinesPerSplit(job, linesPerSplit);
    FileInputFormat.setInputPaths(job, new Path(folder + "/in"));
    job.setMapperClass(mapper);
    return job;
  }

  @Test
  void oddAndEvenPositionsReachTheirReducersAtAnOddN() throws Exception {
    Job job = job("a\nb\nc\nd\ne\n", 3, Positions.class);
    job.setPartitionerClass(PositionPartitioner.class);
    job.setNumReduceTasks(2);

    assertThat(PlainJobs.run(job))
        .containsEntry("part-r-00000", "1\ta\n3\tc\n5\te\n")
        .containsEntry("part-r-00001", "2\tb\n4\td\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          nline.input.buffer.bytes     | 2 | 4 | 1 [a, b, c, d];5 [e, f];
          nline.input.lines.per.record | 3 | 6 | 1 [a, b, c];4 [d, e, f];
          """)
  void aBatchIsAWholeSplitOrOneRecordAndIsSafeToKeep(
      String setting, int value, int linesPerSplit, String rows) throws Exception {
    Job job = job("a\nb\nc\nd\ne\nf\n", linesPerSplit, Joins.class);
    job.getConfiguration().setInt(setting, value);

    assertThat(PlainJobs.run(job).get("part-r-00000").replace('\t', ' ').replace('\n', ';'))
        .isEqualTo(rows);
  }

  @Test
  void countsKeepAKeyAsItIsGiven() throws Exception {
    Job job = job("e\u0301\n\u00e9\ne\u0301\n", 3, AddsLengths.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(LongWritable.class);

    assertThat(PlainJobs.run(job)).containsEntry("part-r-00000", "e\u0301\t4\n\u00e9\t1\n");
  }
}
