package dev.nline.internal.shuffle;

import dev.nline.internal.scan.Swar;
import dev.nline.internal.settings.Overrides;
import java.lang.reflect.Modifier;
import java.util.regex.Pattern;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jspecify.annotations.Nullable;

/**
 * The order of a job's keys. For the usual key classes, most comparisons need only a prefix of two
 * longs that sort as the keys do. Graefe's "Implementing sorting in database systems" (2006) calls
 * these normalized keys.
 */
final class KeyOrder {
  /** In a prefix's last byte: keys that have this same prefix may still differ. */
  private static final int PARTIAL = 16;

  private static final Pattern PLAIN_VALUE =
      Pattern.compile(
          "java\\.(lang\\.(String|Integer|Long|Double)|math\\.\\w+|time\\.\\w+)|org\\.apache\\.hadoop\\.io\\.Text");
  private static final int DEEPEST_FIELD = 3;

  private final RawComparator<?> comparator;
  private final boolean isText;
  private final int integerBytes;
  private final @Nullable WritableComparator byObjects;

  KeyOrder(JobConf job) {
    comparator = job.getOutputKeyComparator();
    Class<?> kind = comparator.getClass();
    isText = kind == Text.Comparator.class;
    integerBytes =
        kind == LongWritable.Comparator.class
            ? Long.BYTES
            : kind == IntWritable.Comparator.class ? Integer.BYTES : 0;
    byObjects =
        !hasPrefix()
                && !hasCombiner(job)
                && comparator instanceof WritableComparator usual
                && comparesPlainObjects(usual)
            ? usual
            : null;
  }

  /** Such keys have Hadoop's own comparator which, unlike a job's, surely keeps no state. */
  boolean hasPrefix() {
    return isText || integerBytes > 0;
  }

  /**
   * Returns the comparator, if it has Hadoop read two keys for it, and those have only plain
   * fields.
   */
  @Nullable WritableComparator byObjects() {
    return byObjects;
  }

  /**
   * A combiner could hide a wrong order from {@link OrderCheck}, or write keys in an order of its
   * own.
   */
  private static boolean hasCombiner(JobConf job) {
    return job.getCombinerClass() != null || job.get(MRJobConfig.COMBINE_CLASS_ATTR) != null;
  }

  /** A comparator's own two keys lack the job's settings, and any that it makes later have them. */
  private static boolean comparesPlainObjects(WritableComparator comparator) {
    Class<?>[] twoRanges = {byte[].class, int.class, int.class, byte[].class, int.class, int.class};
    return Overrides.isInherited(
            comparator.getClass(), WritableComparator.class, "compare", twoRanges)
        && comparator.getKeyClass() != null
        && !Configurable.class.isAssignableFrom(comparator.getKeyClass())
        && isPlain(comparator.getKeyClass(), DEEPEST_FIELD);
  }

  /** An array, a collection or an iterator may be large, and a comparison may use it up. */
  private static boolean isPlain(Class<?> type, int depth) {
    if (type.isPrimitive() || type.isEnum() || PLAIN_VALUE.matcher(type.getName()).matches()) {
      return true;
    }
    return depth > 0
        && Writable.class.isAssignableFrom(type)
        && !Modifier.isAbstract(type.getModifiers())
        && FieldUtils.getAllFieldsList(type).stream()
            .allMatch(
                field ->
                    Modifier.isStatic(field.getModifiers()) || isPlain(field.getType(), depth - 1));
  }

  static boolean isPartial(long low) {
    return (low & PARTIAL) != 0;
  }

  /** Returns the first half of a record's prefix, to be compared without a sign. */
  long high(byte[] bytes, int record) {
    int key = record + Records.HEADER;
    if (isText) {
      int lengthBytes = WritableUtils.decodeVIntSize(bytes[key]);
      return firstBytes(bytes, key + lengthBytes, Records.keyLength(bytes, record) - lengthBytes);
    }
    return firstBytes(bytes, key, integerBytes) ^ Long.MIN_VALUE;
  }

  /** Returns the second half: for text, seven more bytes and the length. */
  long low(byte[] bytes, int record) {
    if (!isText) {
      return integerBytes == 0 ? PARTIAL : 0;
    }
    int key = record + Records.HEADER;
    int lengthBytes = WritableUtils.decodeVIntSize(bytes[key]);
    int length = Records.keyLength(bytes, record) - lengthBytes;
    return firstBytes(bytes, key + lengthBytes + 8, Math.min(length - 8, 7))
        | Math.min(length, PARTIAL);
  }

  /** Compares two records by the job's own comparator. */
  int compare(byte[] one, int record, byte[] other, int otherRecord) {
    return comparator.compare(
        one,
        record + Records.HEADER,
        Records.keyLength(one, record),
        other,
        otherRecord + Records.HEADER,
        Records.keyLength(other, otherRecord));
  }

  private static long firstBytes(byte[] bytes, int at, int count) {
    return count <= 0
        ? 0
        : Long.reverseBytes(Swar.load(bytes, at)) & (-1L << (8 * Math.max(0, 8 - count)));
  }
}
