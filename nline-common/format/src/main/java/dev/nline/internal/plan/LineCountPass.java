package dev.nline.internal.plan;

import dev.nline.internal.files.InputFile;
import dev.nline.internal.files.Scratch;
import dev.nline.internal.scan.LineTooLongException;
import dev.nline.internal.split.LineRules;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.CompressionCodecFactory;

/** The first step of planning: counts the lines of all files, in ranges where a file allows it. */
final class LineCountPass {
  /** Checkpoints are spaced so that there are at most about this many, however large the input. */
  private static final long MAX_CHECKPOINTS = 1 << 18;

  /** A local file's blocks are a fiction, and too large to share out among the cores. */
  private static final long LOCAL_RANGE_BYTES = 64 << 20;

  private final Configuration conf;
  private final LineRules rules;
  private final Scratch scratch;

  LineCountPass(Configuration conf, LineRules rules, Scratch scratch) {
    this.conf = conf;
    this.rules = rules;
    this.scratch = scratch;
  }

  /** Returns how much of a file one task takes. */
  static long rangeBytes(InputFile file) {
    return file.isLocal() ? Math.min(file.blockSize(), LOCAL_RANGE_BYTES) : file.blockSize();
  }

  /** Returns each file's text and counts. Of several faults, the first in the input is thrown. */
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
    List<LineCounts> parts = new ArrayList<>();
    try {
      CountedText first = results.next();
      parts.add(first.counts());
      while (parts.size() < ranges) {
        parts.add(results.next().counts());
      }
      return new CountedText(first.text(), first.encoding(), LineCounts.join(parts));
    } catch (LineTooLongException e) {
      long linesBefore = LineCounts.join(parts).end().lines();
      throw rules.tooLong(file.name(), linesBefore, e);
    }
  }

  private List<List<PlanTask<CountedText>>> tasksByFile(List<InputFile> files) throws IOException {
    long stride = files.stream().mapToLong(InputFile::length).sum() / MAX_CHECKPOINTS;
    CompressionCodecFactory codecs = new CompressionCodecFactory(conf);
    List<TextFile> sources = files.stream().map(file -> TextFile.of(file, codecs)).toList();
    List<ProbeFile> probes =
        sources.stream()
            .filter(this::mayBeCut)
            .map(source -> new ProbeFile(source, rules))
            .toList();
    List<List<PlanTask<CountedText>>> tasks = new ArrayList<>();
    try (Workers.Results<Long> probed = new ThreadWorkers(conf).start(probes)) {
      for (TextFile source : sources) {
        long headerEnd = mayBeCut(source) ? probed.next() : ProbeFile.CANNOT_BE_CUT;
        tasks.add(
            headerEnd == ProbeFile.CANNOT_BE_CUT
                ? List.of(new CountFile(source, rules, stride, scratch))
                : ranges(source.file(), headerEnd, stride));
      }
    }
    return tasks;
  }

  private boolean mayBeCut(TextFile source) {
    return source.file().length() > rangeBytes(source.file())
        && !source.isNamedAsCompressed()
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
