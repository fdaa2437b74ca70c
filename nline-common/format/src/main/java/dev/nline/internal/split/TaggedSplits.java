package dev.nline.internal.split;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.input.DelegatingMapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.MultipleInputs;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;

/**
 * Looks into the splits of {@link MultipleInputs}, of either API, whose classes Hadoop does not
 * make public.
 */
public final class TaggedSplits {
  private static final Set<String> CLASSES =
      Set.of(
          "org.apache.hadoop.mapreduce.lib.input.TaggedInputSplit",
          "org.apache.hadoop.mapred.lib.TaggedInputSplit");

  private TaggedSplits() {}

  /** Returns the split that the input's own format made. */
  public static Object untagged(Object split) {
    return isTagged(split) ? ask(split, "getInputSplit") : split;
  }

  /** Returns the format that reads a split. */
  public static Class<?> formatOf(Object split, Configuration conf) {
    String setting =
        split instanceof org.apache.hadoop.mapred.InputSplit
            ? "mapred.input.format.class"
            : MRJobConfig.INPUT_FORMAT_CLASS_ATTR;
    return isTagged(split)
        ? (Class<?>) ask(split, "getInputFormatClass")
        : conf.getClass(setting, TextInputFormat.class);
  }

  /** Returns the mapper that works on a split, in a job with this mapper. */
  public static Class<?> mapperOf(InputSplit split, Class<?> jobMapper) {
    return isTagged(split) && jobMapper == DelegatingMapper.class
        ? (Class<?>) ask(split, "getMapperClass")
        : jobMapper;
  }

  /** Returns the place among all of a job's inputs of those that are being planned now. */
  public static OptionalInt inputNumber(JobContext job) {
    String all = job.getConfiguration().get(MultipleInputs.DIR_FORMATS);
    if (all == null) {
      return OptionalInt.empty();
    }
    Set<String> planned =
        Stream.of(FileInputFormat.getInputPaths(job))
            .map(Path::toString)
            .collect(Collectors.toSet());
    String[] entries = all.split(",", -1);
    return IntStream.range(0, entries.length)
        .filter(
            i -> planned.contains(qualified(entries[i].split(";", -1)[0], job.getConfiguration())))
        .findFirst();
  }

  private static String qualified(String name, Configuration conf) {
    Path path = new Path(name);
    try {
      return path.getFileSystem(conf).makeQualified(path).toString();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static boolean isTagged(Object split) {
    return CLASSES.contains(split.getClass().getName());
  }

  private static Object ask(Object split, String getter) {
    try {
      Method method = split.getClass().getMethod(getter);
      method.setAccessible(true);
      return method.invoke(split);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("this Hadoop has no TaggedInputSplit." + getter, e);
    }
  }
}
