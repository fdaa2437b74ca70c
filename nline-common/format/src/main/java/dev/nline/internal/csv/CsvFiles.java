package dev.nline.internal.csv;

import dev.nline.input.BlankLines;
import dev.nline.input.InputSettings;
import dev.nline.internal.decode.DecodedText;
import dev.nline.internal.plan.CountRange;
import dev.nline.internal.plan.CountedText;
import dev.nline.internal.plan.FileKind;
import dev.nline.internal.plan.RangeTask;
import dev.nline.internal.plan.TextFile;
import dev.nline.internal.settings.Settings;
import dev.nline.internal.split.LineRules;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;

/** What CSV adds to planning: a look at each file's header, and a search for totals at its end. */
public record CsvFiles(CsvSettings settings) implements FileKind {
  /** An empty row is no record, and a CR outside quotes always ends one. */
  @Override
  public LineRules adjust(LineRules rules) {
    return new LineRules(
        rules.delimiter(),
        /* crEndsLine= */ true,
        rules.skipLines(),
        BlankLines.SKIP,
        rules.linesPerRecord(),
        rules.maxLineBytes(),
        rules.bufferBytes(),
        rules.numbers(),
        rules.layout());
  }

  @Override
  public CsvLayout readLayout(TextFile source, LineRules rules, Configuration conf, long memory)
      throws IOException {
    try (DecodedText text = source.open(conf, memory)) {
      FirstRows rows = new FirstRows(source.file().name(), rules, settings, text.stream());
      return new LayoutProbe(rows, settings, rules.numbers(), Settings.readsBytes(conf)).layout();
    }
  }

  @Override
  public RangeTask taskFor(CountRange range) {
    return new CountCsvRange(range);
  }

  @Override
  public boolean needsEndCheck(CountedText counted, Configuration conf) {
    CsvLayout layout = (CsvLayout) counted.layout();
    return layout.column() != CsvLayout.NONE
        && layout.width() > 1
        && !conf.getBoolean(InputSettings.CSV_TOTAL_IS_DATA, false);
  }

  @Override
  public CountedText checkEnd(CountedText counted, LineRules rules, Configuration conf)
      throws IOException {
    return new TotalSearch(counted, rules, conf).run();
  }
}
