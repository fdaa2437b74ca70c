package dev.nline.internal.task;

import dev.nline.input.ExactNLineInputFormat;
import dev.nline.internal.settings.Defaults;
import dev.nline.mapreduce.AcceptsPackedSplits;
import dev.nline.mapreduce.CommandMapper;
import dev.nline.mapreduce.NoSharedState;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.input.MultipleInputs;
import org.apache.hadoop.mapreduce.lib.input.NLineInputFormat;
import org.apache.hadoop.mapreduce.lib.partition.HashPartitioner;

/** What a job's own classes declare about themselves. */
public final class JobClasses {
  private static final Pattern CLASS_NAME = Pattern.compile("[\\p{javaJavaIdentifierPart}.]+");
  private static final Pattern NAMES_CLASSES =
      Pattern.compile("(mapreduce|mapred|io|avro|parquet|stream|chain|mo)\\..*");

  /** These are the only classes of Hadoop's that keep state in static fields. */
  private static final String AGGREGATES = ".lib.aggregate.";

  private JobClasses() {}

  /** Returns the job's classes that lack {@link NoSharedState}. */
  public static List<Class<?>> mayShareState(Configuration conf) {
    return all(conf).stream()
        .filter(type -> OwnClasses.isOwn(type.getName()) || type.getName().contains(AGGREGATES))
        .filter(type -> !type.isAnnotationPresent(NoSharedState.class))
        .toList();
  }

  /**
   * Returns the classes that a job names. It looks at all settings, since wrappers such as {@code
   * ChainMapper} keep the real classes in settings of their own.
   */
  public static List<Class<?>> all(Configuration conf) {
    return inSettings(conf, NAMES_CLASSES.asMatchPredicate());
  }

  /** The same, also with the classes in the program's own settings and in those of libraries. */
  public static List<Class<?>> inAnySetting(Configuration conf) {
    return inSettings(conf, name -> true);
  }

  private static List<Class<?>> inSettings(Configuration conf, Predicate<String> isWanted) {
    return Defaults.chosenForThisRun(conf).keySet().stream()
        .filter(name -> isWanted.test(name) && !name.equals(MRJobConfig.JOB_NAME))
        .flatMap(name -> classesIn(conf.get(name), conf))
        .distinct()
        .sorted(Comparator.comparing(Class::getName))
        .toList();
  }

  /** Says whether the mapper is a command, which sees neither offsets nor its task's id. */
  public static boolean runsCommand(Configuration conf) {
    return WatchSettings.realClassName(conf, MRJobConfig.MAP_CLASS_ATTR)
        .equals(CommandMapper.class.getName());
  }

  /** Says whether a job leaves its keys to Hadoop's usual partitioner. */
  public static boolean partitionsByHash(Configuration conf) {
    return conf.get(
            MRJobConfig.PARTITIONER_CLASS_ATTR,
            conf.get("mapred.partitioner.class", HashPartitioner.class.getName()))
        .matches("org\\.apache\\.hadoop\\..*\\.HashPartitioner");
  }

  public static boolean acceptsPackedSplits(Configuration conf) {
    return classesIn(conf.get(MRJobConfig.MAP_CLASS_ATTR, ""), conf)
        .anyMatch(mapper -> mapper.isAnnotationPresent(AcceptsPackedSplits.class));
  }

  /** Says whether some input is read by Hadoop's N-line format, which knows no {@code auto}. */
  public static boolean usesStockNLineFormat(Configuration conf) {
    return inputFormats(conf).anyMatch(JobClasses::isStockNLineFormat);
  }

  /** Says whether some input is read by an N-line format, be it Hadoop's or the kit's. */
  public static boolean usesNLineFormat(Configuration conf) {
    return inputFormats(conf)
        .anyMatch(
            format ->
                NLineInputFormat.class.isAssignableFrom(format)
                    || org.apache.hadoop.mapred.lib.NLineInputFormat.class.isAssignableFrom(
                        format));
  }

  public static Stream<Class<?>> inputFormats(Configuration conf) {
    return Stream.of(
            MRJobConfig.INPUT_FORMAT_CLASS_ATTR,
            MultipleInputs.DIR_FORMATS,
            "mapred.input.format.class")
        .flatMap(setting -> classesIn(conf.get(setting, ""), conf));
  }

  public static boolean isStockNLineFormat(Class<?> format) {
    return format == org.apache.hadoop.mapred.lib.NLineInputFormat.class
        || (NLineInputFormat.class.isAssignableFrom(format)
            && !ExactNLineInputFormat.class.isAssignableFrom(format));
  }

  private static Stream<Class<?>> classesIn(String value, Configuration conf) {
    return Stream.of(value.split("[,;\\s]+"))
        .filter(
            word ->
                CLASS_NAME.matcher(word).matches() && word.chars().anyMatch(Character::isUpperCase))
        .flatMap(name -> uninitialized(name, conf.getClassLoader()).stream());
  }

  /** Loads a class, but runs none of its code. */
  public static Optional<Class<?>> uninitialized(String name, ClassLoader loader) {
    try {
      return Optional.of(Class.forName(name, false, loader));
    } catch (ClassNotFoundException | LinkageError notHere) {
      return Optional.empty();
    }
  }
}
