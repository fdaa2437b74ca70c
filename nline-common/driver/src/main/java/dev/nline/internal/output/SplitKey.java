package dev.nline.internal.output;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.nline.input.BlankLines;
import dev.nline.internal.csv.CsvHeader;
import dev.nline.internal.csv.CsvLayout;
import dev.nline.internal.csv.Quotes;
import dev.nline.internal.files.InputFile;
import dev.nline.internal.files.Scratch;
import dev.nline.internal.scan.Swar;
import dev.nline.internal.split.LineRules;
import dev.nline.internal.split.Piece;
import dev.nline.internal.split.Plan;
import dev.nline.internal.split.PlannedSplit;
import dev.nline.internal.submit.UserThreads;
import java.io.IOException;
import java.io.InputStream;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * How a later run knows a split: by what its mapper is given, and by its place.
 *
 * @param loose leaves out the line ends at its very end, and the way that a header is written
 * @param exact covers those too; null in the work of nline 0.3
 * @param offset where it starts, which matters only to a mapper that is given offsets
 */
record SplitKey(Identity loose, @Nullable Identity exact, long offset) {
  /** Above this much text, a file's size and time stand for its lines. */
  private static final long HASHED_BYTES = 1L << 30;

  private static final int BUFFER_BYTES = 64 << 10;

  /** A piece's bytes: a hash up to the CRs and LFs at the very end, and those as they are. */
  private record Content(String hash, String tail, boolean mayHaveQuote) {}

  static boolean hashesText(Plan plan) {
    return plan.textBytes() <= HASHED_BYTES;
  }

  static List<SplitKey> of(Plan plan, String output, Configuration conf) throws IOException {
    boolean isSmall = hashesText(plan);
    byte[] buffer = new byte[BUFFER_BYTES];
    Map<InputFile, String> headers = new HashMap<>();
    List<SplitKey> keys = new ArrayList<>();
    for (PlannedSplit split : plan.splits()) {
      StringBuilder full = new StringBuilder();
      StringBuilder fromOutput = new StringBuilder();
      StringBuilder details = new StringBuilder();
      StringBuilder stepsUp = new StringBuilder();
      for (Piece piece : split.parts()) {
        InputFile file = piece.file();
        // The driver saves a stream anew for each run, so its time says nothing.
        Content content =
            isSmall || file.location().contains("/" + Scratch.PREFIX)
                ? read(piece, buffer, conf)
                : new Content(file.length() + " " + file.modified(), piece.encoding(), true);
        String place = place(piece, content);
        full.append(Identity.fullPath(file.name())).append(place);
        fromOutput.append(Identity.stepsDown(file.name(), output)).append(place);
        stepsUp.append(Identity.stepsUp(file.name(), output)).append(' ');
        if (!headers.containsKey(file)) {
          headers.put(
              file,
              Digests.of(
                  new String(CsvHeader.bytesOf(piece, conf).orElse(new byte[0]), ISO_8859_1)));
        }
        details.append(givenOf(content.tail, split.rules())).append(headers.get(file));
        details.append(csvRules(piece, content));
      }
      keys.add(
          new SplitKey(
              Identity.of(full, fromOutput),
              Identity.of(full + "" + details, stepsUp + "" + fromOutput + details),
              split.offset()));
    }
    return keys;
  }

  /** Takes the two stored facts of a split. */
  static SplitKey parse(String loose, @Nullable String exact) {
    return new SplitKey(
        Identity.parse(loose),
        exact == null ? null : Identity.parse(exact),
        Long.parseLong(loose.substring(loose.lastIndexOf(' ') + 1)));
  }

  /** Says whether an earlier split had the same lines, in the same place of the same file. */
  boolean matches(SplitKey earlier) {
    return (earlier.exact == null || exact == null)
        ? loose.matches(earlier.loose)
        : exact.matches(earlier.exact);
  }

  private static String place(Piece piece, Content content) {
    CsvLayout csv = CsvLayout.of(piece);
    return "\0"
        + piece.firstLine()
        + " "
        + piece.firstPosition()
        + " "
        + piece.lines()
        + " "
        + content.hash
        + (csv == null ? "" : " " + csv.separator() + csv.headerHash())
        + "\0";
  }

  /** Returns what the rest of a CSV file, or an option, has decided about this piece's records. */
  private static String csvRules(Piece piece, Content content) {
    CsvLayout csv = CsvLayout.of(piece);
    if (csv == null) {
      return "";
    }

    return (content.mayHaveQuote ? csv.quotes() : Quotes.STANDARD)
        + " "
        + csv.endsInSeparator()
        + " "
        + csv.totals().within(piece);
  }

  /**
   * Leaves out what no mapper sees, such as the line end that a list's last line gets as it grows.
   */
  private static String givenOf(String tail, LineRules rules) {
    if (!rules.delimiter().isEmpty()) {
      return tail.replaceFirst(Pattern.quote(rules.delimiter()) + "\\z", "");
    }
    String lineEnd = rules.crEndsLine() ? "(\r\n|\r|\n)" : "(\r?\n)";
    return tail.replaceFirst(
        lineEnd + (rules.blankLines() == BlankLines.SKIP ? "++" : "") + "\\z", "");
  }

  private static Content read(Piece piece, byte[] buffer, Configuration conf) throws IOException {
    MessageDigest digest = Digests.start();
    String tail = "";
    boolean hasQuote = false;
    try (InputStream in = piece.text().open(conf, piece.start().offset(), piece.end())) {
      for (long left = piece.bytes(); left > 0; ) {
        UserThreads.requireNoInterrupt();
        // The last read is a full one, so that it holds all of the tail.
        int wanted = (int) (((left - 1) % buffer.length) + 1);
        left -= wanted;
        int size = in.readNBytes(buffer, 0, wanted);
        int hashed = size;
        while (left == 0
            && hashed > 0
            && (buffer[hashed - 1] == '\n' || buffer[hashed - 1] == '\r')) {
          hashed--;
        }
        digest.update(buffer, 0, hashed);
        hasQuote =
            hasQuote
                || (CsvLayout.of(piece) != null
                    && Swar.indexOf(buffer, 0, size, new byte[] {'"'}) < size);
        tail = new String(buffer, hashed, size - hashed, ISO_8859_1);
      }
    }
    return new Content(HexFormat.of().formatHex(digest.digest()), tail, hasQuote);
  }
}
