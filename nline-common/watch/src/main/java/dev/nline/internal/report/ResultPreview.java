package dev.nline.internal.report;

import dev.nline.internal.disk.Folders;
import dev.nline.internal.files.Storage;
import dev.nline.internal.scan.LineEnds;
import dev.nline.internal.scan.LineScanner;
import dev.nline.internal.watch.JobRecord;
import dev.nline.mapreduce.Counts;
import dev.nline.text.Printable;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.mapred.lib.MultipleTextOutputFormat;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.LazyOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;

/**
 * A glance at a result: its parts, and a few of its rows.
 *
 * @param rows all rows of a short result; else those with the largest counts or, where rows hold no
 *     counts or are too many to go through, the first
 */
public record ResultPreview(
    List<Part> parts, List<String> rows, boolean isComplete, boolean isRanked) {
  private static final int ROWS = 10;
  private static final int CELL_CHARACTERS = 60;
  private static final int ROW_CHARACTERS = 200;
  private static final long MAX_RANKED_BYTES = 32 << 20;
  private static final int USUAL_COMPRESSION = 5;
  private static final int READ_BYTES = 64 << 10;

  record Part(String name, long bytes) {}

  private record Ranked(long count, long order, String row) {}

  /** Returns its rows, each as its key and its value. */
  List<List<String>> cells() {
    List<List<String>> cells = new ArrayList<>();
    for (String row : rows) {
      int tab = row.lastIndexOf('\t');
      String key = tab < 0 ? row : row.substring(0, tab);
      String value = tab < 0 ? "" : row.substring(tab + 1);
      cells.add(
          List.of(
              Printable.shorten(key, CELL_CHARACTERS), Printable.shorten(value, CELL_CHARACTERS)));
    }
    return cells;
  }

  /** Reads the files under {@code output} whose own names are those of part files. */
  public static ResultPreview of(JobRecord job, Path output, Predicate<String> isPart)
      throws IOException {
    FileSystem fs = Storage.of(output, job.conf());
    List<Part> parts =
        Folders.filesUnder(fs, output, name -> !Storage.isHidden(FilenameUtils.getName(name)))
            .entrySet()
            .stream()
            .filter(file -> isPart.test(FilenameUtils.getName(file.getKey())))
            .map(file -> new Part(file.getKey(), file.getValue()))
            .toList();
    boolean isCompressed = job.conf().getBoolean(FileOutputFormat.COMPRESS, false);
    long textBytes =
        parts.stream().mapToLong(Part::bytes).sum() * (isCompressed ? USUAL_COMPRESSION : 1);
    Picker picker = new Picker(job.hasReducers() && textBytes <= MAX_RANKED_BYTES);
    for (int i = 0; i < parts.size() && picker.wantsMore(); i++) {
      if (!isText(parts.get(i), job)) {
        continue;
      }
      Path file = Storage.child(output, parts.get(i).name);
      CompressionCodec codec =
          isCompressed ? new CompressionCodecFactory(job.conf()).getCodec(file) : null;
      try (InputStream raw = fs.open(file);
          InputStream in = codec == null ? raw : codec.createInputStream(raw)) {
        picker.read(LineScanner.reading(in, 0, LineEnds.of(""), 1 << 20, READ_BYTES));
      } catch (IOException hasNoRowsToShow) {
        return new ResultPreview(parts, picker.first, false, false);
      }
    }
    // Values are counts if they add up to the mappers' own total, or to their number of pairs.
    boolean hasCounts =
        picker.ranks
            && picker.seen > ROWS
            && (picker.sum == job.count(Counts.Total.COUNTED)
                || picker.sum == job.count(TaskCounter.MAP_OUTPUT_RECORDS));
    return new ResultPreview(
        parts, hasCounts ? picker.largest() : picker.first, picker.seen <= ROWS, hasCounts);
  }

  /** A named output has a format of its own. */
  private static boolean isText(Part part, JobRecord job) {
    Configuration conf = job.conf();
    String name = FilenameUtils.getName(part.name).split("[-_]", 2)[0];
    String format =
        Stream.of(
                "mapreduce.multipleoutputs.namedOutput." + name + ".format",
                "mo.namedOutput." + name + ".format",
                LazyOutputFormat.OUTPUT_FORMAT)
            .flatMap(setting -> Stream.ofNullable(conf.get(setting)))
            .findFirst()
            .orElse(job.outputFormat());
    Class<?> type = conf.getClassByNameOrNull(format);
    return type != null
        && Stream.of(
                TextOutputFormat.class,
                org.apache.hadoop.mapred.TextOutputFormat.class,
                MultipleTextOutputFormat.class)
            .anyMatch(text -> text.isAssignableFrom(type));
  }

  private static final class Picker {
    private static final Comparator<Ranked> WORST_FIRST =
        Comparator.comparingLong(Ranked::count)
            .thenComparing(Ranked::order, Comparator.reverseOrder());

    private final List<String> first = new ArrayList<>();
    private final PriorityQueue<Ranked> best = new PriorityQueue<>(WORST_FIRST);
    private boolean ranks;
    private long seen;
    private long sum;

    Picker(boolean ranks) {
      this.ranks = ranks;
    }

    boolean wantsMore() {
      return ranks || seen <= ROWS;
    }

    void read(LineScanner batch) throws IOException {
      while (wantsMore() && batch.next()) {
        for (int line = 0; line < batch.size(); line++) {
          offer(batch.bytes(), batch.start(line), batch.end(line));
        }
      }
    }

    List<String> largest() {
      return best.stream().sorted(WORST_FIRST.reversed()).map(Ranked::row).toList();
    }

    private void offer(byte[] bytes, int start, int end) {
      if (++seen <= ROWS) {
        first.add(Printable.head(bytes, start, end, ROW_CHARACTERS));
      }
      long count = countAtEnd(bytes, start, end);
      ranks &= count >= 0;
      sum += count;
      if (ranks && (best.size() < ROWS || count > best.element().count)) {
        best.add(new Ranked(count, seen, Printable.head(bytes, start, end, ROW_CHARACTERS)));
        if (best.size() > ROWS) {
          best.remove();
        }
      }
    }

    /** Returns the whole number after a row's last tab, or -1. */
    private static long countAtEnd(byte[] bytes, int start, int end) {
      long count = 0;
      long weight = 1;
      int at = end - 1;
      for (; at >= Math.max(start, end - 18) && bytes[at] >= '0' && bytes[at] <= '9'; at--) {
        count += weight * (bytes[at] - '0');
        weight *= 10;
      }
      return at >= start && at < end - 1 && bytes[at] == '\t' ? count : -1;
    }
  }
}
