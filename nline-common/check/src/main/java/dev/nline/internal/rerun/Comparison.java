package dev.nline.internal.rerun;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.nline.internal.files.Storage;
import dev.nline.text.Printable;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.commons.codec.digest.MurmurHash3;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CommonConfigurationKeysPublic;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/**
 * Compares results of any size in little memory. Each row adds its hash to one of many sums. Equal
 * sums mean equal rows. Only the rows of the other sums are sorted on disk, and matched one by one.
 */
final class Comparison {
  private static final int SUMS = 1 << 16;

  /** With so many rows that have found no partner, the results differ, whatever follows. */
  private static final int MOST_UNMATCHED = 1000;

  private static final String FEWER = "(that row, but less often)";
  private static final int SORT_MB = 16;

  /** A row that is taken apart needs about this much of the heap for each of its characters. */
  private static final int BYTES_PER_CHARACTER = 200;

  /**
   * How two results differ.
   *
   * @param isOnlyInOrder whether the rows have the same items, but some in another order
   * @param one a row of the first result; null if that only lacks a row
   * @param other the most similar row that only the second has; null if there is none
   */
  record Difference(boolean isOnlyInOrder, @Nullable String one, @Nullable String other) {}

  /** What one reading of a result tells. */
  private static final class Summary {
    final long[] sums = new long[SUMS];
    final Columns columns = new Columns();
  }

  private final Configuration conf;
  private final Path scratch;
  private final Precision precision;
  private final Map<Path, Summary> summaries = new HashMap<>();

  /** Takes settings whose classes can read the results, and a local folder. */
  Comparison(Configuration conf, File scratch, Precision precision) {
    this.conf = conf;
    this.scratch = Storage.local(scratch);
    this.precision = precision;
    conf.setInt(CommonConfigurationKeysPublic.SEQ_IO_SORT_MB_KEY, SORT_MB);
    conf.set("io.seqfile.local.dir", scratch.getPath());
  }

  long rowsIn(Path result) throws IOException {
    return summaryOf(result).columns.rows();
  }

  Optional<Difference> of(Path first, Path second) throws IOException {
    long[] ofFirst = summaryOf(first).sums;
    long[] ofSecond = summaryOf(second).sums;
    if (Arrays.equals(ofFirst, ofSecond)) {
      return Optional.empty();
    }
    Predicate<String> mayDiffer =
        row -> {
          int slot = slotOf(hashOf(row));
          return ofFirst[slot] != ofSecond[slot];
        };
    try (SortedRows one = new SortedRows(first, mayDiffer, "one");
        SortedRows other = new SortedRows(second, mayDiffer, "other")) {
      return match(one, other, summaryOf(first).columns);
    }
  }

  private Optional<Difference> match(SortedRows one, SortedRows other, Columns columns)
      throws IOException {
    Difference inOrder = null;

    Set<String> repeated = new HashSet<>();
    while ((one.row != null || other.row != null)
        && one.unmatched.size() + other.unmatched.size() < MOST_UNMATCHED) {
      if (one.row != null && other.row != null && haveSameItems(one.row, other.row, columns)) {
        String first = one.take().text();
        String second = other.take().text();

        for (SortedRows side : List.of(one, other)) {
          if (side.row != null
              && side.row.text().equals(first)
              && repeated.size() < MOST_UNMATCHED) {
            repeated.add(first);
          }
        }
        if (inOrder == null && !Row.of(first).agreesWith(Row.of(second), precision)) {
          inOrder = new Difference(true, first, second);
        }
      } else if (other.row == null || (one.row != null && one.key.compareTo(other.key) <= 0)) {
        takeUnmatched(one, other, columns);
      } else {
        takeUnmatched(other, one, columns);
      }
    }
    return one.unmatched.isEmpty() && other.unmatched.isEmpty()
        ? Optional.ofNullable(inOrder)
        : Optional.of(withRepeats(example(one.unmatched, other.unmatched), repeated));
  }

  /** Takes two rows whose parts are sorted. */
  private boolean haveSameItems(Row one, Row other, Columns columns) {
    return one.agreesWith(other, precision)
        && (Row.of(one.text()).agreesWith(Row.of(other.text()), precision)
            || Items.areReordered(columns.of(one.text()), columns.of(other.text()), precision));
  }

  /**
   * Numbers that nearly agree may sort either way, so a row's partner may have been passed already.
   */
  private void takeUnmatched(SortedRows from, SortedRows other, Columns columns)
      throws IOException {
    Row row = from.take();
    other.unmatched.stream()
        .filter(waiting -> haveSameItems(waiting, row, columns))
        .findFirst()
        .ifPresentOrElse(other.unmatched::remove, () -> from.unmatched.add(row));
  }

  /** A result may lack only the repeats of a row, as of a header that each reducer writes. */
  private static Difference withRepeats(Difference rows, Set<String> repeated) {
    if (rows.other == null && repeated.contains(rows.one)) {
      return new Difference(false, rows.one, FEWER);
    }
    return rows.one == null && repeated.contains(rows.other)
        ? new Difference(false, FEWER, rows.other)
        : rows;
  }

  /** Takes the two rows that start most alike, since those have most likely the same key. */
  private static Difference example(List<Row> one, List<Row> other) {
    Difference best =
        new Difference(
            false,
            one.isEmpty() ? null : one.get(0).text(),
            other.isEmpty() ? null : other.get(0).text());
    int longest = 0;
    for (Row first : one) {
      for (Row second : other) {
        int common = StringUtils.indexOfDifference(first.text(), second.text());
        if (common > longest) {
          longest = common;
          best = new Difference(false, first.text(), second.text());
        }
      }
    }
    return best;
  }

  private Summary summaryOf(Path result) throws IOException {
    if (!summaries.containsKey(result)) {
      Summary summary = new Summary();
      new ResultRows(result, conf)
          .forEach(
              row -> {
                long hash = hashOf(row);
                summary.sums[slotOf(hash)] += hash;
                summary.columns.learnFrom(row);
              });
      summaries.put(result, summary);
    }
    return requireNonNull(summaries.get(result));
  }

  private static int slotOf(long hash) {
    return Math.floorMod(hash, SUMS);
  }

  private static long hashOf(String row) {
    return MurmurHash3.hash128x64(row.getBytes(UTF_8))[0];
  }

  /** Some rows of a result, in the order of their sort keys. */
  private final class SortedRows implements Closeable {
    private final List<Row> unmatched = new ArrayList<>();
    private final Text key = new Text();
    private final Text text = new Text();
    private final SequenceFile.Reader reader;
    private @Nullable Row row;

    SortedRows(Path result, Predicate<String> isWanted, String name) throws IOException {
      Path unsorted = new Path(scratch, name);
      Path sorted = unsorted.suffix("-sorted");
      FileSystem fs = Storage.of(scratch, conf);
      fs.delete(sorted, false);
      try (SequenceFile.Writer out =
          SequenceFile.createWriter(
              conf,
              SequenceFile.Writer.file(unsorted),
              SequenceFile.Writer.keyClass(Text.class),
              SequenceFile.Writer.valueClass(Text.class),
              SequenceFile.Writer.compression(SequenceFile.CompressionType.NONE))) {
        out.append(new Text(), new Text()); // the sorter writes no file for an empty one
        new ResultRows(result, conf)
            .forEach(
                line -> {
                  if (isWanted.test(line)) {
                    if (line.length() > Runtime.getRuntime().maxMemory() / BYTES_PER_CHARACTER) {
                      throw new NotCheckedException(
                          "a row of "
                              + Printable.count(line.length(), "character")
                              + " is too long to compare in this heap");
                    }
                    out.append(new Text(Row.of(line).sorted().sortKey()), new Text(line));
                  }
                });
      }
      new SequenceFile.Sorter(fs, Text.class, Text.class, conf)
          .sort(new Path[] {unsorted}, sorted, true);
      reader = new SequenceFile.Reader(conf, SequenceFile.Reader.file(sorted));
      reader.next(key, text);
      advance();
    }

    Row take() throws IOException {
      Row taken = requireNonNull(row);
      advance();
      return taken;
    }

    private void advance() throws IOException {
      row = reader.next(key, text) ? Row.of(text.toString()).sorted() : null;
    }

    @Override
    public void close() throws IOException {
      reader.close();
    }
  }
}
