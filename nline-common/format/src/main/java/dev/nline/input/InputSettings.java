package dev.nline.input;

import java.util.Locale;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.lib.input.NLineInputFormat;

/** The Hadoop settings that {@link ExactNLineInputFormat} reads. */
public final class InputSettings {
  /** N: a number, or {@value #AUTO}. This is Hadoop's own setting. */
  public static final String LINES_PER_SPLIT = NLineInputFormat.LINES_PER_MAP;

  /** The value of {@link #LINES_PER_SPLIT} that asks for about one block per split. */
  public static final String AUTO = "auto";

  /** For records of several lines: N, and each file's lines, must be a multiple of this. */
  public static final String LINES_PER_RECORD = "nline.input.lines.per.record";

  /** What ends a line, in place of LF, CRLF and CR. This is Hadoop's own setting. */
  public static final String DELIMITER = "textinputformat.record.delimiter";

  /** Whether a CR with no LF after it ends a line. True by default. */
  public static final String CR_ENDS_LINE = "nline.input.cr.ends.line";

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

  /** The charset of files that have no byte-order mark, or {@value #BYTES}. */
  public static final String ENCODING = "nline.input.encoding";

  /** The value of {@link #ENCODING} that gives mappers a file's lines as they are, unchecked. */
  public static final String BYTES = "bytes";

  /** Whether a record is a CSV row, which may span lines. N and positions then count records. */
  public static final String CSV = "nline.input.csv";

  /**
   * Whether the first record of each CSV file is its header. If this is not set, it is, but one
   * that holds a number is refused.
   */
  public static final String CSV_HEADER = "nline.input.csv.header";

  /**
   * What separates the cells: one ASCII character, or {@code \t}. By default, the header shows it.
   */
  public static final String CSV_SEPARATOR = "nline.input.csv.separator";

  /** How cells are quoted: {@code standard}, {@code backslash} or {@code none}. */
  public static final String CSV_QUOTES = "nline.input.csv.quotes";

  /**
   * The only cell that mappers get: its column's name, or its number from 1. Implies {@link #CSV}.
   */
  public static final String COLUMN = "nline.input.column";

  /**
   * Whether a row near the end that looks like a total is data. By default it is refused, if a
   * column is picked.
   */
  public static final String CSV_TOTAL_IS_DATA = "nline.input.csv.total.is.data";

  /** How numbers are written: with a decimal {@code point} or {@code comma}. */
  public static final String DECIMAL = "nline.input.decimal";

  /** How many bytes are read at a time, and so the size of a batch of lines. */
  public static final String BUFFER_BYTES = "nline.input.buffer.bytes";

  /** From this many bytes of input on, a job on YARN is planned by the cluster. */
  public static final String CLUSTER_PLANNING_BYTES = "nline.input.cluster.planning.bytes";

  /** The folder in which private scratch space is made. Every task must be able to read it. */
  public static final String SCRATCH_DIR = "nline.input.scratch.dir";

  /**
   * Whether {@value #AUTO} may put many small files into one split. The split then cannot name its
   * file, and throws if a mapper asks it. {@link Line#file} is right either way.
   */
  public static final String PACK_FILES = "nline.input.pack.files";

  /** The most memory that the lines of one call to a {@code BatchMapper} may take. */
  public static final String MAX_BATCH_BYTES = "nline.input.batch.max.bytes";

  private InputSettings() {}

  /** Sets one of the settings that take an enum. */
  public static void set(Configuration conf, String key, Enum<?> choice) {
    conf.set(key, spell(choice));
  }

  /** Returns a choice as users write it, such as {@code per-file}. */
  public static String spell(Enum<?> choice) {
    return choice.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
