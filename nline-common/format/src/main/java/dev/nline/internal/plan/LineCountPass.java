package dev.nline.internal.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nline.internal.files.InputFile;
import dev.nline.internal.files.Scratch;
import dev.nline.internal.scan.LineTooLongException;
import dev.nline.internal.split.FileLayout;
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
  private final FileKind kind;
  private final LineRules rules;
  private final Scratch scratch;

  LineCountPass(Configuration conf, FileKind kind, LineRules rules, Scratch scratch) {
    this.kind = kind;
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
        counted.add(collect(files.get(i), tasks.get(i), results));
      }
    }
    return counted;
  }

  private CountedText collect(
      InputFile file, List<PlanTask<CountedText>> tasks, Workers.Results<CountedText> results)
      throws IOException {
    if (!(tasks.get(0) instanceof RangeTask first)) {
      return results.next();
    }
    FileLayout layout = first.rules().layout();
    List<LineCounts> parts = new ArrayList<>(List.of(LineCounts.before(layout)));
    try {
      long end = first.offset();
      for (PlanTask<CountedText> range : tasks) {
        LineCounts counts = ((RangeTask) range).resolve(results.next(), end, conf);
        parts.add(counts);
        end = Math.max(end, counts.end().offset());
      }
      return new CountedText(file, UTF_8.name(), LineCounts.join(parts), layout);
    } catch (LineTooLongException e) {
      long linesBefore = LineCounts.join(parts).end().lines();
      throw first.rules().tooLong(file.name(), linesBefore, e);
    }
  }

  private List<List<PlanTask<CountedText>>> tasksByFile(List<InputFile> files) throws IOException {
    long stride = files.stream().mapToLong(InputFile::length).sum() / MAX_CHECKPOINTS;
    CompressionCodecFactory codecs = new CompressionCodecFactory(conf);
    List<TextFile> sources = files.stream().map(file -> TextFile.of(file, codecs)).toList();
    List<FileStart> starts =
        ThreadWorkers.map(
            sources,
            this::mayBeCut,
            source -> FileStart.of(source, kind, rules, conf),
            source -> FileStart.CANNOT_BE_CUT);
    List<List<PlanTask<CountedText>>> tasks = new ArrayList<>();
    for (int i = 0; i < files.size(); i++) {
      tasks.add(
          starts.get(i).headerEnd() < 0
              ? List.of(new CountFile(sources.get(i), kind, rules, stride, scratch))
              : ranges(files.get(i), starts.get(i), stride));
    }
    return tasks;
  }

  private boolean mayBeCut(TextFile source) {
    return source.file().length() > rangeBytes(source.file())
        && !source.isNamedAsCompressed()
        && rules.ends().canBeFoundFromAnywhere();
  }

  private List<PlanTask<CountedText>> ranges(InputFile file, FileStart probed, long stride) {
    long size = rangeBytes(file);
    List<PlanTask<CountedText>> ranges = new ArrayList<>();
    for (long start = probed.layout().data().offset(); start < file.length(); ) {
      long stop = Math.min(file.length(), (Math.max(start, probed.headerEnd()) / size + 1) * size);
      ranges.add(
          kind.taskFor(new CountRange(file, rules.within(probed.layout()), stride, start, stop)));
      start = stop;
    }
    return ranges;
  }
}
