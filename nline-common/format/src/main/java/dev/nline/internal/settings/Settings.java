package dev.nline.internal.settings;

import dev.nline.input.BadLines;
import dev.nline.input.InputException;
import dev.nline.input.InputSettings;
import dev.nline.text.NumberStyle;
import dev.nline.text.Printable;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.LongSupplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.LocalJobRunner;
import org.apache.hadoop.mapreduce.MRConfig;
import org.jspecify.annotations.Nullable;

/** Reads settings, and refuses a wrong value by the setting's name. */
public final class Settings {

  /** The settings that change what a mapper gets, and that only the kit's format follows. */
  public static final List<String> ABOUT_LINES =
      List.of(
          InputSettings.SKIP_LINES,
          InputSettings.ENCODING,
          InputSettings.BLANK_LINES,
          InputSettings.BAD_LINES,
          InputSettings.NUMBERING,
          InputSettings.DELIMITER,
          InputSettings.LINES_PER_RECORD,
          InputSettings.CR_ENDS_LINE,
          InputSettings.CSV,
          InputSettings.CSV_HEADER,
          InputSettings.CSV_SEPARATOR,
          InputSettings.CSV_QUOTES,
          InputSettings.COLUMN,
          InputSettings.DECIMAL);

  /** The way out for a file that is not UTF-8. */
  public static final String ADVICE_ON_ENCODING =
      "Name the file's encoding, as in -D %1$s=windows-1252 or -D %1$s=GBK. Mappers then get UTF-8\nOnly for a mapper that decodes value.getBytes() itself, or a command that needs the file's own bytes, give -D %1$s=bytes instead"
          .formatted(InputSettings.ENCODING);

  private Settings() {}

  /**
   * Says whether jobs run in this JVM, by Hadoop's runner {@code local} or the kit's {@code
   * nline-local}.
   */
  public static boolean runsLocally(Configuration conf) {
    return conf.getTrimmed(MRConfig.FRAMEWORK_NAME, "local").matches("(.*-)?local");
  }

  public static boolean usesStockLocalRunner(Configuration conf) {
    String local = MRConfig.LOCAL_FRAMEWORK_NAME;
    return conf.getTrimmed(MRConfig.FRAMEWORK_NAME, local).equals(local);
  }

  /** Returns the heap that one map task can call its own: local tasks share a JVM. */
  public static long heapPerMap(Configuration conf) {
    int sharers = runsLocally(conf) ? conf.getInt(LocalJobRunner.LOCAL_MAX_MAPS, 1) : 1;
    return Runtime.getRuntime().maxMemory() / Math.max(1, sharers);
  }

  /**
   * Spells a full path so that it comes out of a setting unchanged. Hadoop expands each variable in
   * a value, but stops at the first that it does not know. So an unknown one goes first, in a step
   * that {@link Path} takes out again.
   */
  public static String literal(Path path) {
    String text = path.toString();
    if (!text.contains("${")) {
      return text;
    }
    String steps = path.toUri().getPath();
    return text.substring(0, text.length() - steps.length())
        + "/${nline.no.such.variable}/.."
        + steps;
  }

  /** Returns N, or nothing for {@code auto}. */
  public static OptionalLong linesPerSplit(Configuration conf) throws InputException {
    return InputSettings.AUTO.equalsIgnoreCase(conf.getTrimmed(InputSettings.LINES_PER_SPLIT))
        ? OptionalLong.empty()
        : OptionalLong.of(number(conf, InputSettings.LINES_PER_SPLIT, 1, 1));
  }

  public static long number(Configuration conf, String key, long fallback, long least)
      throws InputException {
    return atLeast(least, conf, key, () -> conf.getLong(key, fallback));
  }

  /** Like {@link #number}, but the value may be written as {@code 64k} or {@code 4g}. */
  public static long size(Configuration conf, String key, long fallback, long least)
      throws InputException {
    return atLeast(least, conf, key, () -> conf.getLongBytes(key, fallback));
  }

  public static <E extends Enum<E>> E choice(Configuration conf, String key, E fallback)
      throws InputException {
    String value = conf.getTrimmed(key, InputSettings.spell(fallback)).replace('_', '-');
    List<String> spellings = new ArrayList<>();
    for (E choice : fallback.getDeclaringClass().getEnumConstants()) {
      if (InputSettings.spell(choice).equalsIgnoreCase(value)) {
        return choice;
      }
      spellings.add(InputSettings.spell(choice));
    }
    throw refused(conf, key, "one of " + String.join(", ", spellings));
  }

  public static NumberStyle numberStyle(Configuration conf) throws InputException {
    return switch (conf.getTrimmed(InputSettings.DECIMAL, "")) {
      case "" -> NumberStyle.PLAIN;
      case "point" -> NumberStyle.POINT;
      case "comma" -> NumberStyle.COMMA;
      default -> throw refused(conf, InputSettings.DECIMAL, "one of point, comma");
    };
  }

  public static BadLines badLines(Configuration conf) throws InputException {
    return choice(conf, InputSettings.BAD_LINES, BadLines.FAIL);
  }

  /** Says whether lines reach mappers as they are, and so need not be text. */
  public static boolean readsBytes(Configuration conf) {
    return InputSettings.BYTES.equalsIgnoreCase(conf.getTrimmed(InputSettings.ENCODING));
  }

  /** Returns null if no charset is named. */
  public static @Nullable Charset encoding(Configuration conf) throws InputException {
    String name = conf.getTrimmed(InputSettings.ENCODING);
    try {
      return (name == null || readsBytes(conf)) ? null : Charset.forName(name);
    } catch (IllegalArgumentException e) {
      throw refused(conf, InputSettings.ENCODING, "a charset that this JDK knows, or bytes");
    }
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

  public static InputException refused(Configuration conf, String key, String expected) {
    return new InputException(
        "%s must be %s, not \"%s\"".formatted(key, expected, Printable.escape(conf.get(key, ""))));
  }
}
