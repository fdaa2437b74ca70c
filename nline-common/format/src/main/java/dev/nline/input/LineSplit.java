package dev.nline.input;

import java.util.List;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.LineRecordReader;

/**
 * N lines of one file, or what is left at its end. With {@link InputSettings#PACK_FILES} it may
 * have several {@link #pieces}, and the methods that name a place then name that of the first.
 *
 * <p>{@link #getStart} and {@link #getLength} are those of Hadoop's own splits, so that {@link
 * LineRecordReader} reads the right lines: they start on the line end before the first line. The
 * exact range is {@link #offset} and {@link #bytes}. For a file that had to be decoded, all four
 * refer to the plain text.
 */
public abstract class LineSplit extends FileSplit {
  /** For the kit's own subclass. */
  protected LineSplit() {}

  /**
   * Returns its place in input order, from 0. In a plain Hadoop job, the task's id may be another
   * number, since Hadoop sorts splits by size.
   */
  public abstract int index();

  /** Returns its file as the user named it. */
  public abstract String fileName();

  /** Returns the number of its first line, as an editor shows it. */
  public abstract long firstLine();

  /** Returns the position of its first line, from 1, among the lines that mappers get. */
  public abstract long firstPosition();

  /** Returns how many lines it has for the mapper. */
  public abstract long lines();

  /** Returns the offset of its first line. */
  public abstract long offset();

  /** Returns the size of its lines, with their line ends. */
  public abstract long bytes();

  /** Returns its part of each file that it reads, in order. */
  public abstract List<LineSplit> pieces();
}
