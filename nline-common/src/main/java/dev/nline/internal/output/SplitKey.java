package dev.nline.internal.output;

import static java.util.Objects.requireNonNullElse;

import dev.nline.internal.files.Scratch;
import dev.nline.internal.split.Piece;
import dev.nline.internal.split.Plan;
import dev.nline.internal.split.PlannedSplit;
import dev.nline.internal.submit.UserThreads;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;

/**
 * How a later run knows a split: by its lines and its place. Its file is named in two ways, and
 * either will do, so that a folder may be moved and a path may be typed differently.
 *
 * @param byFullPath a hash of it all, with the file's full path
 * @param byPathFromOutput the same, with the file's path as seen from OUTPUT
 * @param offset where it starts, which matters only to a mapper that is given offsets
 */
record SplitKey(String byFullPath, String byPathFromOutput, long offset) {
  /** Above this much text, a file's size and time stand for its lines. */
  private static final long HASHED_BYTES = 1L << 30;

  private static final int HEX_DIGITS = 32;

  static List<SplitKey> of(Plan plan, String outputName, Configuration conf) throws IOException {
    boolean isSmall = plan.textBytes() <= HASHED_BYTES;
    String output = fullPath(outputName);
    byte[] buffer = new byte[64 << 10];
    List<SplitKey> keys = new ArrayList<>();
    for (PlannedSplit split : plan.splits()) {
      StringBuilder full = new StringBuilder();
      StringBuilder fromOutput = new StringBuilder();
      for (Piece piece : split.parts()) {
        // The driver saves a stream anew for each run, so its time says nothing.
        String content =
            isSmall || piece.file().location().contains("/" + Scratch.PREFIX)
                ? hash(piece, buffer, conf)
                : piece.file().length() + " " + piece.file().modified();
        String place =
            "\0"
                + piece.firstLine()
                + " "
                + piece.firstPosition()
                + " "
                + piece.lines()
                + " "
                + content
                + (piece.csv() == null
                    ? ""
                    : " " + piece.csv().separator() + piece.csv().headerHash())
                + "\0";
        String path = fullPath(piece.file().name());
        full.append(path).append(place);
        fromOutput
            .append(path.substring(StringUtils.getCommonPrefix(path, output).lastIndexOf('/') + 1))
            .append(place);
      }
      keys.add(new SplitKey(shortHash(full), shortHash(fromOutput), split.offset()));
    }
    return keys;
  }

  static SplitKey parse(String stored) {
    String[] words = stored.split(" ", 3);
    return new SplitKey(words[0], words[1], Long.parseLong(words[2]));
  }

  boolean matches(SplitKey earlier, boolean offsetsMatter) {
    return (byFullPath.equals(earlier.byFullPath)
            || byPathFromOutput.equals(earlier.byPathFromOutput))
        && (!offsetsMatter || offset == earlier.offset);
  }

  @Override
  public String toString() {
    return byFullPath + " " + byPathFromOutput + " " + offset;
  }

  /** Leaves out the line ends at the very end: a list's last line gets one when the list grows. */
  private static String hash(Piece piece, byte[] buffer, Configuration conf) throws IOException {
    MessageDigest digest = Digests.start();
    try (InputStream in = piece.text().open(conf, piece.start().offset(), piece.end())) {
      for (long left = piece.bytes(); left > 0; ) {
        UserThreads.requireNoInterrupt();
        // The last read is a full one, so that it holds all of those line ends.
        int size = (int) ((left - 1) % buffer.length + 1);
        left -= size;
        size = in.readNBytes(buffer, 0, size);
        while (left == 0 && size > 0 && (buffer[size - 1] == '\n' || buffer[size - 1] == '\r')) {
          size--;
        }
        digest.update(buffer, 0, size);
      }
    }
    return HexFormat.of().formatHex(digest.digest());
  }

  private static String fullPath(String typed) {
    String path = typed.matches("\\w\\w+:/.*") ? typed : new File(typed).getAbsolutePath();
    return requireNonNullElse(org.apache.commons.io.FilenameUtils.normalize(path, true), path);
  }

  private static String shortHash(StringBuilder text) {
    return Digests.of(text.toString()).substring(0, HEX_DIGITS);
  }
}
