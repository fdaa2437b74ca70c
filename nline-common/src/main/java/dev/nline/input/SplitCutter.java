package dev.nline.input;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The last step of planning: finds where every Nth line starts, and makes the splits. */
final class SplitCutter {
  private final LineRules rules;
  private final long linesPerSplit;
  private final List<PlannedFile> files;
  private final List<CountedText> texts;
  private final List<FindLines> searches = new ArrayList<>();

  SplitCutter(
      LineRules rules, long linesPerSplit, List<PlannedFile> files, List<CountedText> texts) {
    this.rules = rules;
    this.linesPerSplit = linesPerSplit;
    this.files = files;
    this.texts = texts;
    for (int i = 0; i < files.size(); i++) {
      addSearches(files.get(i), texts.get(i));
    }
  }

  /** Returns the most that {@link #cut} will have to read. */
  long bytesToRead() {
    return searches.stream().mapToLong(FindLines::bytes).sum();
  }

  List<LineSplit> cut(Workers workers, Numbering numbering) throws IOException {
    List<LineSplit> splits = new ArrayList<>();
    long positionsBefore = 0;
    try (Workers.Results<FindLines.Found> found = workers.start(searches)) {
      for (int i = 0; i < files.size(); i++) {
        PlannedFile file = files.get(i);
        List<Mark> starts = new ArrayList<>();
        while (starts.size() < file.splits(linesPerSplit)) {
          starts.addAll(found.next().marks());
        }
        addSplits(file, texts.get(i), starts, positionsBefore, splits);
        positionsBefore += numbering == Numbering.CONTINUOUS ? file.lines() : 0;
      }
    }
    return splits;
  }

  /** Makes a search for each range of the text that has the start of a split in it. */
  private void addSearches(PlannedFile file, CountedText counted) {
    List<Mark> marks = counted.tally().marks();
    Map<Long, List<FindLines.Stretch>> byRange = new TreeMap<>();
    long splitsBefore = 0;
    for (int i = 0; i < marks.size(); i++) {
      Mark from = marks.get(i);
      Mark to = i + 1 < marks.size() ? marks.get(i + 1) : counted.tally().end();
      long splitsThrough = AutoLines.divideUp(Math.min(to.kept(), file.lines()), linesPerSplit);
      if (splitsThrough > splitsBefore) {
        int wanted = (int) (splitsThrough - splitsBefore);
        byRange
            .computeIfAbsent(
                from.offset() / Census.rangeBytes(counted.text()), range -> new ArrayList<>())
            .add(new FindLines.Stretch(from, to.offset(), splitsBefore * linesPerSplit, wanted));
        splitsBefore = splitsThrough;
      }
    }
    for (List<FindLines.Stretch> stretches : byRange.values()) {
      searches.add(new FindLines(counted.text(), rules, linesPerSplit, stretches));
    }
  }

  private void addSplits(
      PlannedFile file,
      CountedText counted,
      List<Mark> starts,
      long positionsBefore,
      List<LineSplit> splits) {
    LineSplit.Source source =
        new LineSplit.Source(file.file(), counted.text(), counted.encoding(), rules);
    for (int i = 0; i < starts.size(); i++) {
      Mark start = starts.get(i);
      long end = i + 1 < starts.size() ? starts.get(i + 1).offset() : file.textBytes();
      long lines = Math.min(linesPerSplit, file.lines() - start.kept());
      splits.add(
          new LineSplit(
              source,
              new LineSplit.Place(splits.size(), start, end, lines, positionsBefore),
              file.blocks().hostsOf(start.offset(), end)));
    }
  }
}
