package dev.nline.internal.split;

import dev.nline.internal.files.InputFile;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.io.Text;

/**
 * Lines that follow each other in one file. A split has one piece, or several if small files were
 * packed together.
 *
 * @param file the user's file
 * @param text the file that the task reads: the user's file or, if that had to be decoded, its
 *     plain copy
 * @param encoding the encoding of the user's file
 * @param start where the piece's first line starts, and how many lines come before it
 * @param end where the next piece starts, or where the text ends
 * @param lines how many of the piece's lines the mapper gets
 * @param positionsBefore how many positions the earlier files took; 0 if each file starts again at
 *     position 1
 * @param layout what planning has learned about the whole file, such as where its CSV header is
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

  /**
   * Reads the name of a layout's class, and lets that class read its own fields. Hadoop stores a
   * split in the same way.
   */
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
