package dev.nline.internal.output;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.nline.internal.files.RunException;
import dev.nline.internal.files.Storage;
import dev.nline.internal.process.CommandFiles;
import dev.nline.internal.process.HeaderCutter;
import dev.nline.internal.split.Plan;
import dev.nline.internal.split.PlannedSplit;
import dev.nline.text.Printable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Makes sure that the splits of a command all printed one header, and that the result has it once.
 */
final class OutputHeader {
  private OutputHeader() {}

  /**
   * The first split keeps its header in its part file. If it has failed or printed nothing, that
   * file is made here, and its name is returned.
   */
  static Optional<String> settle(Plan plan, Path result, Configuration conf) throws IOException {
    FileSystem fs = Storage.of(result, conf);
    CommandFiles files = new CommandFiles(conf);
    Set<String> cutOff = Set.copyOf(Storage.namesIfAny(fs, new Path(result, CommandFiles.HEADERS)));
    if (cutOff.isEmpty()) {
      return Optional.empty();
    }
    PlannedSplit first = plan.splits().get(0);
    Path firstPart = new Path(result, files.partName(first));
    String header = "";
    if (fs.exists(firstPart)) {
      try (InputStream in = files.openPart(result, first)) {
        header = withLineEnd(HeaderCutter.firstRowOf(in, conf));
      }
    }
    PlannedSplit printer = first;
    for (PlannedSplit split : plan.splits()) {
      Path file = new Path(result, CommandFiles.headerName(split));
      String printed =
          cutOff.contains(file.getName()) ? withLineEnd(Storage.readWhole(fs, file)) : header;
      if (header.isEmpty()) {
        header = printed;
        printer = split;
      } else if (!printed.equals(header)) {
        throw new RunException(
            "%s: the command printed the header %s, but for %s it printed %s\nMake the input or the command give one header. After a change to a script, give --restart --overwrite"
                .formatted(split.place(), quote(printed), printer.place(), quote(header)));
      }
    }
    if (printer.index() == 0) {
      return Optional.empty();
    }
    fs.delete(firstPart, false); // it may be a second name of a published file
    try (OutputStream out = files.createPart(result, first)) {
      out.write(header.getBytes(ISO_8859_1));
    }
    return Optional.of(firstPart.getName());
  }

  /** Has a character for each byte. */
  private static String withLineEnd(byte[] row) {
    String text = new String(row, ISO_8859_1);
    return text.isEmpty() || text.endsWith("\n") ? text : text + "\n";
  }

  private static String quote(String row) {
    return Printable.quote(row.getBytes(ISO_8859_1), 0, row.length() - 1);
  }
}
