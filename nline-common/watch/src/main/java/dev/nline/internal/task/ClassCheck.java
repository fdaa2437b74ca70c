package dev.nline.internal.task;

import dev.nline.internal.files.RunException;
import dev.nline.text.Printable;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.serializer.SerializationFactory;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.task.JobContextImpl;

/** Finds, before a job starts, the classes that its tasks could not make or could not shuffle. */
public final class ClassCheck {
  private static final List<String> MADE_BY_TASKS =
      List.of(
          MRJobConfig.MAP_CLASS_ATTR,
          MRJobConfig.COMBINE_CLASS_ATTR,
          MRJobConfig.PARTITIONER_CLASS_ATTR,
          MRJobConfig.REDUCE_CLASS_ATTR,
          MRJobConfig.KEY_COMPARATOR,
          MRJobConfig.GROUP_COMPARATOR_CLASS,
          MRJobConfig.INPUT_FORMAT_CLASS_ATTR,
          MRJobConfig.OUTPUT_FORMAT_CLASS_ATTR);

  private ClassCheck() {}

  public static void require(JobContext job) throws RunException {
    Configuration conf = job.getConfiguration();
    for (String setting : MADE_BY_TASKS) {
      // A class that is not here may still reach the tasks through the distributed cache.
      Class<?> type =
          conf.get(setting) == null ? null : conf.getClassByNameOrNull(conf.getTrimmed(setting));
      if (type != null) {
        requireConstructor(type);
      }
    }
    if (job.getNumReduceTasks() > 0) {
      requireShuffled(job.getMapOutputKeyClass(), "key", conf);
      requireShuffled(job.getMapOutputValueClass(), "value", conf);
      if (conf.get(MRJobConfig.KEY_COMPARATOR) == null
          && !WritableComparable.class.isAssignableFrom(job.getMapOutputKeyClass())) {
        throw new RunException(
            job.getMapOutputKeyClass().getSimpleName()
                + " is the mapper's key class, and keys are sorted\nMake it a WritableComparable");
      }
    }
  }

  /** For a job that has failed before its tasks could say why. Returns more lines for its error. */
  public static String adviceFor(Configuration conf) {
    try {
      require(new JobContextImpl(conf, null));
      return "";
    } catch (RunException mistake) {
      return "\n" + mistake.getMessage();
    } catch (RuntimeException classIsNotHere) {
      return "";
    }
  }

  private static void requireShuffled(Class<?> type, String role, Configuration conf)
      throws RunException {
    if (Writable.class.isAssignableFrom(type)) {
      requireConstructor(type);
    } else if (new SerializationFactory(conf).getSerialization(type) == null) {
      throw new RunException(
          "%s is the mapper's %s class, and Hadoop cannot send it to a reducer\n%s"
              .formatted(
                  type.getSimpleName(),
                  role,
                  Remedies.forWrongImport(type)
                      .orElse("Use a Writable, such as Text, LongWritable or DoubleWritable")));
    }
  }

  private static void requireConstructor(Class<?> type) throws RunException {
    String name = Printable.escape(type.getName().replaceFirst(".*\\.", "").replace('$', '.'));
    if (type.getEnclosingClass() != null
        && !Modifier.isStatic(type.getModifiers())
        && !hasEmptyConstructor(type)) {
      throw new RunException(
          name + " is an inner class, which Hadoop cannot make\nDeclare it as a static class");
    }
    if (!hasEmptyConstructor(type)) {
      throw new RunException(
          name
              + " has no empty constructor, so Hadoop cannot make it\n"
              + (type.getName().startsWith("org.apache.hadoop.io.")
                  ? "Use a subclass that has one"
                  : "Add one with no parameters: " + type.getSimpleName() + "() {}"));
    }
  }

  private static boolean hasEmptyConstructor(Class<?> type) {
    return Stream.of(type.getDeclaredConstructors())
        .anyMatch(constructor -> constructor.getParameterCount() == 0);
  }
}
