package dev.nline.internal.plan;

import dev.nline.internal.files.InputFile;
import dev.nline.internal.split.CsvLayout;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A file's text, and the lines of all or part of it.
 *
 * @param text the file itself or, where that had to be decoded, its plain copy
 * @param encoding what the file itself is written in
 * @param csv the layout of a CSV file
 * @param ifInQuotes for a range of a CSV file, its counts in case it starts inside quotes
 */
record CountedText(
    InputFile text,
    String encoding,
    LineCounts counts,
    @Nullable CsvLayout csv,
    LineCounts ifInQuotes)
    implements Serializable {
  CountedText(InputFile text, String encoding, LineCounts counts, @Nullable CsvLayout csv) {
    this(text, encoding, counts, csv, LineCounts.EMPTY);
  }
}
