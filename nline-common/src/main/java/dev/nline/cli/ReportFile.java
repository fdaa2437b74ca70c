package dev.nline.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.nline.input.InputFile;
import dev.nline.input.Storage;
import dev.nline.run.Failures;
import dev.nline.run.RunException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.List;

/** Where a report goes. It may replace an earlier report, but no other file. */
final class ReportFile {
  private final String name;
  private final java.nio.file.Path path;

  /** Refuses a wrong place before the job has run. */
  ReportFile(String name, List<InputFile> inputs) throws IOException {
    this.name = name;
    File file = new File(name).getCanonicalFile();
    path = file.toPath();
    for (InputFile input : inputs) {
      if (Storage.isLocal(input.path())
          && Storage.asFile(Storage.real(input.path())).equals(file)) {
        throw RunException.about(name, "is an input\nName another file for --report");
      }
    }
    if (file.exists() && !(file.isFile() && isReportOrEmpty())) {
      throw RunException.about(name, "exists, and is no report\nName another file for --report");
    }
    File existing = file;
    while (!existing.exists()) {
      existing = requireNonNull(existing.getParentFile());
    }
    if (!existing.canWrite() || (existing.isFile() && !existing.equals(file))) {
      throw RunException.about(name, "cannot be written\nName another file for --report");
    }
  }

  void write(String page) throws IOException {
    try {
      Files.createDirectories(requireNonNull(path.getParent()));
      Files.writeString(path, page);
    } catch (IOException e) {
      throw RunException.about(name, "the report was not written: " + Failures.describe(e));
    }
  }

  private boolean isReportOrEmpty() throws IOException {
    try (InputStream in = Files.newInputStream(path)) {
      String start = new String(in.readNBytes(Report.START.length()), ISO_8859_1);
      return start.isEmpty() || start.equals(Report.START);
    }
  }
}
