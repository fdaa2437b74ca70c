package dev.nline.input;

import dev.nline.text.Printable;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.function.LongSupplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.lib.input.NLineInputFormat;
import org.jspecify.annotations.Nullable;

/** The Hadoop settings that {@link ExactNLineInputFormat} reads. */
public final class InputSettings {
  /** N: a number, or {@value #AUTO}. This is Hadoop's own setting. */
  public static final String LINES_PER_SPLIT = NLineInputFormat.LINES_PER_MAP;

  /** The value of {@link #LINES_PER_SPLIT} that asks for about a block a split. */
  public static final String AUTO = "auto";

  /** For records of several lines: N, and each file's lines, must be a multiple of this. */
  public static final String LINES_PER_RECORD = "nline.input.lines.per.record";

  /** What ends a line, in place of LF, CRLF and CR. This is Hadoop's own setting. */
  public static final String DELIMITER = "textinputformat.record.delimiter";

  /** The most bytes that a line may have. This is Hadoop's own setting. */
  public static final String MAX_LINE_BYTES = "mapreduce.input.linerecordreader.line.maxlength";

  /** How many lines to leave out at the start of each file. */
  public static final String SKIP_LINES = "nline.input.skip.lines";

  /** One of {@link BlankLines}. */
  public static final String BLANK_LINES = "nline.input.blank.lines";

  /** One of {@link BadLines}. */
  public static final String BAD_LINES = "nline.input.bad.lines";

  /** One of {@link Numbering}. */
  public static final String NUMBERING = "nline.input.numbering";

  /** The charset of files that have no byte-order mark. */
  public static final String ENCODING = "nline.input.encoding";

  /** How many bytes are read at a time, and so the size of a batch of lines. */
  public static final String BUFFER_BYTES = "nline.input.buffer.bytes";

  /** From this many bytes of input on, a job on YARN is planned by the cluster. */
  public static final String CLUSTER_PLANNING_BYTES = "nline.input.cluster.planning.bytes";

  /** The folder in which private scratch space is made. Every task must be able to read it. */
  public static final String SCRATCH_DIR = "nline.input.scratch.dir";

  private InputSettings() {}

  /** Sets one of the settings that take an enum. */
  public static void set(Configuration conf, String key, Enum<?> choice) {
    conf.set(key, spell(choice));
  }

  /** Returns a choice as users write it, such as {@code per-file}. */
  public static String spell(Enum<?> choice) {
    return choice.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Returns N, or nothing for {@value #AUTO}. */
  static OptionalLong linesPerSplit(Configuration conf) throws InputException {
    return AUTO.equalsIgnoreCase(conf.getTrimmed(LINES_PER_SPLIT))
        ? OptionalLong.empty()
        : OptionalLong.of(number(conf, LINES_PER_SPLIT, 1, 1));
  }

  static long number(Configuration conf, String key, long fallback, long least)
      throws InputException {
    return atLeast(least, conf, key, () -> conf.getLong(key, fallback));
  }

  /** Like {@link #number}, but the value may be written as {@code 64k} or {@code 4g}. */
  static long size(Configuration conf, String key, long fallback, long least)
      throws InputException {
    return atLeast(least, conf, key, () -> conf.getLongBytes(key, fallback));
  }

  private static long atLeast(long least, Configuration conf, String key, LongSupplier parser)
      throws InputException {
    String expected = "a whole number of at least " + least;
    try {
      long value = parser.getAsLong();
      if (value < least) {
        throw refused(conf, key, expected);
      }
      return value;
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      throw refused(conf, key, expected);
    }
  }

  static <E extends Enum<E>> E choice(Configuration conf, String key, E fallback)
      throws InputException {
    String value = conf.getTrimmed(key, spell(fallback)).replace('_', '-');
    List<String> spellings = new ArrayList<>();
    for (E choice : fallback.getDeclaringClass().getEnumConstants()) {
      if (spell(choice).equalsIgnoreCase(value)) {
        return choice;
      }
      spellings.add(spell(choice));
    }
    throw refused(conf, key, "one of " + String.join(", ", spellings));
  }

  static @Nullable Charset encoding(Configuration conf) throws InputException {
    String name = conf.getTrimmed(ENCODING);
    try {
      return name == null ? null : Charset.forName(name);
    } catch (IllegalArgumentException e) {
      throw refused(conf, ENCODING, "a charset that this JDK knows");
    }
  }

  private static InputException refused(Configuration conf, String key, String expected) {
    String name = key.equals(LINES_PER_SPLIT) ? key + " (--lines-per-split)" : key;
    return new InputException(
        "%s must be %s, not \"%s\"".formatted(name, expected, Printable.escape(conf.get(key, ""))));
  }
}
