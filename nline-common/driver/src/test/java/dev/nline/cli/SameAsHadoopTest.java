package dev.nline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.nline.input.ExactNLineInputFormat;
import dev.nline.input.PlainJobs;
import dev.nline.run.Outcome;
import dev.nline.student.Ordinary;
import dev.nline.student.OwnKeys;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.io.compress.GzipCodec;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.chain.ChainMapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.MultipleInputs;
import org.apache.hadoop.mapreduce.lib.input.NLineInputFormat;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.reduce.LongSumReducer;
import org.apache.hadoop.util.GenericOptionsParser;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * One job, on Hadoop's own runner with no driver and through the kit: the same files and counters.
 */
@Timeout(120)
class SameAsHadoopTest extends CommandFixture {
  private static final List<TaskCounter> COUNTERS =
      List.of(
          TaskCounter.MAP_INPUT_RECORDS,
          TaskCounter.MAP_OUTPUT_RECORDS,
          TaskCounter.MAP_OUTPUT_BYTES,
          TaskCounter.COMBINE_INPUT_RECORDS,
          TaskCounter.COMBINE_OUTPUT_RECORDS,
          TaskCounter.REDUCE_INPUT_GROUPS,
          TaskCounter.REDUCE_INPUT_RECORDS,
          TaskCounter.REDUCE_OUTPUT_RECORDS);

  @BeforeEach
  void writeInput() throws IOException {
    write("in/a", "ax\nay\nax\nby\nax\nbz\n");
    write("in/b", "cx\ncy\ncx\n");
    write("tools/run.sh", "#!/bin/sh\necho ran\n");
    try (ZipOutputStream zip =
        new ZipOutputStream(Files.newOutputStream(folder.resolve("tools.jar")))) {
      zip.putNextEntry(new ZipEntry("run.sh"));
      zip.write(read("tools/run.sh").getBytes(UTF_8));
    }
  }

  private static Arguments job(String name, String options, EchoJob.Change change) {
    return arguments(name, options, change);
  }

  private static Arguments sortedBy(Class<? extends WritableComparator> order) {
    return job(
        "keys in the order of " + order.getSimpleName(),
        " --jobs 2",
        job -> {
          OwnKeys.sumByCode(job);
          job.setSortComparatorClass(order);
        });
  }

  static Stream<Arguments> jobs() {
    return Stream.of(
        job(
            "a static field in a mapper",
            "",
            job -> job.setMapperClass(Ordinary.StaticField.class)),
        job(
            "the same inside a chain",
            "",
            job ->
                ChainMapper.addMapper(
                    job,
                    Ordinary.StaticField.class,
                    LongWritable.class,
                    Text.class,
                    Text.class,
                    LongWritable.class,
                    new Configuration(false))),
        job(
            "a static field in a reducer",
            "",
            job -> {
              job.setNumReduceTasks(2);
              job.setReducerClass(Ordinary.StaticSum.class);
            }),
        job(
            "the same, where only maps may run side by side",
            " -D mapreduce.local.map.tasks.maximum=2",
            job -> {
              job.setNumReduceTasks(2);
              job.setReducerClass(Ordinary.StaticSum.class);
            }),
        job("threads that write", "", job -> job.setMapperClass(Ordinary.Threads.class)),
        job("a combiner", "", job -> job.setCombinerClass(LongSumReducer.class)),
        job(
            "a committer that delegates",
            "",
            job -> job.setOutputFormatClass(Ordinary.Delegating.class)),
        job(
            "two reducers that mark and reset",
            " --jobs 2",
            job -> {
              job.setNumReduceTasks(2);
              job.setReducerClass(Ordinary.ReadsTwice.class);
            }),
        job(
            "a key class with a registered comparator",
            "",
            job -> {
              job.setMapperClass(Ordinary.ManyKeys.class);
              job.setOutputKeyClass(Ordinary.Reversed.class);
            }),
        job("a key that keeps state", "", OwnKeys::sumByCode),
        job(
            "the same with a combiner, on two threads",
            " --jobs 2",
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
            "",
            job -> {
              OwnKeys.sumByCode(job);
              job.setSortComparatorClass(OwnKeys.MovesRareKeys.class);
              job.setCombinerClass(LongSumReducer.class);
              job.setReducerClass(OwnKeys.Totals.class);
            }),
        job(
            "a key that takes settings",
            "",
            job -> {
              OwnKeys.sumByCode(job);
              job.setOutputKeyClass(OwnKeys.ConfiguredCode.class);
              job.setSortComparatorClass(OwnKeys.OfConfiguredCodes.class);
            }),
        job(
            "sort and grouping comparators",
            "",
            job -> {
              job.setSortComparatorClass(Ordinary.Descending.class);
              job.setGroupingComparatorClass(Ordinary.ByFirstLetter.class);
            }),
        job(
            "compression",
            "",
            job -> {
              job.getConfiguration().setBoolean(MRJobConfig.MAP_OUTPUT_COMPRESS, true);
              FileOutputFormat.setOutputCompressorClass(job, GzipCodec.class);
            }),
        job(
            "a reducer of the old API",
            "",
            job -> {
              job.getConfiguration().unset(MRJobConfig.REDUCE_CLASS_ATTR);
              ((JobConf) job.getConfiguration())
                  .setReducerClass(org.apache.hadoop.mapred.lib.LongSumReducer.class);
            }),
        job(
            "a mapper that asks for its file",
            "",
            job -> job.setMapperClass(Ordinary.FileNames.class)),
        job(
            "Hadoop's own N-line format",
            "",
            job -> job.setInputFormatClass(NLineInputFormat.class)),
        job(
            "a script in a sent folder",
            " -files @tools#sent",
            job -> job.setMapperClass(Ordinary.RunsScript.class)),
        job(
            "a script in a sent archive",
            " -archives @tools.jar#sent",
            job -> job.setMapperClass(Ordinary.RunsScript.class)),
        job(
            "a sent jar",
            " -libjars @tools.jar",
            job -> job.setMapperClass(Ordinary.ReadsJar.class)));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("jobs")
  void givesTheSameFilesAndCounters(String name, String options, EchoJob.Change change)
      throws Exception {
    Job stock = plainJob(options);
    change.apply(stock);
    SortedMap<String, String> expected = PlainJobs.run(stock);
    List<Counters> counted = new ArrayList<>();
    EchoJob kit =
        new EchoJob(
            job -> {
              Ordinary.countLines(job);
              change.apply(job);
            }) {
          @Override
          protected String describe(Outcome outcome) {
            counted.add(outcome.counters());
            return name;
          }
        };

    assertThat(run("@in @out -n 3" + options, kit, OutputStream.nullOutputStream()))
        .as(err)
        .isZero();
    assertThat(PlainJobs.filesIn(new Path(folder + "/out")))
        .isEqualTo(expected)
        .hasSizeGreaterThan(1);
    assertThat(values(counted.get(0))).isEqualTo(values(stock.getCounters()));
  }

  @Test
  void fewObjectsAreMadeOfAKeyThatMayBeLarge() {
    assertThat(
            run(
                "@in @out",
                job -> {
                  Ordinary.countLines(job);
                  job.setMapperClass(OwnKeys.ManyBuffers.class);
                  job.setOutputKeyClass(OwnKeys.WithBuffer.class);
                }))
        .as(err)
        .isZero();

    assertThat(OwnKeys.WithBuffer.MADE).hasValueBetween(1, 50);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void keysThatAJobLeavesInNoOrderAreNotRefused(boolean byItsCombiner) throws Exception {
    EchoJob.Change unordered =
        job -> {
          Ordinary.countLines(job);
          OwnKeys.sumByCode(job);
          job.setReducerClass(OwnKeys.Totals.class);
          if (byItsCombiner) {
            job.setCombinerClass(OwnKeys.Totals.class);
          } else {
            job.setSortComparatorClass(OwnKeys.AtRandom.class);
          }
        };
    Job stock = plainJob("");
    unordered.apply(stock);

    assertThat(run("@in @out -n 3", unordered)).as(err).isZero();
    assertThat(PlainJobs.filesIn(new Path(folder + "/out"))).isEqualTo(PlainJobs.run(stock));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aComparatorThatChangesRareKeysIsRefusedWithAWayOut(boolean reducerStopsEarly) {
    EchoJob.Change moves =
        job -> {
          Ordinary.countLines(job);
          OwnKeys.sumByCode(job);
          job.setSortComparatorClass(OwnKeys.MovesRareKeys.class);
          if (reducerStopsEarly) {
            job.setReducerClass(OwnKeys.OnlyFirstKey.class);
          }
        };

    assertThat(run("@in @out", moves)).isOne();
    assertThat(err).contains("changes the keys", "-D mapreduce.framework.name=local", "conf.set(");
    assertThat(folder.resolve("out")).doesNotExist();

    assertThat(run("@in @out -D mapreduce.framework.name=local", moves)).as(err).isZero();
  }

  @Test
  void twoFormatsLoseNoFile() throws Exception {
    EchoJob.Change twoFormats =
        job -> {
          Ordinary.countLines(job);
          job.setNumReduceTasks(0);
          MultipleInputs.addInputPath(
              job, new Path(folder + "/in/b"), ExactNLineInputFormat.class, Ordinary.Named.class);
          MultipleInputs.addInputPath(
              job, new Path(folder + "/in/a"), TextInputFormat.class, Ordinary.Named.class);
        };
    Job stock = plainJob("");
    twoFormats.apply(stock);

    assertThat(run("@in @out -n 3 --jobs 1", twoFormats)).as(err).isZero();
    assertThat(PlainJobs.filesIn(new Path(folder + "/out")).values())
        .containsExactlyInAnyOrderElementsOf(PlainJobs.run(stock).values());
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aCombinersFailureEndsTheJobAndBlamesNoLine(boolean mapperCatches) throws Exception {
    write("in/a", "bad\n" + "good\n".repeat(120_000));
    EchoJob.Change strict =
        job -> {
          Ordinary.countLines(job);
          job.setMapperClass(mapperCatches ? Ordinary.Lenient.class : Ordinary.Lines.class);
          job.setCombinerClass(Ordinary.StrictSum.class);
          NLineInputFormat.setNumLinesPerSplit(job, 999_999);
        };
    Job stock = plainJob("");
    strict.apply(stock);

    assertThat(stock.waitForCompletion(false)).isFalse();
    assertThat(run("@in @out --bad-lines skip -D mapreduce.task.io.sort.mb=1", strict)).isOne();
    assertThat(err).contains("the combiner failed", "a bad key").doesNotContain("good");
  }

  @Test
  void theJobsEndIsAnnounced() throws IOException {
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
      assertThat(
              run(
                  "@in @out -D mapreduce.job.end-notification.url=http://localhost:%d/$jobStatus"
                      .formatted(server.getAddress().getPort())))
          .isZero();
    } finally {
      server.stop(0);
    }
    assertThat(calls).containsExactly("/SUCCEEDED");
  }

  private Job plainJob(String options) throws IOException {
    Job job = PlainJobs.newJob(folder);
    job.getConfiguration().setBoolean(Job.USE_WILDCARD_FOR_LIBJARS, false);
    new GenericOptionsParser(
        job.getConfiguration(), options.replace("@", folder + "/").strip().split(" ", -1));
    FileInputFormat.setInputPaths(job, new Path(folder + "/in"));
    job.setInputFormatClass(NLineInputFormat.class);
    NLineInputFormat.setNumLinesPerSplit(job, 3);
    Ordinary.countLines(job);
    return job;
  }

  private static List<Long> values(Counters counters) {
    return COUNTERS.stream().map(counter -> counters.findCounter(counter).getValue()).toList();
  }
}
