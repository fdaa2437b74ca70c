package dev.nline.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.nline.student.Mistakes;
import java.io.IOException;
import java.util.stream.Stream;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.lib.partition.HashPartitioner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A mistake in a job's own code is shown where it is, with its remedy. */
class MistakesTest extends CommandFixture {
  private int grade(String lines, String options, EchoJob.Change change) throws IOException {
    write("in", lines);
    return run(
        "@in @out" + options,
        job -> {
          job.setMapperClass(Mistakes.Parses.class);
          job.setPartitionerClass(HashPartitioner.class);
          job.setOutputKeyClass(Text.class);
          job.setOutputValueClass(IntWritable.class);
          change.apply(job);
        });
  }

  @Test
  void aMappersExceptionHasItsLineAndItsFrame() throws IOException {
    assertThat(grade("1\nscore\n", "", job -> {})).isOne();

    assertThat(err)
        .matches(
            """
        echo: in:2: the mapper failed on "score"
          java.lang.NumberFormatException: For input string: "score"
          at Mistakes.java:\\d+, in Parses.map
        """);
  }

  @Test
  void aReducersExceptionHasItsKeyAndItsFrame() throws IOException {
    assertThat(grade("0\n", "", job -> job.setReducerClass(Mistakes.Divides.class))).isOne();

    assertThat(err)
        .contains(
            "reducer 0: the reducer failed on the key \"score\"", "/ by zero", "in Divides.reduce");
  }

  @Test
  void aPlainMapperCanRefuseALine() throws IOException {
    assertThat(grade("1\n\n3\n", "", job -> {})).isOne();
    assertThat(err).contains("in:2: no score", "--bad-lines skip");

    assertThat(grade("1\n\n3\n", " --bad-lines skip", job -> {})).isZero();
    assertThat(parts("out")).isEqualTo("score\t1\nscore\t3\n");
    assertThat(read("out/_rejected/split-00000")).startsWith("in:2: no score");
    assertThat(err).contains("count  SCORES 2");
  }

  static Stream<Arguments> classics() {
    return Stream.of(
        classic(
            "Call job.setMapOutputKeyClass(Text.class)",
            job -> job.setOutputKeyClass(LongWritable.class)),
        classic(
            "Call job.setMapOutputValueClass(IntWritable.class)",
            job -> job.setOutputValueClass(Text.class)),
        classic("String is the mapper's key class", job -> job.setOutputKeyClass(String.class)),
        classic(
            "The mapper is given LongWritable, but its type parameters say Text",
            job -> job.setMapperClass(Mistakes.WantsTextKeys.class)),
        classic("Put @Override on yours", job -> job.setMapperClass(Mistakes.MisnamesMap.class)),
        classic(
            "A combiner must write the types that it reads",
            job -> job.setCombinerClass(Mistakes.Divides.class)),
        classic(
            "getPartition must return",
            job -> {
              job.setNumReduceTasks(2);
              job.setPartitionerClass(Mistakes.Negative.class);
            }));
  }

  private static Arguments classic(String remedy, EchoJob.Change mistake) {
    return arguments(remedy, mistake);
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource
  void classics(String remedy, EchoJob.Change mistake) throws IOException {
    assertThat(grade("1\n", "", mistake)).isOne();
    assertThat(err).contains(remedy).doesNotContain("--verbose");
  }
}
