package dev.nline.input;

import static java.util.Objects.requireNonNull;

import dev.nline.text.Printable;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.jspecify.annotations.Nullable;

/**
 * N lines of one file, or what is left at its end. It starts exactly at its first line. For a file
 * that had to be decoded, the path is still the user's file, and offsets refer to the plain text.
 */
public final class LineSplit extends FileSplit {
  /** What all the splits of a file share. */
  record Source(InputFile file, InputFile text, String encoding, LineRules rules) {}

  /** Where a split lies. {@code positionsBefore} are those that earlier files took. */
  record Place(int index, Mark start, long end, long lines, long positionsBefore) {}

  private @Nullable Source source;
  private Place place = new Place(0, Mark.START, 0, 0, 0);
  private List<String> hosts = List.of();

  /** For Hadoop, which calls {@link #readFields} next. */
  public LineSplit() {}

  LineSplit(Source source, Place place, List<String> hosts) {
    this.source = source;
    this.place = place;
    this.hosts = hosts;
  }

  /** Returns its place in input order, from 0. A task's id is not this: Hadoop sorts by size. */
  public int index() {
    return place.index;
  }

  /** Returns its file as the user named it. */
  public String fileName() {
    return source().file.name();
  }

  /** Returns the number of its first line, as an editor shows it. */
  public long firstLine() {
    return place.start.lines() + 1;
  }

  /** Returns the position of its first line, from 1, among the lines that mappers get. */
  public long firstPosition() {
    return place.positionsBefore + place.start.kept() + 1;
  }

  /** Returns how many lines it has for the mapper. */
  public long lines() {
    return place.lines;
  }

  @Override
  public Path getPath() {
    return source().file.path();
  }

  @Override
  public long getStart() {
    return place.start.offset();
  }

  @Override
  public long getLength() {
    return place.end - getStart();
  }

  @Override
  public String[] getLocations() {
    return hosts.toArray(String[]::new);
  }

  @Override
  public String toString() {
    return Printable.escape(fileName()) + ":" + firstLine() + "+" + lines();
  }

  @Override
  public void write(DataOutput out) throws IOException {
    source().file.write(out);
    source().text.write(out);
    Text.writeString(out, source().encoding);
    source().rules.write(out);
    out.writeInt(place.index);
    out.writeLong(place.start.offset());
    out.writeLong(place.start.lines());
    out.writeLong(place.start.kept());
    out.writeLong(place.end);
    out.writeLong(place.lines);
    out.writeLong(place.positionsBefore);
    WritableUtils.writeStringArray(out, getLocations());
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    source =
        new Source(InputFile.read(in), InputFile.read(in), Text.readString(in), LineRules.read(in));
    int index = in.readInt();
    Mark start = new Mark(in.readLong(), in.readLong(), in.readLong());
    place = new Place(index, start, in.readLong(), in.readLong(), in.readLong());
    hosts = List.of(WritableUtils.readStringArray(in));
  }

  Source source() {
    return requireNonNull(source, "the split has not been read yet");
  }

  boolean isFirstOfFile() {
    return place.start.kept() == 0;
  }
}
