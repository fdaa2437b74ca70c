package dev.nline.internal.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.nline.input.PlainJobs;
import dev.nline.student.Ordinary;
import dev.nline.student.OwnKeys;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.io.compress.GzipCodec;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.LocalJobRunner;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormatCounter;
import org.apache.hadoop.mapreduce.lib.input.NLineInputFormat;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.mapreduce.lib.map.MultithreadedMapper;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormatCounter;
import org.apache.hadoop.mapreduce.lib.reduce.LongSumReducer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One job, on Hadoop's own runner and on the engine: the same files and counters. */
@Timeout(120)
class SameAsHadoopTest {

  /** The buffer of a map holds all its pairs, so that a combiner is called as often on both. */
  private static final int SORT_MB = 4;

  @TempDir java.nio.file.Path folder;

  @BeforeEach
  void writeInput() throws IOException {
    Files.writeString(folder.resolve("in"), "ax\nay\nax\nby\nax\nbz\ncx\ncy\ncx\n");
  }

  private static Arguments job(String name, Consumer<Job> change) {
    return arguments(name, change);
  }

  private static Arguments sortedBy(Class<? extends WritableComparator> order) {
    return job(
        "keys in the order of " + order.getSimpleName(),
        job -> {
          OwnKeys.sumByCode(job);
          job.setSortComparatorClass(order);
        });
  }

  static Stream<Arguments> jobs() {
    return Stream.of(
        job("threads that write", job -> job.setMapperClass(Ordinary.Threads.class)),
        job("a combiner", job -> job.setCombinerClass(LongSumReducer.class)),
        job(
            "a committer that delegates",
            job -> job.setOutputFormatClass(Ordinary.Delegating.class)),
        job(
            "two reducers that mark and reset",
            job -> {
              job.setNumReduceTasks(2);
              job.setReducerClass(Ordinary.ReadsTwice.class);
            }),
        job(
            "a key class with a registered comparator",
            job -> {
              job.setMapperClass(Ordinary.ManyKeys.class);
              job.setOutputKeyClass(Ordinary.Reversed.class);
              job.getConfiguration()
                  .setInt(LocalJobRunner.LOCAL_MAX_MAPS, 1); // all tasks share that comparator
            }),
        job("a key that keeps state", OwnKeys::sumByCode),
        job(
            "the same with a combiner",
            job -> {
              OwnKeys.sumByCode(job);
              job.setCombinerClass(LongSumReducer.class);
              job.setNumReduceTasks(2);
            }),
        sortedBy(OwnKeys.WithScratch.class),
        sortedBy(OwnKeys.TurnsItsKeys.class),
        sortedBy(OwnKeys.UsesUpItsKeysInATie.class),
        sortedBy(OwnKeys.OwnBytes.class),
        job(
            "a combiner behind a comparator that changes rare keys",
            job -> {
              OwnKeys.sumByCode(job);
              job.setSortComparatorClass(OwnKeys.MovesRareKeys.class);
              job.setCombinerClass(LongSumReducer.class);
              job.setReducerClass(OwnKeys.Totals.class);
            }),
        job(
            "a key that takes settings",
            job -> {
              OwnKeys.sumByCode(job);
              job.setOutputKeyClass(OwnKeys.ConfiguredCode.class);
              job.setSortComparatorClass(OwnKeys.OfConfiguredCodes.class);
            }),
        job(
            "sort and grouping comparators",
            job -> {
              job.setSortComparatorClass(Ordinary.Descending.class);
              job.setGroupingComparatorClass(Ordinary.ByFirstLetter.class);
            }),
        job(
            "compression",
            job -> {
              job.getConfiguration().setBoolean(MRJobConfig.MAP_OUTPUT_COMPRESS, true);
              FileOutputFormat.setOutputCompressorClass(job, GzipCodec.class);
            }),
        job(
            "a reducer of the old API",
            job -> {
              job.getConfiguration().unset(MRJobConfig.REDUCE_CLASS_ATTR);
              ((JobConf) job.getConfiguration())
                  .setReducerClass(org.apache.hadoop.mapred.lib.LongSumReducer.class);
            }));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("jobs")
  void givesTheSameFilesAndCounters(String name, Consumer<Job> change) throws Exception {
    Job stock = onHadoop(change);
    Job ours = onEngine(change);

    assertThat(PlainJobs.run(ours)).isEqualTo(PlainJobs.run(stock)).hasSizeGreaterThan(1);
    assertThat(counts(ours)).isEqualTo(counts(stock));
  }

  /** Hadoop counts the bytes of all threads, so here one task runs at a time. */
  @ParameterizedTest
  @CsvSource({"0, false", "1, false", "0, true", "2, true"})
  void manyRecordsGiveTheSameCountersOfRecordsAndBytes(int reducers, boolean inThreads)
      throws Exception {
    Files.write(
        folder.resolve("in"), IntStream.range(0, 30_000).mapToObj(line -> "line " + line).toList());
    Consumer<Job> large =
        job -> {
          job.setInputFormatClass(TextInputFormat.class);
          FileInputFormat.setMaxInputSplitSize(job, 200_000);
          job.setNumReduceTasks(reducers);
          job.getConfiguration().setInt(LocalJobRunner.LOCAL_MAX_MAPS, 1);
          job.getConfiguration().setInt(LocalJobRunner.LOCAL_MAX_REDUCES, 1);
          if (inThreads) {
            job.getConfiguration()
                .set(
                    MultithreadedMapper.MAP_CLASS,
                    job.getConfiguration().get(MRJobConfig.MAP_CLASS_ATTR));
            MultithreadedMapper.setNumberOfThreads(job, 1);
            job.setMapperClass(MultithreadedMapper.class);
          }
        };
    Job stock = onHadoop(large);
    Job ours = onEngine(large);

    assertThat(PlainJobs.run(ours)).isEqualTo(PlainJobs.run(stock));
    assertThat(counts(ours)).isEqualTo(counts(stock)).startsWith(30_000L);
    for (Enum<?> bytes :
        List.of(FileInputFormatCounter.BYTES_READ, FileOutputFormatCounter.BYTES_WRITTEN)) {
      assertThat(ours.getCounters().findCounter(bytes).getValue())
          .as(bytes.name())
          .isEqualTo(stock.getCounters().findCounter(bytes).getValue())
          .isGreaterThan(300_000);
    }
  }

  @Test
  void fewObjectsAreMadeOfAKeyThatMayBeLarge() throws Exception {
    PlainJobs.run(
        onEngine(
            job -> {
              job.setMapperClass(OwnKeys.ManyBuffers.class);
              job.setOutputKeyClass(OwnKeys.WithBuffer.class);
            }));

    assertThat(OwnKeys.WithBuffer.MADE).hasValueBetween(1, 50);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void keysThatAJobLeavesInNoOrderAreNotRefused(boolean byItsCombiner) throws Exception {
    Consumer<Job> unordered =
        job -> {
          OwnKeys.sumByCode(job);
          job.setReducerClass(OwnKeys.Totals.class);
          if (byItsCombiner) {
            job.setCombinerClass(OwnKeys.Totals.class);
          } else {
            job.setSortComparatorClass(OwnKeys.AtRandom.class);
          }
        };

    assertThat(PlainJobs.run(onEngine(unordered))).isEqualTo(PlainJobs.run(onHadoop(unordered)));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aComparatorThatChangesRareKeysIsRefusedWithAWayOut(boolean reducerStopsEarly)
      throws Exception {
    Consumer<Job> moves =
        job -> {
          OwnKeys.sumByCode(job);
          job.setSortComparatorClass(OwnKeys.MovesRareKeys.class);
          if (reducerStopsEarly) {
            job.setReducerClass(OwnKeys.OnlyFirstKey.class);
          }
        };
    Job ours = onEngine(moves);

    assertThat(ours.waitForCompletion(false)).isFalse();

    assertThat(ours.getStatus().getFailureInfo())
        .contains("changes the keys", "-D mapreduce.framework.name=local", "conf.set(");
    assertThat(onHadoop(moves).waitForCompletion(false)).isTrue();
  }

  @Test
  void theJobsEndIsAnnounced() throws Exception {
    List<String> calls = new CopyOnWriteArrayList<>();
    var server =
        com.sun.net.httpserver.HttpServer.create(
            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        call -> {
          calls.add(call.getRequestURI().getPath());
          call.sendResponseHeaders(200, -1);
        });
    server.start();
    try {
      String url = "http://localhost:%d/$jobStatus".formatted(server.getAddress().getPort());
      PlainJobs.run(
          onEngine(
              job -> job.getConfiguration().set(MRJobConfig.MR_JOB_END_NOTIFICATION_URL, url)));
    } finally {
      server.stop(0);
    }

    assertThat(calls).containsExactly("/SUCCEEDED");
  }

  private Job onHadoop(Consumer<Job> change) throws IOException {
    Job job = PlainJobs.newJob(folder);
    job.getConfiguration().setInt(MRJobConfig.IO_SORT_MB, SORT_MB);
    FileInputFormat.setInputPaths(job, new Path(folder + "/in"));
    job.setInputFormatClass(NLineInputFormat.class);
    NLineInputFormat.setNumLinesPerSplit(job, 3);
    Ordinary.countLines(job);
    change.accept(job);
    return job;
  }

  private Job onEngine(Consumer<Job> change) throws IOException {
    return onHadoop(job -> change.accept(Engine.choose(job)));
  }

  private static List<Long> counts(Job job) throws IOException {
    Counters counters = job.getCounters();
    return PlainJobs.RECORD_COUNTERS.stream()
        .map(counter -> counters.findCounter(counter).getValue())
        .toList();
  }
}
