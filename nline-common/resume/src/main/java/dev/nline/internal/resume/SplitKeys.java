package dev.nline.internal.resume;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.nline.input.BlankLines;
import dev.nline.internal.csv.CsvHeader;
import dev.nline.internal.csv.CsvLayout;
import dev.nline.internal.csv.Quotes;
import dev.nline.internal.files.InputFile;
import dev.nline.internal.files.Scratch;
import dev.nline.internal.output.Digests;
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
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;

/**
 * Computes the {@link SplitKey}s of a plan. They are of two kinds. Up to 1 GiB of text, a split's
 * bytes are hashed. Above that, its file's size and time stand for them.
 */
final class SplitKeys {
  /** Lowers the limit, for tests. */
  private static final String LIMIT = "nline.keep.hashed.bytes";

  private static final long DEFAULT_LIMIT = 1L << 30;
  private static final int BUFFER_BYTES = 64 << 10;

  /** A piece's bytes: a hash up to the CRs and LFs at the very end, and those as they are. */
  private record Content(String hash, String tail, boolean mayHaveQuote) {}

  private final Plan plan;
  private final String output;
  private final Configuration conf;

  private final byte[] buffer = new byte[BUFFER_BYTES];
  private final Map<InputFile, String> headers = new HashMap<>();

  /** Takes OUTPUT as it was typed. */
  SplitKeys(Plan plan, String output, Configuration conf) {
    this.plan = plan;
    this.output = output;
    this.conf = conf;
  }

  static boolean hashesText(Plan plan, Configuration conf) {
    return plan.textBytes() <= conf.getLong(LIMIT, DEFAULT_LIMIT);
  }

  List<SplitKey> all() throws IOException {
    boolean hashesText = hashesText(plan, conf);
    List<SplitKey> keys = new ArrayList<>();
    for (PlannedSplit split : plan.splits()) {
      keys.add(keyOf(split, hashesText));
    }
    return keys;
  }

  /**
   * The input may have crossed the limit since an earlier run, which then has keys of the other
   * kind. If some finished split is not found, this returns such keys for the splits that are new.
   * No more text is read than that run could have hashed, with room for edits.
   */
  Map<Integer, SplitKey> ofOtherKind(Fingerprint now, List<KeptWork> earlier) throws IOException {
    List<Identity> finished =
        earlier.stream().flatMap(work -> work.finishedKeys().values().stream()).toList();
    Set<String> hashesNow =
        now.splits().stream().flatMap(SplitKey::hashes).collect(Collectors.toSet());
    Map<Integer, SplitKey> keys = new HashMap<>();
    if (finished.stream().allMatch(key -> key.hashes().anyMatch(hashesNow::contains))) {
      return keys;
    }
    Set<String> hashesThen =
        finished.stream().flatMap(Identity::hashes).collect(Collectors.toSet());
    long limit = conf.getLong(LIMIT, DEFAULT_LIMIT);
    boolean hashesText = !hashesText(plan, conf);
    long bytesLeft = 2 * limit;
    for (PlannedSplit split : earlierFilesFirst(now, earlier)) {
      boolean isNew = now.splits().get(split.index()).hashes().noneMatch(hashesThen::contains);
      if (isNew && (!hashesText || (split.offset() < limit && split.bytes() <= bytesLeft))) {
        keys.put(split.index(), keyOf(split, hashesText));
        bytesLeft -= split.bytes();
      }
    }
    return keys;
  }

  private List<PlannedSplit> earlierFilesFirst(Fingerprint now, List<KeptWork> earlier) {
    Set<String> known =
        earlier.stream()
            .flatMap(work -> work.fingerprint().inputs().stream())
            .flatMap(input -> input.identity().hashes())
            .collect(Collectors.toSet());
    return now.inputs().stream()
        .sorted(Comparator.comparing(input -> input.identity().hashes().noneMatch(known::contains)))
        .flatMap(input -> plan.splits().subList(input.firstSplit(), input.lastSplit() + 1).stream())
        .distinct()
        .toList();
  }

  private SplitKey keyOf(PlannedSplit split, boolean hashesText) throws IOException {
    StringBuilder full = new StringBuilder();
    StringBuilder fromOutput = new StringBuilder();
    StringBuilder details = new StringBuilder();
    StringBuilder stepsUp = new StringBuilder();
    for (Piece piece : split.parts()) {
      InputFile file = piece.file();
      // The driver saves a stream anew for each run, so its time says nothing.
      Content content =
          hashesText || file.location().contains("/" + Scratch.PREFIX)
              ? read(piece)
              : new Content(file.length() + " " + file.modified(), piece.encoding(), true);
      String place = place(piece, content);
      full.append(Identity.fullPath(file.name())).append(place);
      fromOutput.append(Identity.stepsDown(file.name(), output)).append(place);
      stepsUp.append(Identity.stepsUp(file.name(), output)).append(' ');
      if (!headers.containsKey(file)) {
        headers.put(
            file,
            Digests.of(new String(CsvHeader.bytesOf(piece, conf).orElse(new byte[0]), ISO_8859_1)));
      }
      details.append(givenOf(content.tail, split.rules())).append(headers.get(file));
      details.append(csvRules(piece, content));
    }

    return new SplitKey(
        Identity.of(full + "" + details, stepsUp + "" + fromOutput + details),
        Identity.of(full, fromOutput),
        split.offset());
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

  private Content read(Piece piece) throws IOException {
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
    return new Content(Digests.finish(digest), tail, hasQuote);
  }
}
