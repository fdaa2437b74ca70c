package dev.nline.internal.check;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.PrintStream;
import java.lang.ref.Reference;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.apache.hadoop.mapreduce.lib.output.NullOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import student.Effects;
import student.Right;
import student.Sales;
import student.Wrong;

class WaysTest extends InspectorFixture {
  static Stream<Arguments> rightJobs() {
    return Stream.of(
        job(
            "a header at offset 0, and sums of doubles",
            job -> {
              job.setMapperClass(Right.SkipsOffsetZero.class);
              job.setCombinerClass(Sales.Sum.class);
            }),
        job(
            "a static Text, and a sum of floats",
            job -> {
              job.setMapperClass(Right.ReusesText.class);
              job.setReducerClass(Right.SumOfFloats.class);
              cutEvery(4, job);
            }),
        job(
            "a mapper that needs a line, and iterator() in a loop",
            job -> {
              job.setMapperClass(Right.LongestLine.class);
              job.setReducerClass(Right.Largest.class);
            }),
        job(
            "keys that are never equal",
            job -> {
              Sales.useKeys(job, Right.NeverEqual.class);
              job.setNumReduceTasks(2);
            }),
        job(
            "a key with a table, in a SequenceFile",
            job -> {
              Sales.useKeys(job, Right.WithTable.class);
              job.setOutputFormatClass(SequenceFileOutputFormat.class);
            }),
        job(
            "an empty separator, which Hadoop takes for none",
            job -> job.getConfiguration().set("mapreduce.output.textoutputformat.separator", "")),
        job("values in pairs", job -> job.setReducerClass(Right.InPairs.class)),
        job(
            "a partitioner that keeps the first keys together",
            job -> {
              job.setReducerClass(Wrong.CountsKeys.class);
              job.setPartitionerClass(Right.AllToOne.class);
              job.setNumReduceTasks(3);
            }),
        job("one reducer that counts its keys", job -> job.setReducerClass(Wrong.CountsKeys.class)),
        job("named outputs", job -> job.setReducerClass(Right.ByFile.class)),
        job(
            "a secondary sort",
            job -> {
              Sales.useKeys(job, Sales.Sale.class);
              job.setPartitionerClass(Right.ByNameAlone.class);
              job.setGroupingComparatorClass(Sales.ByName.class);
              job.setReducerClass(Right.Steps.class);
            }));
  }

  @ParameterizedTest
  @MethodSource("rightJobs")
  void aRightJobPasses(JobChange setup) throws Exception {
    assertThat(check(setup)).isEmpty();
    assertThat(alerts).isEmpty();
    assertThat(summaries).singleElement().asString().contains("statics, splits", "order, objects");
  }

  static Stream<Arguments> wrongJobs() {
    return Stream.of(
        job(
            "a count in a static field",
            job -> {
              Wrong.CountsInAStatic.seen = 0;
              job.setMapperClass(Wrong.CountsInAStatic.class);
              cutEvery(3, job);
            },
            "statics splits",
            "Wrong.CountsInAStatic.seen"),
        job(
            "an exit where a static field is not set",
            job -> {
              Wrong.setUp();
              job.setMapperClass(Wrong.Exits.class);
            },
            "statics",
            "System.exit(3)"),
        job(
            "a header in each split",
            job -> job.setMapperClass(Wrong.SkipsItsFirstLine.class),
            "splits",
            "with 1 split"),
        job(
            "the old API",
            job -> Sales.useOldApi(job, Wrong.OldHalves.class),
            "splits",
            "with splits of"),
        job(
            "a mean of means",
            job -> {
              job.setCombinerClass(Wrong.Mean.class);
              job.setReducerClass(Wrong.Mean.class);
            },
            "combiner",
            "pear 9.25"),
        job(
            "the first value",
            job -> {
              job.setReducerClass(Wrong.First.class);
              cutEvery(2, job);
            },
            "order",
            "pear 5.9"),
        job(
            "two changes at once",
            job -> {
              job.setMapperClass(Wrong.DropsRepeats.class);
              job.setReducerClass(Wrong.First.class);
            },
            "splits+order",
            "together with"),
        job(
            "a count of keys",
            job -> {
              job.setReducerClass(Wrong.CountsKeys.class);
              job.setNumReduceTasks(3);
            },
            "reducers",
            "with 1 reducer"),
        job(
            "a median with no sort",
            job -> job.setReducerClass(Wrong.Middle.class),
            "order",
            "mixed"),
        job(
            "kept values",
            job -> job.setReducerClass(Wrong.KeepsValues.class),
            "objects",
            "pear 20.7"),
        job(
            "kept keys",
            job -> job.setReducerClass(Wrong.KeepsKeys.class),
            "objects",
            "with new objects"),
        job(
            "kept lines",
            job -> job.setMapperClass(Wrong.KeepsLines.class),
            "objects",
            "with new objects"),
        job(
            "a second loop",
            job -> job.setReducerClass(Wrong.LoopsTwice.class),
            "objects",
            "with new objects"));
  }

  @ParameterizedTest
  @MethodSource("wrongJobs")
  void aWrongJobIsBlamedOnItsOwnWay(JobChange setup, String ways, String words) throws Exception {
    List<String> mistakes = check(setup);

    assertThat(
            mistakes.stream()
                .map(text -> text.replaceFirst("(?s).*add --allow ", "").replace(" --allow ", "+")))
        .containsExactly(ways.split(" "));
    assertThat(mistakes.get(0)).startsWith("check: the result depends on").contains(words);
  }

  @Test
  void anAllowedWayIsNotBlamedOnAnother() throws Exception {
    conf.set(Inspector.ALLOW, "order");

    assertThat(check(job -> job.setReducerClass(Wrong.First.class))).isEmpty();
    assertThat(summaries)
        .containsExactly("check: the result is the same in these ways: statics, splits, objects");
  }

  @Test
  void aKeptValueOfASequenceFileIsFoundInTheSecondJob() throws Exception {
    List<String> mistakes =
        check(
            job -> job.setOutputFormatClass(SequenceFileOutputFormat.class),
            job -> {
              job.setInputFormatClass(
                  org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat.class);
              job.getConfiguration()
                  .set(
                      "mapreduce.input.fileinputformat.inputdir",
                      folder.resolve("out-0").toString());
              job.setMapperClass(Wrong.KeepsNumbers.class);
            });

    assertThat(mistakes)
        .singleElement()
        .asString()
        .startsWith("check: job 2")
        .endsWith("--allow objects");
  }

  @Test
  void aCachedSideFileIsRight() throws Exception {
    java.nio.file.Path table = Files.writeString(folder.resolve("left-out"), "2.0\n");

    check(
        job -> {
          job.setMapperClass(Right.CachedTable.class);
          job.addCacheFile(table.toUri());
        });

    assertThat(alerts).isEmpty();
    assertThat(summaries).hasSize(1);
  }

  /** Hadoop's own order may be the reversed one, and two values have no third order. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "ann,4.1\nann,4.2\nbob,3.9\nbob,3.8\n",
        "ann,1\nann,2\n",
        "ann,1\nbob,2\nann,3\n",
        "ann,1\nbob,2\nbob,3\ncy,4\ndan,5\n"
      })
  void theOrderOfOnlyTwoValuesIsTried(String lines) throws Exception {
    input = lines;

    assertThat(check(job -> job.setReducerClass(Wrong.First.class))).isNotEmpty();
    assertThat(alerts).singleElement().asString().contains("the order of a key's values");
  }

  @Test
  void aListInAnotherOrderIsMentioned() throws Exception {
    assertThat(check(job -> job.setReducerClass(Right.Joined.class))).isEmpty();
    assertThat(alerts).singleElement().asString().contains("no fault", "pear 5.9;20.7;6.3;4.1");
  }

  static Stream<Arguments> uncheckedJobs() {
    return Stream.of(
        job(
            "a file of its own",
            job -> job.setReducerClass(Right.LeavesAFile.class),
            "does not move with",
            1),
        job(
            "a named output elsewhere",
            job -> job.setReducerClass(Right.ByFile.class),
            "does not move with",
            3),
        job(
            "java.nio",
            job -> job.setReducerClass(Right.AppendsToALog.class),
            "uses Files.writeString, at Right.java:",
            1),
        job(
            "a library",
            job -> job.setReducerClass(Effects.ThroughALibrary.class),
            "ObjectMapper.writeValue",
            1),
        job(
            "a default method",
            job -> job.setReducerClass(Effects.InADefaultMethod.class),
            "File.createNewFile",
            1),
        job(
            "a reference to a constructor",
            job -> job.setReducerClass(Effects.InAReferredObject.class),
            "File.createNewFile",
            1),
        job("reflection", job -> job.setReducerClass(Effects.ByName.class), "Class.forName", 1),
        job(
            "FileUtil",
            job -> job.setReducerClass(Effects.ThroughFileUtil.class),
            "FileUtil.write",
            1),
        job(
            "settings with no fence",
            job -> job.setReducerClass(Effects.WithNoSettings.class),
            "new Configuration",
            1),
        job(
            "an endless loop",
            job -> {
              job.getConfiguration().set("nline.check.spare.seconds", "0");
              job.setMapperClass(Effects.SpinsInALaterSplit.class);
            },
            "does not end within",
            0),
        job(
            "a full heap",
            job -> job.setMapperClass(Effects.FillsTheHeapInALaterSplit.class),
            "runs out of memory",
            0),
        job("no rows", job -> job.setMapperClass(Right.CountsBadLines.class), "no rows", 0),
        job("no output", job -> job.setOutputFormatClass(NullOutputFormat.class), "no rows", 0),
        job("chance", job -> job.setReducerClass(Right.Noisy.class), "two equal runs", 0));
  }

  @ParameterizedTest
  @MethodSource("uncheckedJobs")
  void whatCannotBeCheckedDoesNotPassAndLeavesNoFile(JobChange setup, String words, int files)
      throws Exception {
    File outside = Files.createDirectory(folder.resolve("outside")).toFile();
    conf.set("folder", outside + "/");

    assertThat(check(setup))
        .singleElement()
        .asString()
        .startsWith("check: not checked, since")
        .contains(words);
    assertThat(outside.list((parent, name) -> !name.endsWith(".crc"))).hasSize(files);
  }

  @Test
  void withEffectsAllowedAJobThatWritesElsewhereIsChecked() throws Exception {
    conf.set("folder", Files.createDirectory(folder.resolve("outside")) + "/");
    conf.set(Inspector.ALLOW, "effects");

    assertThat(check(job -> job.setReducerClass(Right.LeavesAFile.class))).isEmpty();
    assertThat(summaries).singleElement().asString().contains("the result is the same");
  }

  @Test
  void nothingKeepsTheStaticFieldsOfARunThatHasFilledTheHeap() throws Exception {
    conf.set(Inspector.ALLOW, "effects");

    assertThat(check(job -> job.setMapperClass(Effects.LeavesATraceAndFillsTheHeap.class)))
        .singleElement()
        .asString()
        .contains("runs out of memory");

    Reference<?> classOfTask = (Reference<?>) System.getProperties().remove("trace");
    System.gc();
    assertThat(classOfTask.get()).isNull();
  }

  @Test
  void aJobThatCannotBeCheckedPassesOnlyIfThatIsAllowed() throws Exception {
    conf.set(Inspector.ALLOW, "unchecked");

    assertThat(check(job -> job.setReducerClass(Right.Noisy.class))).isEmpty();
    assertThat(alerts).singleElement().asString().contains("not checked").doesNotContain("--allow");
    assertThat(summaries).isEmpty();
  }

  @Test
  void theExtraRunsWriteNoLog() throws Exception {
    List<String> logged = new CopyOnWriteArrayList<>();
    Effects.Logs.LOG.setFilter(line -> !logged.add(line.getMessage()));

    assertThat(check(job -> job.setReducerClass(Effects.Logs.class))).isEmpty();

    assertThat(logged).containsExactly("started");
  }

  @Test
  void theExtraRunsPrintNothingAndChangeNoStaticField() throws Exception {
    PrintStream before = System.out;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    System.setOut(new PrintStream(printed, true, UTF_8));
    try {
      assertThat(check(job -> job.setReducerClass(Right.Talks.class))).isEmpty();
    } finally {
      System.setOut(before);
    }

    assertThat(printed.toString(UTF_8)).containsOnlyOnce("call ");
    assertThat(Right.Talks.calls).isOne();
  }
}
