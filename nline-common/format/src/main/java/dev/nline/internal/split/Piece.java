package dev.nline.internal.split;

import dev.nline.internal.files.InputFile;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.io.Text;

/**
 * A run of lines in one file.
 *
 * @param file the user's file
 * @param text the file itself or, where that had to be decoded, its plain copy
 * @param encoding what the user's file is written in
 * @param start its first line
 * @param end the offset after its last line
 * @param lines how many lines mappers get
 * @param positionsBefore the positions that earlier files took
 * @param layout what planning has learned about the whole file
 */
public record Piece(
    InputFile file,
    InputFile text,
    String encoding,
    Checkpoint start,
    long end,
    long lines,
    long positionsBefore,
    FileLayout layout) {
  public long bytes() {
    return end - start.offset();
  }

  public long firstLine() {
    return start.lines() + 1;
  }

  public long firstPosition() {
    return positionsBefore + start.kept() + 1;
  }

  static Piece read(DataInput in) throws IOException {
    InputFile file = InputFile.read(in);
    InputFile text = in.readBoolean() ? file : InputFile.read(in);
    String encoding = Text.readString(in).intern();
    Checkpoint start = new Checkpoint(in.readLong(), in.readLong(), in.readLong());
    return new Piece(
        file,
        text,
        encoding,
        start,
        in.readLong(),
        in.readLong(),
        in.readLong(),
        in.readBoolean() ? PlainLayout.INSTANCE : readLayout(in));
  }

  /** A layout is stored after its class's name, as Hadoop stores a split. */
  private static FileLayout readLayout(DataInput in) throws IOException {
    try {
      return Class.forName(Text.readString(in))
          .asSubclass(FileLayout.class)
          .getConstructor(DataInput.class)
          .newInstance(in);
    } catch (ReflectiveOperationException e) {
      throw new IOException("the split's layout cannot be read", e);
    }
  }

  void write(DataOutput out) throws IOException {
    file.write(out);
    out.writeBoolean(text.equals(file));
    if (!text.equals(file)) {
      text.write(out);
    }
    Text.writeString(out, encoding);
    for (long number :
        new long[] {start.offset(), start.lines(), start.kept(), end, lines, positionsBefore}) {
      out.writeLong(number);
    }
    out.writeBoolean(layout.isPlain());
    if (!layout.isPlain()) {
      Text.writeString(out, layout.getClass().getName());
      layout.write(out);
    }
  }
}
