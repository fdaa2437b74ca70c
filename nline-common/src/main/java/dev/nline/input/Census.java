package dev.nline.input;

import dev.nline.decode.Compression;
import dev.nline.text.LineTooLongException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** The first step of planning: counts the lines of all files, in ranges where a file allows it. */
final class Census {
  /** Marks are spaced so that there are at most about this many, however large the input. */
  private static final long MAX_MARKS = 1 << 18;

  /** A local file's blocks are a fiction, and too large to share out among the cores. */
  private static final long LOCAL_RANGE_BYTES = 64 << 20;

  private final Configuration conf;
  private final LineRules rules;
  private final Scratch scratch;

  Census(Configuration conf, LineRules rules, Scratch scratch) {
    this.conf = conf;
    this.rules = rules;
    this.scratch = scratch;
  }

  /** Returns how much of a file one task takes. */
  static long rangeBytes(InputFile file) {
    return Storage.isLocal(file.path())
        ? Math.min(file.blockSize(), LOCAL_RANGE_BYTES)
        : file.blockSize();
  }

  /** Returns each file's text and tally. Of several faults, the first in the input is thrown. */
  List<CountedText> count(List<InputFile> files, Workers workers) throws IOException {
    List<List<PlanTask<CountedText>>> tasks = tasksByFile(files);
    List<CountedText> counted = new ArrayList<>();
    try (Workers.Results<CountedText> results =
        workers.start(tasks.stream().flatMap(List::stream).toList())) {
      for (int i = 0; i < files.size(); i++) {
        counted.add(collect(files.get(i), tasks.get(i).size(), results));
      }
    }
    return counted;
  }

  private CountedText collect(InputFile file, int ranges, Workers.Results<CountedText> results)
      throws IOException {
    List<Tally> parts = new ArrayList<>();
    try {
      CountedText first = results.next();
      parts.add(first.tally());
      while (parts.size() < ranges) {
        parts.add(results.next().tally());
      }
      return new CountedText(first.text(), first.encoding(), Tally.join(parts));
    } catch (LineTooLongException e) {
      long linesBefore = Tally.join(parts).end().lines();
      throw InputException.tooLong(file.name(), linesBefore, e, rules.maxLineBytes());
    }
  }

  private List<List<PlanTask<CountedText>>> tasksByFile(List<InputFile> files) throws IOException {
    long stride = files.stream().mapToLong(InputFile::length).sum() / MAX_MARKS;
    List<ProbeFile> probes =
        files.stream().filter(this::mayBeCut).map(file -> new ProbeFile(file, rules)).toList();
    List<List<PlanTask<CountedText>>> tasks = new ArrayList<>();
    try (Workers.Results<Long> probed = new ThreadWorkers(conf).start(probes)) {
      for (InputFile file : files) {
        long headerEnd = mayBeCut(file) ? probed.next() : ProbeFile.CANNOT_BE_CUT;
        tasks.add(
            headerEnd == ProbeFile.CANNOT_BE_CUT
                ? List.of(new CountFile(file, rules, stride, scratch))
                : ranges(file, headerEnd, stride));
      }
    }
    return tasks;
  }

  private boolean mayBeCut(InputFile file) {
    return file.length() > rangeBytes(file)
        && Compression.of(file.path().getName()).isEmpty()
        && rules.ends().canBeFoundFromAnywhere();
  }

  private List<PlanTask<CountedText>> ranges(InputFile file, long headerEnd, long stride) {
    long size = rangeBytes(file);
    List<PlanTask<CountedText>> ranges = new ArrayList<>();
    for (long start = 0; start < file.length(); ) {
      long stop = Math.min(file.length(), (Math.max(start, headerEnd) / size + 1) * size);
      ranges.add(new CountRange(file, rules, stride, start, stop));
      start = stop;
    }
    return ranges;
  }
}
