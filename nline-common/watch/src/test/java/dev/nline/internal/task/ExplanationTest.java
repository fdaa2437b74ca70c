package dev.nline.internal.task;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nline.input.InputSettings;
import dev.nline.internal.files.RunException;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.chain.ChainMapper;
import org.apache.hadoop.mapreduce.task.JobContextImpl;
import org.junit.jupiter.api.Test;

/** The frames here are made up. The driver's MistakesTest has Hadoop's real ones. */
class ExplanationTest {
  private final JobConf conf = new JobConf(false);

  static class Scores extends Mapper<LongWritable, Text, Text, IntWritable> {}

  @SuppressWarnings("ClassCanBeStatic")
  class Inner extends Scores {}

  static class NeedsArgument extends IntWritable {
    NeedsArgument(int value) {
      super(value);
    }
  }

  /** Takes each frame as CLASS#METHOD, the innermost first. */
  private static Throwable at(Throwable failure, String... frames) {
    failure.setStackTrace(
        Stream.of(frames)
            .map(frame -> frame.split("#", 2))
            .map(frame -> new StackTraceElement(frame[0], frame[1], "A.java", 7))
            .toArray(StackTraceElement[]::new));
    return failure;
  }

  private String explain(String role, Throwable failure) {
    Explanation.Place place =
        Explanation.Place.of(role, Scores.class, "in:2").on("x", LongWritable.class, Text.class);
    return Explanation.of(failure, place, new JobContextImpl(conf, null));
  }

  @Test
  void theFrameIsTheInnermostOfTheProgramAndNotOfItsLibraryOrItsStarter() {
    Throwable failure =
        at(
            new IllegalStateException("no\u001b\nsecond line"),
            "com.library.Parser#parse",
            "edu.uni.Job$Scores#read",
            "edu.uni.Job$Scores#map",
            "org.apache.hadoop.mapreduce.Mapper#run",
            "dev.nline.testkit.JobRunner#run",
            "com.library.Starter#main");

    assertThat(explain("mapper", failure).lines())
        .containsExactly(
            "in:2: the mapper failed on x",
            "java.lang.IllegalStateException: no\\x1b",
            "at A.java:7, in Scores.read");
  }

  @Test
  void hadoopsExamplesAreAProgramsOwnClasses() {
    assertThat(OwnClasses.isOwn("org.apache.hadoop.examples.WordCount")).isTrue();
    assertThat(OwnClasses.isOwn("org.apache.hadoop.io.Text")).isFalse();
  }

  @Test
  void aMessageForUsersStandsAloneAndAFullHeapNamesItsTasksSetting() {
    assertThat(explain("mapper", new IOException(new RunException("in: gone"))))
        .isEqualTo("in: gone");
    assertThat(explain("mapper", new OutOfMemoryError())).endsWith("mapreduce.map.memory.mb");
    assertThat(explain("reducer", new OutOfMemoryError())).endsWith("mapreduce.reduce.memory.mb");
  }

  /** The current folder is the module's, so pom.xml is a file there. */
  @Test
  void anArchiveThatHidesItsOwnContentNeedsAnotherName() {
    Throwable failure = at(new FileNotFoundException("./pom.xml/table (Not a directory)"));
    assertThat(explain("mapper", failure)).doesNotContain("FILE#NAME");

    conf.set(MRJobConfig.CACHE_ARCHIVES, "file:/staged/pom.xml,file:/staged/a.zip#a");
    assertThat(explain("mapper", failure)).contains("FILE#NAME");
    assertThat(explain("mapper", at(new FileNotFoundException("a/table (No such file)"))))
        .doesNotContain("FILE#NAME");
    for (String message :
        List.of(
            "File pom.xml/table does not exist",
            new File("pom.xml/table").getAbsolutePath() + " (Not a directory)")) {
      assertThat(explain("mapper", at(new FileNotFoundException(message)))).contains("FILE#NAME");
    }
  }

  @Test
  void aMappersErrorThatIsNotSkippedNamesTheExceptionThatIs() {
    Throwable failure = at(new NumberFormatException());
    assertThat(explain("mapper", failure)).endsWith("NumberFormatException");

    conf.set(InputSettings.BAD_LINES, "skip");
    assertThat(explain("mapper", failure))
        .contains("NumberFormatException")
        .endsWith("throws dev.nline.text.BadLineException");
    assertThat(explain("reducer", failure)).endsWith("NumberFormatException");
  }

  @Test
  void aRemedyNeedsItsFrameSinceAMessageMayBeData() {
    conf.setNumReduceTasks(3);
    IOException failure = new IOException("Illegal partition for x (-1)");

    assertThat(
            explain(
                "mapper", at(failure, "org.apache.hadoop.mapred.MapTask$MapOutputBuffer#collect")))
        .contains("the partitioner failed", "3 reducers, so getPartition must return 0 up to 2.");
    assertThat(explain("mapper", at(failure, "Scores#map")))
        .contains("the mapper failed")
        .endsWith("in Scores.map");
  }

  @Test
  void aRecordIsNotBlamedForCleanupOrForALaterMapperOfAChain() {
    conf.set("mapreduce.chain.mapper.mapper.class.0", "First");

    assertThat(blames(Scores.class, "Scores#map", "Mapper#run")).isTrue();
    assertThat(blames(Scores.class, "Scores#cleanup", "Mapper#run")).isFalse();
    assertThat(blames(Scores.class, "Words#cleanup", "Scores#map", "Mapper#run")).isTrue();
    assertThat(blames(ChainMapper.class, "First#map", "Mapper#run")).isTrue();
    assertThat(blames(ChainMapper.class, "Second#map", "Mapper#run")).isFalse();
  }

  private boolean blames(Class<?> mapper, String... frames) {
    return Blame.isOnCurrentRecord(at(new IOException(), frames), mapper, conf);
  }

  @Test
  void aClassThatHadoopCannotMakeIsNamed() {
    conf.setMapOutputValueClass(NeedsArgument.class);
    assertThat(ClassCheck.adviceFor(conf)).contains("NeedsArgument has no empty constructor");

    conf.set(MRJobConfig.MAP_CLASS_ATTR, Inner.class.getName());
    assertThat(ClassCheck.adviceFor(conf)).contains("ExplanationTest.Inner is an inner class");
  }

  @Test
  void aKeyOfTheWrongImportIsRefusedOnlyIfItIsShuffled() {
    conf.setMapOutputKeyClass(org.w3c.dom.Text.class);
    assertThat(ClassCheck.adviceFor(conf))
        .endsWith("Import org.apache.hadoop.io.Text in place of org.w3c.dom.Text");

    conf.setNumReduceTasks(0);
    assertThat(ClassCheck.adviceFor(conf)).isEmpty();
  }
}
