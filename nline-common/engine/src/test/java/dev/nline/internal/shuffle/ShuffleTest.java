package dev.nline.internal.shuffle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nline.input.PlainJobs;
import dev.nline.internal.local.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.NLineInputFormat;
import org.apache.hadoop.mapreduce.lib.reduce.LongSumReducer;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The local shuffle gives reducers what Hadoop's own gives them. */
class ShuffleTest {
  private static final String[] PIECES = {
    "", "\0", "a", "b", "é", "\uffff", "1234567", "common prefix 16"
  };

  @TempDir java.nio.file.Path folder;

  /** Writes many pairs that its line's number decides. */
  static final class Scatters extends Mapper<LongWritable, Text, Writable, LongWritable> {
    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      Random random = new Random(offset.get());
      Class<?> type = context.getMapOutputKeyClass();
      for (int i = Integer.parseInt(line.toString()); i > 0; i--) {
        long number = random.nextLong() >> random.nextInt(64);
        String text =
            random
                .ints(random.nextInt(5), 0, PIECES.length)
                .mapToObj(at -> PIECES[at])
                .collect(Collectors.joining());
        Writable key =
            type == Text.class
                ? new Text(i == 7 ? "long".repeat(50_000) : text)
                : type == LongWritable.class
                    ? new LongWritable(number)
                    : type == IntWritable.class
                        ? new IntWritable((int) number)
                        : new DoubleWritable((double) number);
        context.write(key, new LongWritable(i));
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "Text, 1, false, 99999999",
    "Text, 3, true, 50000",
    "LongWritable, 2, false, 50000",
    "IntWritable, 1, true, 99999999",
    "DoubleWritable, 2, false, 50000"
  })
  void forAnyKeysReducersCombinerAndMemory(String key, int reducers, boolean combines, long memory)
      throws Exception {
    Files.writeString(
        folder.resolve("in"),
        "40000\n0\n1\n30\n9000\n300\n" + (reducers == 1 ? "5\n".repeat(35) : ""));
    List<Object> results = new ArrayList<>();
    for (boolean isOurs : new boolean[] {false, true}) {
      Job job = PlainJobs.newJob(folder);
      job.setInputFormatClass(NLineInputFormat.class);
      FileInputFormat.setInputPaths(job, new Path(folder + "/in"));
      job.setMapperClass(Scatters.class);
      job.setReducerClass(LongSumReducer.class);
      job.setNumReduceTasks(reducers);
      job.setOutputKeyClass(Class.forName("org.apache.hadoop.io." + key));
      job.setOutputValueClass(LongWritable.class);
      if (combines) {
        job.setCombinerClass(LongSumReducer.class);
      }
      if (isOurs) {
        job.getConfiguration().setLong(MRJobConfig.REDUCE_MEMORY_TOTAL_BYTES, memory);
        Engine.choose(job);
      }
      results.add(
          List.of(
              PlainJobs.run(job),
              job.getCounters().findCounter(TaskCounter.MAP_OUTPUT_RECORDS).getValue(),
              job.getCounters().findCounter(TaskCounter.MAP_OUTPUT_BYTES).getValue()));
    }

    assertThat(results.get(1)).isEqualTo(results.get(0));
  }
}
